"""The append-only log of moves: the truth, of which a table's snapshot is a cache."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Row
from typing import Literal, TypeAlias

from bot.store.connection import Repository
from bot.store.erasures import NAME_AT_TABLE
from bot.store.phrases import dump_text, load_text
from engine.core.phrases import Text

MadeBy: TypeAlias = Literal["person", "orders", "computer", "default", "table"]

_ROWS_A_READ = 500  # so that making a long log's entries never holds the event loop for long


class AlreadyLogged(Exception):
    """An interaction has been applied before."""


@dataclass(frozen=True, slots=True)
class NamedPerson:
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
    made_by: MadeBy | None = None
    note: Text | None = None  # a `str` is English, which is how release 0.2.0 stored it
    back_to: int | None = None  # takes back every move after this entry
    interaction_id: int | None = None
    named: Sequence[NamedPerson] = ()

    @property
    def has_events(self) -> bool:
        """A move with none, such as changing a sealed bid, was never seen."""
        return self.events not in (None, "[]")

    @property
    def is_secret(self) -> bool:
        """Whether this is a move that the table never saw. A note is always seen."""
        return self.action is not None and not self.has_events


_COLUMNS = "table_id, number, at, seat, action, events, made_by, note, back_to, interaction_id"
_SELECT = f"""
    SELECT {_COLUMNS}, iif(note IS NULL, NULL, (
        SELECT json_group_array(json_array(place, user_id, name)) FROM noted
        WHERE table_id = log.table_id AND number = log.number
    )) FROM log WHERE table_id = ? AND number BETWEEN ? AND ?
"""


class Log(Repository):
    async def append(self, entries: Sequence[Entry]) -> None:
        written = await self._db.run_with_rows(
            f"""INSERT INTO log ({_COLUMNS}) VALUES {{rows}}
            ON CONFLICT (interaction_id) DO NOTHING RETURNING 1""",
            [_values(entry) for entry in entries],
        )
        if len(written) < len(entries):
            raise AlreadyLogged
        self._db.queue_with_rows(
            "INSERT INTO noted VALUES {rows}",
            [
                (entry.table_id, entry.number, place, person.user_id, person.name)
                for entry in entries
                for place, person in enumerate(entry.named)
            ],
        )

    async def entries(self, table_id: int, first: int = 0) -> list[Entry]:
        """Every entry from `first` on."""
        entries: list[Entry] = []
        while more := await self.between(table_id, first, 2**62, _ROWS_A_READ):
            entries += more
            first = more[-1].number + 1
        return entries

    async def between(
        self,
        table_id: int,
        first: int,
        last: int,
        limit: int,
        *,
        newest_first: bool = False,
        public_only: bool = False,
    ) -> list[Entry]:
        """Up to `limit` of the entries from `first` to `last`, both included."""
        public = "AND events IS NOT '[]'" if public_only else ""
        rows = await self._db.run(
            f"{_SELECT} {public} ORDER BY number {'DESC' if newest_first else ''} LIMIT ?",
            (table_id, first, last, limit),
        )
        return [_entry(row) for row in rows]

    async def public_count(self, table_id: int) -> int:
        count: int = await self._db.value(
            "SELECT count(*) FROM log WHERE table_id = ? AND events IS NOT '[]'", (table_id,)
        )
        return count

    async def with_action_or_undo(self, table_id: int, action: str, last: int) -> list[Entry]:
        """The moves up to `last` that made this action, and the undos, in order."""
        rows = await self._db.run(
            f"{_SELECT} AND (action = ? OR back_to NOTNULL) ORDER BY number",
            (table_id, 0, last, action),
        )
        return [_entry(row) for row in rows]

    async def undone_back_to(self, table_id: int, first: int, last: int) -> int | None:
        """The earliest entry gone back to by an undo of any entry from `first` to `last`.

        An undo names who made it, so only notes are searched, and no later move is read.
        """
        back_to: int | None = await self._db.value(
            """SELECT min(back_to) FROM noted CROSS JOIN log USING (table_id, number)
            WHERE noted.table_id = ? AND noted.number > ? AND back_to < ?""",
            (table_id, first, last),
        )
        return back_to

    async def count_naming(self, user_id: int) -> int:
        return int(await self._db.value("SELECT count(*) FROM noted WHERE user_id = ?", (user_id,)))

    async def names_of(self, user_id: int) -> set[tuple[int, str]]:
        """The table id and the name, for every name that log notes give this user."""
        rows = await self._db.run("SELECT table_id, name FROM noted WHERE user_id = ?", (user_id,))
        return {(table_id, name) for table_id, name in rows}

    async def rename(self, table_id: int, user_id: int, name: str) -> None:
        await self._db.run(
            "UPDATE noted SET name = ? WHERE user_id = ? AND table_id = ?",
            (name, user_id, table_id),
        )

    async def anonymise(self, user_id: int, names: Mapping[str, str]) -> None:
        """Cut every note's link to a person, who takes the name for its table's language."""
        await self._db.run(
            f"UPDATE noted SET user_id = NULL, name = {NAME_AT_TABLE} WHERE user_id = ?2",
            (json.dumps(names), user_id),
        )

    async def copy(self, source_id: int, target_id: int, length: int) -> None:
        """Give a benchmark's table the start of another's log, with made-up interaction ids."""
        await self._db.run(
            """INSERT INTO log (table_id, number, at, seat, action, events, made_by, interaction_id)
            SELECT ?2, number, at, seat, action, events, made_by, (?2 << 20) + number
            FROM log WHERE table_id = ?1 AND number <= ?3""",
            (source_id, target_id, length),
        )


def _values(entry: Entry) -> tuple[int | str | None, ...]:
    note = dump_text(entry.note)
    move = (entry.seat, entry.action, entry.events, entry.made_by)
    return entry.table_id, entry.number, entry.at, *move, note, entry.back_to, entry.interaction_id


def _entry(row: Row) -> Entry:
    *values, note, back_to, interaction_id, named = row
    people = sorted(json.loads(named)) if named else ()
    values += (
        load_text(note),
        back_to,
        interaction_id,
        [NamedPerson(*person) for _, *person in people],
    )
    return Entry(*values)
