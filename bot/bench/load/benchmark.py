"""Running the load, and the comparisons that follow it."""

import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from bot.bench.bot_process import BotProcess
from bot.bench.fake_discord import FakeDiscord, RateLimits
from bot.bench.load import mix
from bot.bench.load.mix import MOVIE_MAKER, StartingPoint
from bot.bench.load.plan import LoadPlan
from bot.bench.load.traffic import offer
from bot.bench.seeding import SeededTable, leave_seconds, opened, seed
from bot.bench.usage import TICK
from bot.hosting.failure import Failure
from bot.registry import COMMAND_LINES
from bot.tables.clocks import storage

_TALLY = COMMAND_LINES[MOVIE_MAKER.id].tally
_BATCH = 10  # moves that one bot makes before the next has its turn
_QUIET = 1.5  # seconds with no request, which is longer than the global limit holds one back


@dataclass(frozen=True, slots=True)
class Deployment:
    """A database, its fake Discord, and the tables that have yet to be clicked."""

    database: Path
    discord: FakeDiscord
    limits: RateLimits
    waiting: list[SeededTable]

    def take(self, count: int) -> list[SeededTable]:
        return [self.waiting.pop() for _ in range(count)]


async def measure(plan: LoadPlan, folder: Path) -> dict[str, float]:
    spare = 0 if plan.brief else 2 * plan.sample  # for the costs, which are all of single rolls
    if plan.games < (needed := 1 + plan.moves + spare):
        raise Failure(
            f"each move needs a game of its own, so ask for {needed} games or fewer moves"
        )
    random, to_play = Random(0), max(2, min(60, plan.games // 50))
    played_games = mix.movie_makers(to_play, random, {"turns": "single"})
    rolls = mix.rolls(played_games)

    def draw_rolls(count: int) -> list[StartingPoint]:
        return random.choices(rolls, k=count)

    draw = mix.all_games(to_play, random) if plan.is_mixed else draw_rolls
    async with AsyncExitStack() as stack:

        async def deployment(name: str, points: Sequence[StartingPoint]) -> Deployment:
            limits, database = RateLimits(), folder / f"{name}.db"
            discord = await stack.enter_async_context(FakeDiscord(limits))
            tables = await seed(database, discord, points)
            return Deployment(database, discord, limits, random.sample(tables, len(tables)))

        main = await deployment("main", draw(plan.games - spare))
        for_costs = replace(
            main, waiting=await seed(main.database, main.discord, draw_rolls(spare))
        )
        figures = await _steady(main, plan)
        if plan.brief:
            return figures

        few = max(spare, plan.games // 10)
        small, large = await _costs(plan, await deployment("small", draw_rolls(few)), for_costs)
        longest = sorted(played_games, key=len)[-max(1, len(played_games) // 10) :]
        points = mix.rolls(longest)
        first = [(played, moves) for played, moves in points if moves < 0.1 * len(played)]
        last = [(played, moves) for played, moves in points if moves > 0.9 * len(played)]
        early, late = await _costs(
            plan,
            await deployment("early", random.choices(first, k=few)),
            await deployment("late", random.choices(last, k=few)),
        )
        return {
            **figures,
            "fewer_games": few,
            "cpu_ms_fewer_games": round(small, 2),
            "cpu_ms_all_games": round(large, 2),
            "games_cost_ratio": round(large / small, 2),
            "long_game_moves": len(longest[-1]),
            "cpu_ms_early": round(early, 2),
            "cpu_ms_late": round(late, 2),
            "late_cost_ratio": round(late / early, 2),
            **await _all_deadlines_at_once(main, plan, draw(max(1, plan.moves // 4))),
        }


async def _steady(deployment: Deployment, plan: LoadPlan) -> dict[str, float]:
    """Start a new interpreter, and load it as soon as it has answered once."""
    async with opened(deployment.database) as db:
        games = len(await db.tables.live_ids())
    tables = deployment.take(plan.moves)
    async with BotProcess(deployment.discord, deployment.database, cold=True) as bot:
        first = await offer(deployment.discord, deployment.take(1), plan.rate)
        before, counted = bot.usage(), deployment.limits.counted
        traffic = await offer(deployment.discord, tables, plan.rate)
        await deployment.discord.until_quiet(_QUIET)
        after = bot.usage()
    async with opened(deployment.database) as db:
        behind = await db.posts.tables_behind(int(time.time()))
    answered_at = first.moves[0].click.acknowledged_at or first.gave_up_at
    pictured_at = first.moves[0].posted_at or first.gave_up_at
    figures = traffic.figures()
    moves = max(1, figures["moves"])
    return {
        "games": games,
        **figures,
        "channels_behind": len(behind),
        "roll_percent": await _roll_percent(deployment.database, tables),
        "cpu_ms": round(1000 * (after.cpu_seconds - before.cpu_seconds) / moves, 2),
        "requests_per_move": round((deployment.limits.counted - counted) / moves, 2),
        "rate_limited": deployment.limits.refused,
        "rss_mb": round(after.peak_bytes / 1e6, 1),
        "startup_seconds": round(answered_at - bot.launched_at, 2),
        "first_picture_seconds": round(pictured_at - bot.launched_at, 2),
        "database_mb": round(deployment.database.stat().st_size / 1e6, 1),
    }


async def _roll_percent(database: Path, tables: Sequence[SeededTable]) -> float:
    """The percentage of rolls among the moves that Movie Maker's logs have gained."""
    async with opened(database) as db:
        made = [
            entry
            for table in tables
            if table.game is MOVIE_MAKER
            for entry in await db.log.entries(table.id, table.entries + 1)
        ]
    events = MOVIE_MAKER.rules.load(MOVIE_MAKER.edition(), {}).events
    rolls = [bool(_TALLY(events.validate_json(entry.events or "[]"))["rolls"]) for entry in made]
    return round(100 * sum(rolls) / max(1, len(rolls)), 1)


async def _costs(plan: LoadPlan, *deployments: Deployment) -> list[float]:
    """The milliseconds of CPU for a move in each bot, after as many moves to warm its caches.

    The bots take turns, so that whatever else the machine is doing falls on them alike.
    """
    async with AsyncExitStack() as stack:
        bots = [
            await stack.enter_async_context(
                BotProcess(deployment.discord, deployment.database, cold=True)
            )
            for deployment in deployments
        ]
        readings = []
        for _ in ("warming", "measured"):
            for done in range(0, plan.sample, _BATCH):
                for deployment in deployments:
                    await offer(
                        deployment.discord,
                        deployment.take(min(_BATCH, plan.sample - done)),
                        plan.rate,
                    )
            await deployments[-1].discord.until_quiet(0.1)
            readings.append([bot.usage().cpu_seconds for bot in bots])
    spent = (max(TICK, after - before) for before, after in zip(*readings, strict=True))
    return [1000 * seconds / plan.sample for seconds in spent]


async def _all_deadlines_at_once(
    deployment: Deployment, plan: LoadPlan, clicking: Sequence[StartingPoint]
) -> dict[str, float]:
    """Every game's deadline falls due at once, while people click at tables that are added."""
    discord, channels = deployment.discord, list(deployment.discord.rest.channels.values())
    deadlines = await _run_out_of_time(deployment)
    clicked = await seed(deployment.database, discord, clicking)
    async with BotProcess(discord, deployment.database, cold=True):
        began, heard = time.monotonic(), len(discord.requests)
        if not await discord.until(lambda: any("/messages" in r for r in discord.requests[heard:])):
            raise Failure("no deadline fell due")
        traffic = await offer(discord, clicked, plan.rate)
        served = sum(any(one.at >= began for one in channel.updates) for channel in channels)
    figures = {f"deadlines_{name}": value for name, value in traffic.figures().items()}
    return {"deadlines": deadlines, "deadlines_served_meanwhile": served, **figures}


async def _run_out_of_time(deployment: Deployment) -> int:
    """Leave each live game a second before its default, and say how many there are."""
    now, tables = int(time.time()), 0
    async with opened(deployment.database) as db:
        for table_id in await db.tables.live_ids():
            tables += await leave_seconds(db, table_id, 1, now) is not None
        await storage.record_uptime(db, now)  # so the second runs from the next start
    return tables
