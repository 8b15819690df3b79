"""The people who are looking for a game."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from sqlite3 import Row

from pydantic import TypeAdapter

from bot.store.connection import Repository


@dataclass(frozen=True, slots=True, kw_only=True)
class QueueEntry:
    """A person's wait for a game at a given pace."""

    id: int = 0  # lower for those who have waited longer
    guild_id: int
    game: str
    pace: str  # a value of the table option `timing`
    user_id: int
    name: str
    channel_id: int  # the channel or forum in which they asked
    fewest: int  # players, themselves included
    leads: bool = False  # they offer to take the seat that runs the game
    expires: int = 0
    table_name: str | None = None  # once a thread may have been made for their table


_ENTRIES = TypeAdapter(QueueEntry)


class Queue(Repository):
    async def save(self, entry: QueueEntry) -> None:
        """Add or update a queue entry. Somebody who asks again keeps their place."""
        await self._db.run(
            """INSERT INTO queue
            (guild_id, game, pace, user_id, name, channel_id, fewest, leads, expires)
            VALUES
            (:guild_id, :game, :pace, :user_id, :name, :channel_id, :fewest, :leads, :expires)
            ON CONFLICT DO UPDATE SET name = :name, channel_id = :channel_id, fewest = :fewest,
            leads = :leads, expires = :expires""",
            asdict(entry),
        )

    async def in_server(self, guild_id: int) -> list[QueueEntry]:
        rows = await self._db.run("SELECT * FROM queue WHERE guild_id = ? ORDER BY id", (guild_id,))
        return [_entry(row) for row in rows]

    async def servers(self) -> list[int]:
        return await self._db.column("SELECT DISTINCT guild_id FROM queue")

    async def count(self, user_id: int) -> int:
        return int(await self._db.value("SELECT count(*) FROM queue WHERE user_id = ?", (user_id,)))

    async def name_table(self, entries: Sequence[QueueEntry], name: str) -> None:
        await self._db.run_with_rows(
            """UPDATE queue SET table_name = named.column2
            FROM (VALUES {rows}) AS named WHERE id = named.column1""",
            [(entry.id, name) for entry in entries],
        )

    async def remove(self, entries: Sequence[QueueEntry]) -> int:
        """Remove entries from the queue, and return how many were still there."""
        removed = await self._db.run_with_rows(
            "DELETE FROM queue WHERE id IN (VALUES {rows}) RETURNING 1",
            [(entry.id,) for entry in entries],
        )
        return len(removed)

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM queue WHERE user_id = ?", (user_id,))


def _entry(row: Row) -> QueueEntry:
    return _ENTRIES.validate_python(dict(zip(row.keys(), row, strict=True)))
