"""Storing every game, measuring each with one bot, and finding the worst figures."""

from pathlib import Path

from bot.bench.fake_discord import FakeDiscord
from bot.bench.long.costs import Costs
from bot.bench.long.game_run import GameRun
from bot.bench.long.metered_bot import metered_bot
from bot.bench.long.operations import Operations
from bot.bench.long.plan import LongPlan
from bot.bench.long.stored_game import store_game
from bot.bench.long.transcript import SEED
from bot.clock import SystemClock
from bot.store.database import Store
from bot.wiring import create_services

_WORST = {
    # The target is 1.5 at most.
    "worst_cost_ratio": ("move_ratio", "page_ratio", "undo_ratio", "status_ratio"),
    "worst_export_ratio": ("entry_ratio", "undos_ratio"),  # 1 is in proportion
    "longest_gap_ms": ("gap_ms",),  # the target is under 100
}


async def measure(plan: LongPlan, folder: Path) -> dict[str, float]:
    database = folder / "long.db"
    figures: dict[str, float] = {}
    async with FakeDiscord() as discord, Store(database) as store:
        services = create_services(store, SystemClock(), seeds=lambda: SEED)
        games = [await store_game(plan, services, discord, kind()) for kind in plan.games]
        operations = Operations(discord, store)
        async with metered_bot(discord, database) as meter:
            for game in games:
                for table in game.tables.values():
                    await operations.until_posted(table)
            for game in games:
                run = GameRun(plan, game, services, operations, Costs(meter))
                figures |= {
                    f"{game.id}_{name}": value for name, value in (await run.figures()).items()
                }
    worst = {
        heading: max(value for name, value in figures.items() if name.endswith(endings))
        for heading, endings in _WORST.items()
    }
    return worst | figures
