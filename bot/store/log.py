"""The append-only log of moves: the truth, of which a table's snapshot is a cache."""

from dataclasses import astuple, dataclass

import aiosqlite


@dataclass(frozen=True, slots=True)
class Entry:
    table_id: int
    number: int
    at: int  # seconds since 1970
    seat: int | None
    action: str | None
    events: str
    interaction_id: int | None


class Log:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def append(self, entry: Entry) -> None:
        await self._db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(entry))

    async def has_applied(self, interaction_id: int) -> bool:
        rows = await self._db.execute_fetchall(
            "SELECT 1 FROM log WHERE interaction_id = ?", (interaction_id,)
        )
        return bool(rows)

    async def entries(self, table_id: int, first: int = 0) -> list[Entry]:
        rows = await self._db.execute_fetchall(
            "SELECT * FROM log WHERE table_id = ? AND number >= ? ORDER BY number",
            (table_id, first),
        )
        return [Entry(*row) for row in rows]
