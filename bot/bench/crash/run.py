"""Starting the bot, aiming a kill at one of its activities, and doing so again."""

import asyncio
import shutil
import time
from collections import Counter
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

from bot.bench.bot_process import BotProcess
from bot.bench.crash.activity import Activity, Evidence, Life, Step
from bot.bench.crash.audit import check_tables, seeded_entries
from bot.bench.crash.deadlines import Deadlines
from bot.bench.crash.findings import Findings
from bot.bench.crash.lobbies import Lobbies
from bot.bench.crash.long_turns import LongTurns
from bot.bench.crash.moments import Moment, watching
from bot.bench.crash.moves import Moves
from bot.bench.crash.records import read_records
from bot.bench.crash.seasons import Seasons
from bot.bench.crash.undos import Undos
from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import opened
from bot.store.database import Store
from bot.tables.clocks import storage

_FIRST_OUTAGE = 600  # seconds for which the database has been down when the run begins
_LONGEST_AIM = 60  # seconds for a moment to come, after which the kill falls anyway
_LONGEST_RECOVERY = 120
_POLL = 0.001
_MOMENTS = (Moment.IN_TRANSACTION, Moment.AFTER_SEND, Moment.BEFORE_SEND, Moment.ANY_TIME)

_ActivityT = TypeVar("_ActivityT", bound=Activity)


@dataclass(frozen=True, slots=True)
class CrashPlan:
    kills: int = 200
    seed: str = "crash"


@dataclass(frozen=True, slots=True)
class Aim:
    moment: Moment
    activities: Sequence[Activity] = ()
    whole_steps: int = 0


async def measure(plan: CrashPlan, folder: Path) -> dict[str, float]:
    async with FakeDiscord() as discord:
        run = CrashRun(plan.seed, discord, folder / "crash.db")
        await run.play(islice(run.aims(), plan.kills))
        return await run.figures(run.database)


