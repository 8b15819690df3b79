"""Moves that players are putting together in private, one for each seat."""

from bot.store.connection import Repository
from bot.store.tables import Table


class Drafts(Repository):
    async def get(self, table: Table, seat: int, decision: int) -> str:
        """A seat's draft, or "" if it has none or the game has moved on or gone back since."""
        content = await self._db.value(
            """SELECT content FROM drafts
            WHERE table_id = ? AND seat = ? AND epoch = ? AND decision = ?""",
            (table.id, seat, table.epoch, decision),
        )
        return str(content or "")

    async def save(self, table: Table, seat: int, decision: int, content: str) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)",
            (table.id, seat, table.epoch, decision, content),
        )

    async def clear(self, table_id: int) -> None:
        await self._db.run("DELETE FROM drafts WHERE table_id = ?", (table_id,))

    async def delete(self, table_id: int, seat: int) -> None:
        await self._db.run("DELETE FROM drafts WHERE table_id = ? AND seat = ?", (table_id, seat))
