"""`backlot bench crash`: kill the bot again and again in mid-play, and see what it has kept."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.bench.bot_process import BotProcess
from bot.bench.crash_audit import audit
from bot.bench.fake_discord import FakeDiscord, NetworkFault
from bot.bench.random_users import RandomUsers
from bot.bench.seeding import ComputerGame, SeededTable, seed
from bot.registry import GAMES
from bot.store.database import Store

_SEND = r"POST /channels/\d+/messages"
_LONGEST_WAIT = 3  # seconds for a moment to come, after which the kill falls anyway
_LONGEST_RECOVERY = 60
_WRITE_LOCK = 120  # the byte of the -shm file that a writer locks: see SQLite's WAL format


@dataclass(frozen=True, slots=True)
class Plan:
    kills: int = 200
    seed: str = "crash"


async def measure(plan: Plan, folder: Path) -> dict[str, float]:
    async with FakeDiscord() as discord:
        crash_run = CrashRun(plan, discord, folder / "crash.db")
        tables = await crash_run.run()
        findings = await audit(crash_run.database, discord.rest.clicks.values(), tables)
    return {
        "kills": crash_run.kills.total(),
        **{f"kills_{moment}": times for moment, times in sorted(crash_run.kills.items())},
        "interactions": len(discord.rest.clicks),
        "double_taps": sum(click.doubles is not None for click in discord.rest.clicks.values()),
        "redelivered": crash_run.redelivered,
        "sends_repeated": discord.rest.repeated_sends,
        **findings.figures(),
    }


class CrashRun:
    """Play at tables of every game, through the kills and one last, undisturbed start."""

    def __init__(self, plan: Plan, discord: FakeDiscord, database: Path) -> None:
        self.database = database
        self.kills: Counter[str] = Counter()  # by the moment at which they really fell
        self.redelivered = 0
        self._plan = plan
        self._discord = discord
        self._random = Random(plan.seed)

    async def run(self) -> list[SeededTable]:
        tables = await seed(self.database, self._discord, self._starting_points())
        # One crowd for each game, so that a game with quick moves does not crowd out the rest.
        crowds = [
            RandomUsers(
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
                await self._run_and_kill(tables, crowds[0], moments[number % len(moments)])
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

    def _starting_points(self) -> list[tuple[ComputerGame, int]]:
        """Enough tables that play outlasts the kills. Some begin in mid-game."""
        points = []
        for game in GAMES.values():
            for number in range(1 + self._plan.kills // 25):
                moves = self._random.randrange(200) if game.players and number % 2 else 0
                players = max(3, game.rules.seats[0]) + number % 2
                played = ComputerGame(game, players, f"{self._plan.seed}:{number}", {}, moves)
                points.append((played, len(played) // 2 if played.match.outcome() else len(played)))
        return points

    async def _run_and_kill(
        self,
        tables: Sequence[SeededTable],
        crowd: RandomUsers,
        moment: Callable[[], Awaitable[str]] | None,
    ) -> None:
        """Start the bot and kill it. With no moment, that is about when it is starting."""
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

    async def _let_play(self, tables: Sequence[SeededTable]) -> None:
        """Until a game is heard from. Each has its turn, so that slow pictures get drawn too."""
        began, game = time.monotonic(), self._random.choice(list(GAMES.values()))
        channels = [table.channel for table in tables if table.game is game]
        await self._discord.until(
            lambda: any(channel.since(began) for channel in channels), _LONGEST_WAIT
        )

    async def _any_time(self) -> str:
        await asyncio.sleep(self._random.uniform(0, 0.5))
        return "any_time"

    async def _after_send(self) -> str:
        """A message is in the channel, and the bot has not heard so."""
        fault = self._discord.inject(_SEND, NetworkFault.REPLY_WITHHELD)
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
