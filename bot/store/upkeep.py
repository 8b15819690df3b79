"""Going through every table, a few at a time."""

import aiosqlite


class Upkeep:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def live(self) -> list[int]:
        rows = await self._db.execute_fetchall(
            "SELECT id FROM tables WHERE status IN ('lobby', 'playing') ORDER BY id"
        )
        return [table_id for (table_id,) in rows]

    async def endings(self, after: int, limit: int) -> dict[int, int | None]:
        """The tables that follow an id, each with the time when it ended, if it has."""
        rows = await self._db.execute_fetchall(
            """SELECT id, CASE WHEN status NOT IN ('lobby', 'playing') THEN (
                SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1
            ) END AS ended FROM tables WHERE id > ? ORDER BY id LIMIT ?""",
            (after, limit),
        )
        return {row["id"]: row["ended"] for row in rows}

    async def delete(self, table_id: int) -> None:
        """Its seats, log, texts and posts go with it."""
        await self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
