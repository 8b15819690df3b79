"""`backlot bench crash`: kill the bot again and again in mid-play, and see what it has kept."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.bench.audit import audit
from bot.bench.loopback import Loopback, Mishap
from bot.bench.players import Players
from bot.bench.process import BotProcess
from bot.bench.seeding import Script, Seeded, seed
from bot.registry import GAMES
from bot.store import Store

_SEND = r"POST /channels/\d+/messages"
_LONGEST_WAIT = 3  # seconds for a moment to come, after which the kill falls anyway
_LONGEST_RECOVERY = 60
_WRITE_LOCK = 120  # the byte of the -shm file that a writer locks: see SQLite's WAL format


@dataclass(frozen=True, slots=True)
class Plan:
    kills: int = 200
    seed: str = "crash"


async def measure(plan: Plan, folder: Path) -> dict[str, float]:
    async with Loopback() as discord:
        ordeal = Ordeal(plan, discord, folder / "crash.db")
        tables = await ordeal.run()
        findings = await audit(ordeal.database, discord.rest.clicks.values(), tables)
    return {
        "kills": ordeal.kills.total(),
        **{f"kills_{moment}": times for moment, times in sorted(ordeal.kills.items())},
        "interactions": len(discord.rest.clicks),
        "double_taps": sum(one.doubles is not None for one in discord.rest.clicks.values()),
        "redelivered": ordeal.redelivered,
        "sends_repeated": discord.rest.repeated_sends,
        **findings.figures(),
    }


class Ordeal:
    """Play at tables of every game, through the kills and one last, undisturbed start."""

    def __init__(self, plan: Plan, discord: Loopback, database: Path) -> None:
        self.database = database
        self.kills: Counter[str] = Counter()  # by the moment at which they really fell
        self.redelivered = 0
        self._plan = plan
        self._discord = discord
        self._random = Random(plan.seed)

    async def run(self) -> list[Seeded]:
        tables = await seed(self.database, self._discord, self._stops())
        # One crowd for each game, so that a game with quick moves does not crowd out the rest.
        crowds = [
            Players(
                self._discord,
                [table for table in tables if table.game is game],
                Random(f"{self._plan.seed}:{game.id}"),
            )
            for game in GAMES.values()
        ]
        moments = [*[self._in_transaction, self._after_send, self._any_time] * 3, None]
        playing = [asyncio.create_task(crowd.play()) for crowd in crowds]
        try:
            for number in range(self._plan.kills):
                await self._live(tables, crowds[0], moments[number % len(moments)])
        finally:
            for task in playing:
                task.cancel()
            await asyncio.wait(playing)
        for task in playing:
            if not task.cancelled():
                task.result()
        self.redelivered = sum(crowd.redelivered for crowd in crowds)
        await self._recover()
        return tables

    def _stops(self) -> list[tuple[Script, int]]:
        """Enough tables that play outlasts the kills. Some begin in mid-game."""
        stops = []
        for game in GAMES.values():
            for number in range(1 + self._plan.kills // 25):
                moves = self._random.randrange(200) if game.players and number % 2 else 0
                players = max(3, game.rules.seats[0]) + number % 2
                script = Script(game, players, f"{self._plan.seed}:{number}", {}, moves)
                stops.append((script, len(script) // 2 if script.match.outcome() else len(script)))
        return stops

    async def _live(
        self,
        tables: Sequence[Seeded],
        crowd: Players,
        moment: Callable[[], Awaitable[str]] | None,
    ) -> None:
        """One life of the bot. With no moment, it ends about when it is starting."""
        bot = BotProcess(self._discord, self.database)
        interrupted = list(self._discord.rest.clicks.values())[-2:]
        try:
            await bot.launch()
            if moment is None:
                await asyncio.sleep(self._random.uniform(0, 0.2))
                when = "starting"
            else:
                await bot.connected()
                for click in interrupted:
                    await crowd.repeat(click)
                await self._let_play(tables)
                when = await moment()
            bot.check_alive()
            await bot.kill()
            self.kills[when] += 1
        finally:
            await bot.kill()
            self._discord.faults.clear()

    async def _let_play(self, tables: Sequence[Seeded]) -> None:
        """Until a game is heard from. Each has its turn, so that slow pictures get drawn too."""
        began, game = time.monotonic(), self._random.choice(list(GAMES.values()))
        channels = [table.channel for table in tables if table.game is game]
        await self._discord.until(lambda: any(one.since(began) for one in channels), _LONGEST_WAIT)

    async def _any_time(self) -> str:
        await asyncio.sleep(self._random.uniform(0, 0.5))
        return "any_time"

    async def _after_send(self) -> str:
        """A message is in the channel, and the bot has not heard so."""
        fault = self._discord.inject(_SEND, Mishap.REPLY_WITHHELD)
        struck = await self._discord.until(lambda: fault.struck, _LONGEST_WAIT)
        return "after_send" if struck else "any_time"

    async def _in_transaction(self) -> str:
        limit = time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < limit:
            await asyncio.sleep(0.001)
            if _being_written(self.database):
                return "in_transaction"
        return "any_time"

    async def _recover(self) -> None:
        """Nobody clicks now, so the channels must catch up by themselves."""
        limit = time.monotonic() + _LONGEST_RECOVERY
        async with BotProcess(self._discord, self.database), Store(self.database, "read") as store:
            while time.monotonic() < limit:
                await self._discord.until_quiet(0.1)
                async with store.transaction() as db:
                    if not await db.posts.tables_behind(int(time.time())):
                        return


def _being_written(database: Path) -> bool:
    """Whether another process holds SQLite's write lock. Testing the lock does not take it."""
    with Path(f"{database}-shm").open("rb", buffering=0) as index:
        index.seek(_WRITE_LOCK)
        try:
            os.lockf(index.fileno(), os.F_TEST, 1)
        except (BlockingIOError, PermissionError):
            return True
    return False
