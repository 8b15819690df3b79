"""Running statements in aiosqlite's thread, so that none runs on the event loop."""

import sqlite3
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from sqlite3 import Row
from typing import Any, TypeAlias

import aiosqlite

Values: TypeAlias = Sequence[Any] | Mapping[str, Any]
QueuedWrites: TypeAlias = deque[tuple[str, Values]]

_ROWS_A_STATEMENT = 500  # keeps well under SQLite's limit on parameters


class Connection:
    """The statement runner.

    No cursor leaves the thread, since one that is freed elsewhere resets a statement in use there.
    """

    def __init__(self, connection: aiosqlite.Connection, queued: QueuedWrites) -> None:
        self._connection = connection
        self._queued = queued

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def value(self, sql: str, values: Values = ()) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = await self.run(sql, values)
        return rows[0][0] if rows else None

    async def column(self, sql: str, values: Values = ()) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in await self.run(sql, values)]

    async def mapping(self, sql: str, values: Values = ()) -> dict[Any, Any]:
        """The second column of every row, by the first."""
        return {row[0]: row[1] for row in await self.run(sql, values)}

    async def run_with_rows(self, sql: str, rows: Sequence[Sequence[Any]]) -> list[Row]:
        """Run a statement whose `{rows}` stands for a list of VALUES. With no rows, do nothing."""
        return [row for statement in _with_rows(sql, rows) for row in await self.run(*statement)]

    def queue(self, sql: str, values: Values = ()) -> None:
        """Save a trip to the thread: this runs, or raises, with the next statement or commit."""
        self._queued.append((sql, values))

    def queue_with_rows(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._queued.extend(_with_rows(sql, rows))


class Repository:
    """The base of the classes that each hold the queries about one subject."""

    def __init__(self, connection: Connection) -> None:
        self._db = connection


def running_first(queued: QueuedWrites) -> type[sqlite3.Connection]:
    """SQLite's side of a `Connection` with this queue."""

    class WithQueue(sqlite3.Connection):
        def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
            self._run_queued()
            return super().execute(sql, values)

        def commit(self) -> None:
            self._run_queued()
            super().commit()

        def rollback(self) -> None:
            queued.clear()
            super().rollback()

        def _run_queued(self) -> None:
            while queued:
                super().execute(*queued.popleft())

    return WithQueue


def _with_rows(sql: str, rows: Sequence[Sequence[Any]]) -> Iterator[tuple[str, Values]]:
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        chunk = rows[start : start + _ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join('?' * len(chunk[0]))})"] * len(chunk))
        yield sql.format(rows=marks), [value for row in chunk for value in row]
