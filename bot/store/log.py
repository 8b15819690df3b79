"""The append-only log of moves: the truth, of which a table's snapshot is a cache."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Literal, TypeAlias

from bot.store.connection import Connection

Agent: TypeAlias = Literal["person", "orders", "computer", "default", "table"]


@dataclass(frozen=True, slots=True)
class Named:
    user_id: int | None
    name: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A move, which has events, or a note, whose {0}, {1}, ... are the people `named`."""

    table_id: int
    number: int
    at: int  # seconds since 1970
    seat: int | None = None
    action: str | None = None
    events: str | None = None
    agent: Agent | None = None
    note: str | None = None
    back_to: int | None = None  # takes back every move after this entry
    interaction_id: int | None = None
    named: Sequence[Named] = ()


class Log:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def append(self, entry: Entry) -> bool:
        """False, with nothing written, if its interaction has been applied already."""
        row = [getattr(entry, column.name) for column in fields(entry) if column.name != "named"]
        written = await self._db.write(
            """INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (interaction_id) DO NOTHING""",
            row,
        )
        if not written:
            return False
        for place, person in enumerate(entry.named):
            await self._db.write(
                "INSERT INTO noted VALUES (?, ?, ?, ?, ?)",
                (entry.table_id, entry.number, place, person.user_id, person.name),
            )
        return True

    async def rename(self, user_id: int, name: str) -> None:
        """Cut every note's link to a person."""
        await self._db.execute(
            "UPDATE noted SET user_id = NULL, name = ? WHERE user_id = ?", (name, user_id)
        )

    async def count_naming(self, user_id: int) -> int:
        ((count,),) = await self._db.execute_fetchall(
            "SELECT count(*) FROM noted WHERE user_id = ?", (user_id,)
        )
        return int(count)

    async def entries(self, table_id: int, first: int = 0) -> list[Entry]:
        rows = await self._db.execute_fetchall(
            """SELECT *, (
                SELECT json_group_array(json_array(place, user_id, name)) FROM noted
                WHERE table_id = log.table_id AND number = log.number
            ) FROM log WHERE table_id = ? AND number >= ? ORDER BY number""",
            (table_id, first),
        )
        entries = []
        for *row, named in rows:
            row.append([Named(*person) for _, *person in sorted(json.loads(named))])
            entries.append(Entry(*row))
        return entries
