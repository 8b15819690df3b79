"""`backlot bench busy`: other tables' moves, alone, beside practice and beside long thinking."""

import asyncio
import time
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from bot.bench.bot_process import BotProcess
from bot.bench.fake_discord import Click, FakeDiscord, RateLimits
from bot.bench.learners import Learners
from bot.bench.load import mix
from bot.bench.load.targets import MOST_MEGABYTES
from bot.bench.load.traffic import Traffic, offer
from bot.bench.railway_1825 import busy as railway
from bot.bench.seeding import SeededTable, leave_one_person, seed
from bot.keyed_worker import cancel
from bot.store.database import Store

_GAMES_PLAYED = 10  # that the other tables are copies of
_FIRST_MOVE = 40  # after which the first game is resigned; each of the others goes one further
_LONGEST_SEARCH = 900  # seconds, most of which are spent waiting for a turn
_SLOWDOWN, _ALWAYS_ALLOWED_MS = 10, 500


@dataclass(frozen=True, slots=True)
class BusyPlan:
    play_outs: int = 40
    searches: int = 34
    learners: int = 100
    rate: int = 10  # of other tables' moves a second, and of the commands that start the load
    seconds: float = 40  # of each measurement

    @property
    def moves(self) -> int:
        return max(1, round(self.rate * self.seconds))


async def measure(plan: BusyPlan, folder: Path) -> dict[str, float]:
    database, game = folder / "busy.db", railway.played()
    points = mix.all_games(_GAMES_PLAYED, Random(0))(plan.moves)
    turns, hexes = railway.long_searches(game, plan.searches)
    async with FakeDiscord(RateLimits()) as discord:
        # The same moves are made in each measurement, after some that warm the bot's caches.
        warming, quiet, beside_practice, busy = [
            await seed(database, discord, some) for some in (points[::4], *[points] * 3)
        ]
        solo = await seed(
            database, discord, [(game, _FIRST_MOVE + number) for number in range(plan.play_outs)]
        )
        await leave_one_person(database, solo)
        searching = await seed(database, discord, [(turn, 0) for turn in turns])
        async with Store(database) as store, BotProcess(discord, database, cold=True) as bot:
            await offer(discord, warming, plan.rate)
            when_quiet, quiet_cores = await _metered(bot, offer(discord, quiet, plan.rate))
            practice = await _beside_practice(discord, beside_practice, plan)
            searchers = _Searchers(discord, hexes)
            try:
                await searchers.start(searching, plan.rate)
                resignations = await _resign(discord, solo, plan.rate)
                began, logged = time.monotonic(), await _log_lengths(store, solo)
                when_busy, busy_cores = await _metered(bot, offer(discord, busy, plan.rate))
                ended, still_live = time.monotonic(), await _log_lengths(store, solo)
                memory = bot.usage().peak_bytes
            finally:
                await searchers.stop()
    made = [length - logged[table_id] for table_id, length in still_live.items()]
    return {
        **_timings("quiet", when_quiet),
        **practice,
        **_timings("busy", when_busy),
        **_timings("resignation", resignations),
        "play_outs_throughout": len(still_live),
        "play_outs_that_moved": sum(moves > 0 for moves in made),
        "play_out_moves": sum(made),
        **searchers.figures(when_busy, began, ended),
        "quiet_cores": quiet_cores,
        "busy_cores": busy_cores,
        "rss_mb": round(memory / 1e6, 1),
    }


def shortfalls(plan: BusyPlan, figures: Mapping[str, float]) -> Iterator[str]:
    allowed = max(_SLOWDOWN * figures["quiet_p99_ms"], _ALWAYS_ALLOWED_MS)
    if (slowest := max(figures["busy_p99_ms"], figures["beside_practice_p99_ms"])) > allowed:
        yield f"99% of moves took up to {slowest:g} ms, and may take {allowed:g}"
    if lost := sum(figure for name, figure in figures.items() if name.endswith("_unposted")):
        yield f"{lost:g} moves were never posted"
    if figures["rss_mb"] >= MOST_MEGABYTES:
        yield f"memory reached {figures['rss_mb']:g} MB, and must stay under {MOST_MEGABYTES}"
    if figures["play_outs_throughout"] < plan.play_outs or not figures["play_out_moves"]:
        yield "the games were not being played out throughout"
    if figures["fewest_searches_running"] < plan.searches or figures["searches_refused"]:
        yield "the searches were not running throughout"
    if figures["learners_throughout"] < plan.learners or not figures["practice_taps"]:
        yield "the learners were not practising throughout"


