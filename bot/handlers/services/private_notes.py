"""Keeping players' notes, and the turns that they try out."""

from bot.store import Table
from bot.store.database import Store
from bot.store.private_notes import NoteKind


class PrivateNoteService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, table: Table, user_id: int, kind: NoteKind) -> str:
        """A player's note, which is empty if there is none."""
        async with self._store.transaction() as db:
            return await db.private_notes.get(table.id, user_id, kind)

    async def replace(self, table: Table, user_id: int, kind: NoteKind, old: str, new: str) -> bool:
        """Save `new` if the note is still `old`, and say whether it was."""
        async with self._store.transaction() as db:
            if unchanged := await db.private_notes.get(table.id, user_id, kind) == old:
                await db.private_notes.save(table.id, user_id, kind, new)
        return unchanged
