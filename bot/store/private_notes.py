"""What a player keeps to themselves until the game ends."""

from typing import Literal, TypeAlias

from bot.store.connection import Repository

NoteKind: TypeAlias = Literal["text", "plans"]


class PrivateNotes(Repository):
    async def get(self, table_id: int, user_id: int, kind: NoteKind) -> str:
        """A player's private note, or "" if they have none."""
        content = await self._db.value(
            "SELECT content FROM private_notes WHERE table_id = ? AND user_id = ? AND kind = ?",
            (table_id, user_id, kind),
        )
        return str(content or "")

    async def save(self, table_id: int, user_id: int, kind: NoteKind, content: str) -> None:
        """Replace a player's private note. Nothing is kept unless they sit in a live game."""
        await self._db.run(
            "DELETE FROM private_notes WHERE table_id = ? AND user_id = ? AND kind = ?",
            (table_id, user_id, kind),
        )
        if content:
            await self._db.run(
                """INSERT INTO private_notes
                SELECT table_id, user_id, ?, ? FROM seats JOIN tables ON tables.id = table_id
                WHERE table_id = ? AND user_id = ? AND status = 'playing'""",
                (kind, content, table_id, user_id),
            )

    async def count_games(self, user_id: int) -> int:
        sql = "SELECT count(DISTINCT table_id) FROM private_notes WHERE user_id = ?"
        return int(await self._db.value(sql, (user_id,)))

    async def clear(self, table_id: int) -> None:
        await self._db.run("DELETE FROM private_notes WHERE table_id = ?", (table_id,))

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM private_notes WHERE user_id = ?", (user_id,))