async def _beside_practice(
    discord: FakeDiscord, tables: Sequence[SeededTable], plan: BusyPlan
) -> dict[str, float]:
    learners = Learners(discord, tables[0].channel)
    try:
        await learners.start(plan.learners, plan.rate)
        began = time.monotonic()
        traffic = await offer(discord, tables, plan.rate)
        figures = learners.figures(began, time.monotonic())
    finally:
        await learners.stop()
    await discord.until_quiet(1)
    return {**_timings("beside_practice", traffic), **figures}


class _Searchers:
    """Players who each ask for one hex's tiles after another, which are ranked by their runs."""

    def __init__(self, discord: FakeDiscord, hexes: Sequence[str]) -> None:
        self._discord = discord
        self._hexes = hexes
        self._clicks: list[Click] = []
        self._answered_at: dict[int, float] = {}  # by the click's id
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self, tables: Sequence[SeededTable], rate: float) -> None:
        for table in tables:
            self._tasks.append(asyncio.create_task(self._keep_asking(table)))
            await asyncio.sleep(1 / rate)

    async def stop(self) -> None:
        await cancel(*self._tasks)

    def figures(self, traffic: Traffic, began: float, ended: float) -> dict[str, float]:
        answers = [click.replies[0].content for click in self._clicks if click.replies]
        return {
            "fewest_searches_running": min(self._running(move.due) for move in traffic.moves),
            "searches_answered": sum(began <= at <= ended for at in self._answered_at.values()),
            "searches_refused": sum("Pick a number" not in answer for answer in answers),
        }

    def _running(self, moment: float) -> int:
        """The players who awaited an answer at some time in the second after a moment."""
        asked = (click for click in self._clicks if click.at <= moment + 1)
        return len({one.user for one in asked if self._answered_at.get(one.id, moment) >= moment})

    async def _keep_asking(self, table: SeededTable) -> None:
        for hex_ in cycle(self._hexes):
            await self._ask(table, hex_)

    async def _ask(self, table: SeededTable, hex_: str) -> None:
        click = await self._discord.command(
            table.awaited[0], table.channel, "1825", "lay", hex=hex_
        )
        self._clicks.append(click)
        await self._discord.until(lambda: click.replies, _LONGEST_SEARCH)
        self._answered_at[click.id] = time.monotonic()


async def _metered(bot: BotProcess, traffic: Awaitable[Traffic]) -> tuple[Traffic, float]:
    """Some traffic, and how many cores the bot's processes kept busy meanwhile."""
    began, used = time.monotonic(), bot.usage().cpu_seconds
    result = await traffic
    return result, round((bot.usage().cpu_seconds - used) / (time.monotonic() - began), 2)


async def _resign(discord: FakeDiscord, tables: Sequence[SeededTable], rate: float) -> Traffic:
    async def resign(discord: FakeDiscord, table: SeededTable) -> Click:
        return await discord.command(
            table.awaited[0], table.channel, "game", "resign", confirm=True
        )

    return await offer(discord, tables, rate, resign)


async def _log_lengths(store: Store, tables: Sequence[SeededTable]) -> dict[int, int]:
    """The length of each log, for those of the tables that are being played out."""
    async with store.transaction() as db:
        rows = [await db.tables.get(table.id) for table in tables]
    return {row.id: row.moves for row in rows if row and row.thinking}


def _timings(name: str, traffic: Traffic) -> dict[str, float]:
    figures = traffic.figures()
    return {
        f"{name}_p50_ms": figures["post_p50_ms"],
        f"{name}_p99_ms": figures["post_p99_ms"],
        f"{name}_unposted": len(traffic.moves) - figures["moves"],
    }
