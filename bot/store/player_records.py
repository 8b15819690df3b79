"""What people keep from one game to the next, such as actors."""

from bot.store.connection import Repository


class PlayerRecords(Repository):
    """Players' saved records. A game names its own kinds, and says what their content means."""

    async def of(self, guild_id: int, user_id: int) -> dict[str, dict[int, str]]:
        """The content of a user's records on a server, by kind and then by id."""
        rows = await self._db.run(
            """SELECT kind, id, content FROM player_records
            WHERE user_id = ? AND guild_id = ? ORDER BY id""",
            (user_id, guild_id),
        )
        records: dict[str, dict[int, str]] = {}
        for kind, record_id, content in rows:
            records.setdefault(kind, {})[record_id] = content
        return records

    async def get(self, record_id: int) -> str | None:
        sql = "SELECT content FROM player_records WHERE id = ?"
        content: str | None = await self._db.value(sql, (record_id,))
        return content

    async def add(self, guild_id: int, user_id: int, kind: str, content: str) -> None:
        await self._db.run(
            "INSERT INTO player_records VALUES (NULL, ?, ?, ?, ?)",
            (guild_id, user_id, kind, content),
        )

    async def save(self, record_id: int, content: str) -> None:
        await self._db.run(
            "UPDATE player_records SET content = ? WHERE id = ?", (content, record_id)
        )

    async def remove(self, record_id: int) -> None:
        await self._db.run("DELETE FROM player_records WHERE id = ?", (record_id,))

    async def count(self, user_id: int) -> int:
        sql = "SELECT count(*) FROM player_records WHERE user_id = ?"
        return int(await self._db.value(sql, (user_id,)))

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM player_records WHERE user_id = ?", (user_id,))
