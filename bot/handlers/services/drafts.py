"""Keeping the moves that players put together in private."""

from bot.store import Table
from bot.store.database import Store
from engine.core import Seat


class DraftService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, table: Table, seat: Seat, decision: int) -> str:
        """A seat's draft for a decision, which is empty if there is none."""
        async with self._store.transaction() as db:
            return await db.drafts.get(table, seat, decision)

    async def replace(self, table: Table, seat: Seat, decision: int, old: str, new: str) -> bool:
        """Save `new` if the draft is still `old`, and say whether it was."""
        async with self._store.transaction() as db:
            if unchanged := await db.drafts.get(table, seat, decision) == old:
                await db.drafts.save(table, seat, decision, new)
        return unchanged
