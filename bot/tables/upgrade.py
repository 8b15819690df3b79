"""Finishing, with the games' rules, the migrations that SQL alone could not."""

from bot.clock import Clock
from bot.store.database import Store
from bot.tables.clocks import upgrade as clocks
from bot.tables.loader import GameLoader
from bot.tables.log.history import History
from bot.tables.results import upgrade as results


async def upgrade(store: Store, loader: GameLoader, clock: Clock) -> None:
    """Call it before any table is changed. With nothing left to do it costs three queries."""
    await results.upgrade(store, loader, History(store, loader))
    await clocks.upgrade(store, loader, clock)
