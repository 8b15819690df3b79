"""Members who practise all at once, each taking one hint after another."""

import asyncio
import time
from itertools import cycle
from statistics import median

from bot.bench.fake_discord import Click, FakeDiscord
from bot.bench.fake_discord.records import Channel, Json, Message, User
from bot.keyed_worker import cancel
from bot.registry import GAMES

_READING = 2  # seconds between an answer and the next tap
_LONGEST_WAIT = 300  # seconds
_WAYS_ON = ("Do it", "Hint", "New game")


class Learners:
    def __init__(self, discord: FakeDiscord, channel: Channel) -> None:
        self._discord = discord
        self._channel = channel
        self._tasks: list[asyncio.Task[None]] = []
        self._waits: list[tuple[float, float]] = []  # each answer's time, and its delay

    async def start(self, count: int, rate: float) -> None:
        games = cycle(game.id for game in GAMES.values() if game.computers.hint)
        for number in range(count):
            user = self._discord.new_user(f"Learner {number}")
            self._tasks.append(asyncio.create_task(self._practise(user, next(games))))
            await asyncio.sleep(1 / rate)

    async def stop(self) -> None:
        await cancel(*self._tasks)

    def figures(self, began: float, ended: float) -> dict[str, float]:
        waits = [wait for at, wait in self._waits if began <= at <= ended]
        return {
            "learners_throughout": sum(not task.done() for task in self._tasks),
            "practice_taps": len(waits),
            "practice_tap_p50_ms": round(1000 * median(waits or [0])),
        }

    async def _practise(self, user: User, game: str) -> None:
        """Ends only if the bot gives no way on."""
        discord = self._discord
        click = await discord.command(user, self._channel, "practice", game=game, start="game")
        while way_on := await self._answer(click):
            self._waits.append((time.monotonic(), time.monotonic() - click.at))
            await asyncio.sleep(_READING)
            click = await discord.press(user, *way_on)

    async def _answer(self, click: Click) -> tuple[Message, Json] | None:
        """The panel and the button to go on with, once the computers have replied."""
        limit = time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < limit:
            for panel in click.replies[-1:]:
                for control in panel.controls:
                    if control.get("label") in _WAYS_ON:
                        return panel, control
            # A hundred who each woke at every request would take the core that the bot needs.
            await asyncio.sleep(0.1)
        return None
