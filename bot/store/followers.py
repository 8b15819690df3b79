"""The spectators who follow a table, and how far through its log each has been told."""

from bot.store.connection import Repository


class Followers(Repository):
    async def add(self, table_id: int, user_id: int) -> bool:
        """Follow a game from its latest entry on. False if it is over, or they already do."""
        added = await self._db.run(
            """INSERT OR IGNORE INTO followers
            SELECT id, ?, moves FROM tables WHERE id = ? AND status = 'playing' RETURNING 1""",
            (user_id, table_id),
        )
        return bool(added)

    async def remove(self, table_id: int, user_id: int) -> None:
        await self._db.run(
            "DELETE FROM followers WHERE table_id = ? AND user_id = ?", (table_id, user_id)
        )

    async def tables_of(self, user_id: int) -> list[int]:
        return await self._db.column("SELECT table_id FROM followers WHERE user_id = ?", (user_id,))

    async def table_ids(self) -> list[int]:
        return await self._db.column("SELECT DISTINCT table_id FROM followers")

    async def places(self, table_id: int) -> list[int]:
        """Each log number that some follower has been told up to, the earliest first."""
        return await self._db.column(
            "SELECT DISTINCT told FROM followers WHERE table_id = ? ORDER BY told", (table_id,)
        )

    async def at(self, table_id: int, told: int, limit: int) -> list[int]:
        """The ids of some followers who have been told up to a log number."""
        return await self._db.column(
            "SELECT user_id FROM followers WHERE table_id = ? AND told = ? LIMIT ?",
            (table_id, told, limit),
        )

    async def mark_told(self, table_id: int, user_id: int, told: int) -> None:
        await self._db.run(
            "UPDATE followers SET told = max(told, ?) WHERE table_id = ? AND user_id = ?",
            (told, table_id, user_id),
        )

    async def skip(self, table_id: int, told: int, to: int) -> None:
        """Move all who are at one log number on to a later one, with nothing to tell between."""
        await self._db.run(
            "UPDATE followers SET told = ? WHERE table_id = ? AND told = ?", (to, table_id, told)
        )

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM followers WHERE user_id = ?", (user_id,))
