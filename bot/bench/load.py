"""`backlot bench load`: many live games, and a steady stream of rolls with their pictures."""

import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TypeAlias

from bot.bench.bot_process import BotProcess
from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import ComputerGame, SeededTable, opened, seed
from bot.bench.traffic import offer
from bot.bench.usage import TICK
from bot.hosting.failure import Failure
from bot.registry import COMMAND_LINES, GAMES

StartingPoint: TypeAlias = tuple[ComputerGame, int]

_GAME = next(iter(GAMES.values()))
_TALLY = COMMAND_LINES[_GAME.id].tally
_WHOLE_GAME = 100_000  # moves
_BATCH = 10  # moves that one bot makes before the next has its turn


@dataclass(frozen=True, slots=True)
class Plan:
    games: int = 10_000
    rate: int = 50  # moves a second
    seconds: float = 60
    brief: bool = False  # leaves out the costs of a move, and the deadlines

    @property
    def moves(self) -> int:
        return max(1, round(self.rate * self.seconds))

    @property
    def sample(self) -> int:
        """How many moves each cost is taken over."""
        return max(1, min(self.moves // 10, self.games // 20))


@dataclass(frozen=True, slots=True)
class Host:
    """A database, its fake Discord, and the tables that have yet to be clicked."""

    database: Path
    discord: FakeDiscord
    waiting: list[SeededTable]

    def take(self, count: int) -> list[SeededTable]:
        return [self.waiting.pop() for _ in range(count)]


async def measure(plan: Plan, folder: Path) -> dict[str, float]:
    if plan.games < (needed := 1 + plan.moves + (0 if plan.brief else 2 * plan.sample)):
        raise Failure(
            f"each move needs a game of its own, so ask for {needed} games or fewer moves"
        )
    random = Random(0)
    played_games = [_computer_game(random) for _ in range(max(2, min(60, plan.games // 50)))]
    rolls = [point for played in played_games for point in _rolls(played)]
    async with AsyncExitStack() as stack:

        async def host(name: str, points: Sequence[StartingPoint], games: int) -> Host:
            discord, database = (
                await stack.enter_async_context(FakeDiscord()),
                folder / f"{name}.db",
            )
            tables = await seed(database, discord, random.choices(points, k=games))
            return Host(database, discord, random.sample(tables, games))

        main = await host("main", rolls, plan.games)
        figures = await _steady(main, plan)
        if plan.brief:
            return figures

        few = max(2 * plan.sample, plan.games // 10)
        small, large = await _costs(plan, await host("small", rolls, few), main)
        longest = sorted(played_games, key=len)[-max(1, len(played_games) // 10) :]
        points = [point for played in longest for point in _rolls(played)]
        first = [(played, moves) for played, moves in points if moves < 0.1 * len(played)]
        last = [(played, moves) for played, moves in points if moves > 0.9 * len(played)]
        early, late = await _costs(
            plan, await host("early", first, few), await host("late", last, few)
        )
        clicking = random.choices(rolls, k=max(1, plan.moves // 4))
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
            **await _all_deadlines_at_once(main, plan, clicking),
        }


def _computer_game(random: Random) -> ComputerGame:
    options = {setting.key: random.choice(list(setting.values)) for setting in _GAME.settings}
    return ComputerGame(
        _GAME, random.choice(_GAME.rules.seats), str(random.random()), options, _WHOLE_GAME
    )


def _rolls(played: ComputerGame) -> list[StartingPoint]:
    """Each point at which the next move is a roll, short of the last, which may end the game."""
    moves = enumerate(played.match.moves)
    return [(played, made) for made, move in moves if _TALLY(move.events)["rolls"]][:-1]


async def _steady(host: Host, plan: Plan) -> dict[str, float]:
    """Start a new interpreter, and load it as soon as it has answered once."""
    async with opened(host.database) as db:
        games = len(await db.tables.live_ids())
    tables = host.take(plan.moves)
    async with BotProcess(host.discord, host.database, cold=True) as bot:
        first = await offer(host.discord, host.take(1), plan.rate)
        before = bot.usage()
        traffic = await offer(host.discord, tables, plan.rate)
        after = bot.usage()
        await host.discord.until_quiet(0.2)
    answered_at = first.moves[0].click.acknowledged_at or first.gave_up_at
    pictured_at = first.moves[0].posted_at or first.gave_up_at
    return {
        "games": games,
        **traffic.figures(),
        "roll_percent": await _roll_percent(host.database, tables),
        "cpu_ms": round(1000 * (after.cpu_seconds - before.cpu_seconds) / plan.moves, 2),
        "rss_mb": round(after.peak_bytes / 1e6, 1),
        "startup_seconds": round(answered_at - bot.launched_at, 2),
        "first_picture_seconds": round(pictured_at - bot.launched_at, 2),
        "database_mb": round(host.database.stat().st_size / 1e6, 1),
    }


async def _roll_percent(database: Path, tables: Sequence[SeededTable]) -> float:
    """Of the moves that the log has gained."""
    async with opened(database) as db:
        made = [
            entry for table in tables for entry in await db.log.entries(table.id, table.entries + 1)
        ]
    events = _GAME.rules.load(_GAME.edition(), {}).events
    rolls = [bool(_TALLY(events.validate_json(entry.events or "[]"))["rolls"]) for entry in made]
    return round(100 * sum(rolls) / max(1, len(rolls)), 1)


async def _costs(plan: Plan, *hosts: Host) -> list[float]:
    """Each bot's milliseconds of CPU for a move, after as many moves again to warm its caches.

    The bots take turns, so that whatever else the machine is doing falls on them alike.
    """
    async with AsyncExitStack() as stack:
        bots = [
            await stack.enter_async_context(BotProcess(host.discord, host.database, cold=True))
            for host in hosts
        ]
        readings = []
        for _ in ("warming", "measured"):
            for done in range(0, plan.sample, _BATCH):
                for host in hosts:
                    await offer(host.discord, host.take(min(_BATCH, plan.sample - done)), plan.rate)
            await hosts[-1].discord.until_quiet(0.1)
            readings.append([bot.usage().cpu_seconds for bot in bots])
    spent = (max(TICK, after - before) for before, after in zip(*readings, strict=True))
    return [1000 * seconds / plan.sample for seconds in spent]


async def _all_deadlines_at_once(
    host: Host, plan: Plan, clicking: Sequence[StartingPoint]
) -> dict[str, float]:
    """Every game's deadline falls due at once, while people click at tables that are added."""
    discord, channels = host.discord, list(host.discord.rest.channels.values())
    deadlines = await _run_out_of_time(host)
    clicked = await seed(host.database, discord, clicking)
    async with BotProcess(discord, host.database, cold=True):
        began, heard = time.monotonic(), len(discord.requests)
        if not await discord.until(lambda: any("/messages" in r for r in discord.requests[heard:])):
            raise Failure("no deadline fell due")
        traffic = await offer(discord, clicked, plan.rate)
        served = sum(bool(channel.since(began)) for channel in channels)
    figures = {f"deadlines_{name}": value for name, value in traffic.figures().items()}
    return {"deadlines": deadlines, "deadlines_served_meanwhile": served, **figures}


async def _run_out_of_time(host: Host) -> int:
    """Leave each live game a second before its default, and say how many there are."""
    now, tables = int(time.time()), 0
    async with opened(host.database) as db:
        for table_id in await db.timers.tables_with_deadlines():
            old = await db.timers.of(table_id)
            new = [
                replace(timer, step="default", due=now + 1) if timer.decision > 0 else timer
                for timer in old
            ]
            await db.timers.save(new)
            tables += 1
        # Timers are put back by the downtime, so the second runs from the next start.
        await db.timers.record_uptime(now)
    return tables
