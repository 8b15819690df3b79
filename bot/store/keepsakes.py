"""What people keep from one game to the next. Each game says what its kinds hold."""

import aiosqlite


class Keepsakes:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def of(self, guild_id: int, user_id: int, kind: str) -> dict[int, str]:
        rows = await self._db.execute_fetchall(
            """SELECT id, content FROM keepsakes
            WHERE user_id = ? AND guild_id = ? AND kind = ? ORDER BY id""",
            (user_id, guild_id, kind),
        )
        return {row["id"]: row["content"] for row in rows}

    async def get(self, keepsake: int) -> str | None:
        rows = await self._db.execute_fetchall(
            "SELECT content FROM keepsakes WHERE id = ?", (keepsake,)
        )
        return next((str(content) for (content,) in rows), None)

    async def add(self, guild_id: int, user_id: int, kind: str, content: str) -> int:
        cursor = await self._db.execute(
            "INSERT INTO keepsakes VALUES (NULL, ?, ?, ?, ?)", (guild_id, user_id, kind, content)
        )
        return cursor.lastrowid or 0

    async def save(self, keepsake: int, content: str) -> None:
        await self._db.execute("UPDATE keepsakes SET content = ? WHERE id = ?", (content, keepsake))

    async def remove(self, keepsake: int) -> None:
        await self._db.execute("DELETE FROM keepsakes WHERE id = ?", (keepsake,))

    async def count(self, user_id: int) -> int:
        ((count,),) = await self._db.execute_fetchall(
            "SELECT count(*) FROM keepsakes WHERE user_id = ?", (user_id,)
        )
        return int(count)

    async def erase(self, user_id: int) -> None:
        await self._db.execute("DELETE FROM keepsakes WHERE user_id = ?", (user_id,))