class CrashRun:
    """Play through the kills and one last, undisturbed start."""

    def __init__(self, seed: str, discord: FakeDiscord, database: Path) -> None:
        self.database = database
        self.kills: Counter[Moment] = Counter()  # by the moment at which they really fell
        self.in_flight: Counter[str] = Counter()  # by activity; a kill may cut several short
        self.lives: list[Life] = []
        self.activities: list[Activity] = []
        self._seed = seed
        self._discord = discord
        self._random = Random(seed)
        self.moves = self._activity(Moves)
        self.lobbies = self._activity(Lobbies)
        self.undos = self._activity(Undos)
        self.long_turns = self._activity(LongTurns)
        self.seasons = self._activity(Seasons)
        self.deadlines = self._activity(Deadlines)

    async def play(self, aims: Iterable[Aim]) -> None:
        last_up = int(time.time()) - _FIRST_OUTAGE
        async with opened(self.database) as db:
            await storage.record_uptime(db, last_up)
        self.lives.append(Life(last_up, last_up))
        for aim in aims:
            for activity in aim.activities:
                await activity.prepare(self.lives[-1])
            await self._run_and_kill(aim)
            if aim.activities:
                await self._count_in_flight(self.lives[-1])
        await self._recover()

    async def figures(self, database: Path) -> dict[str, float]:
        clicks = self._discord.rest.clicks.values()
        hits = {activity.name: self.in_flight[activity.name] for activity in self.activities}
        return {
            "kills": self.kills.total(),
            **{f"kills_{moment}": self.kills[moment] for moment in Moment},
            **{f"kills_during_{name}": times for name, times in hits.items()},
            "activities_never_hit": sum(not times for times in hits.values()),
            "interactions": len(clicks),
            "double_taps": sum(click.doubles is not None for click in clicks),
            "redelivered": sum(activity.users.redelivered for activity in self.activities),
            "sends_repeated": self._discord.rest.repeated_sends,
            **(await self._audit(database)).figures(),
        }

    def aims(self) -> Iterator[Aim]:
        """First at all at once, by holding up a request of each. Then at each, at every moment."""
        yield Aim(Moment.AFTER_SEND, self.activities)
        for moment in cycle(_MOMENTS):
            for activity in self.activities:
                yield Aim(moment, [activity], self._random.randint(0, activity.most_whole_steps))
            if moment in _MOMENTS[1::2]:
                yield Aim(Moment.STARTING)

    def _activity(self, kind: type[_ActivityT]) -> _ActivityT:
        activity = kind(self._discord, self.database, Random(f"{self._seed}:{kind.name}"))
        self.activities.append(activity)
        return activity

    async def _run_and_kill(self, aim: Aim) -> None:
        bot, rest = BotProcess(self._discord, self.database), self._discord.rest
        clicks, requests, launched_at = len(rest.clicks), len(self._discord.requests), time.time()
        moment = aim.moment
        try:
            await bot.launch()
            if aim.moment is Moment.STARTING:
                await asyncio.sleep(self._random.uniform(0, 0.2))
            else:
                await bot.connected()
                for click in list(rest.clicks.values())[-2:]:
                    await self.moves.users.repeat(click)
                moment = await self._play_until(aim)
            bot.check_alive()
        finally:
            await bot.kill()
        self.kills[moment] += 1
        made = list(rest.clicks.values())[clicks:], self._discord.requests[requests:]
        self.lives.append(Life(int(launched_at), int(time.time()), *made))

    async def _play_until(self, aim: Aim) -> Moment:
        """Play until a moment comes, and return it. Await nothing between this and the kill."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_AIM):
                if await self._reach_all(aim):
                    return aim.moment
        return Moment.ANY_TIME

    async def _reach_all(self, aim: Aim) -> bool:
        first, *others = aim.activities
        if others:
            return all(await asyncio.gather(*(self._reach(one, aim) for one in aim.activities)))
        # With other tables at play, the transaction might be theirs.
        if aim.moment is Moment.IN_TRANSACTION or first is self.moves:
            return await self._reach(first, aim)
        with _running(self.moves.play_meanwhile()):
            return await self._reach(first, aim)

    async def _reach(self, activity: Activity, aim: Aim) -> bool:
        """Take an activity's steps until the moment comes in one. False if they run out first."""
        whole_steps = aim.whole_steps
        async with aclosing(activity.steps()) as steps:
            async for step in steps:
                if (whole_steps := whole_steps - 1) >= 0:
                    await step.take()
                elif await self._comes_in(step, aim.moment):
                    return True
        return False

    async def _comes_in(self, step: Step, moment: Moment) -> bool:
        watch = watching(moment, step.requests, self._discord, self.database, self._random)
        with watch as has_come, _running(step.take()) as taking:
            while not has_come():
                if taking.done():
                    return False
                await asyncio.sleep(_POLL)
        return True

    async def _count_in_flight(self, life: Life) -> None:
        """Count the activities that a kill cut short.

        A copy is read, so that the next bot is the one to recover from the write-ahead log.
        """
        with TemporaryDirectory(dir=self.database.parent) as folder:
            copy = shutil.copy(self.database, folder)
            shutil.copy(f"{self.database}-wal", folder)
            async with Store(Path(copy), "read") as store, store.transaction() as db:
                for activity in self.activities:
                    self.in_flight[activity.name] += await activity.was_in_flight(db, life)

    async def _recover(self) -> None:
        """Nobody clicks now, so the bot must finish everything by itself."""
        launched_at = int(time.time())
        limit = time.monotonic() + _LONGEST_RECOVERY
        async with BotProcess(self._discord, self.database), Store(self.database, "read") as store:
            while time.monotonic() < limit:
                await self._discord.until_quiet(0.1)
                async with store.transaction() as db:
                    behind = await db.posts.tables_behind(int(time.time()))
                    if await self.seasons.is_settled(db) and not (
                        behind or self.deadlines.waiting()
                    ):
                        break
        self.lives.append(Life(launched_at, int(time.time())))

    async def _audit(self, database: Path) -> Findings:
        rest = self._discord.rest
        seeded = [table for activity in self.activities for table in activity.tables]
        async with Store(database, "read") as store:
            records = await read_records(
                store, rest.channels.values(), rest.clicks.values(), seeded_entries(seeded)
            )
            findings = check_tables(records.values(), seeded)
            async with store.transaction() as db:
                for activity in self.activities:
                    await activity.check(findings, Evidence(db, records, self.lives))
        return findings


@contextmanager
def _running(work: Awaitable[object]) -> Iterator[asyncio.Future[object]]:
    """Run work in the background.

    Unlike a task group, this does not wait for what it cancels, so a moment cannot pass.
    """
    task = asyncio.ensure_future(work)
    try:
        yield task
    finally:
        if not task.cancel():
            task.result()
