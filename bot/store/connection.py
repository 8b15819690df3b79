"""Running statements. Each is one trip to aiosqlite's thread, and none runs on the event loop."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from sqlite3 import Row
from typing import Any

import aiosqlite

_ROWS_A_STATEMENT = 500  # keeps well under SQLite's limit on parameters


class Connection:
    """No cursor leaves the thread: one that is freed elsewhere resets a statement in use there."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def value(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = await self.run(sql, values)
        return rows[0][0] if rows else None

    async def run_with_rows(self, sql: str, rows: Sequence[Sequence[Any]]) -> list[Row]:
        """Run a statement whose `{rows}` stands for a list of VALUES. With no rows, do nothing."""
        returned: list[Row] = []
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            chunk = rows[start : start + _ROWS_A_STATEMENT]
            marks = ", ".join([f"({', '.join('?' * len(chunk[0]))})"] * len(chunk))
            values = [value for row in chunk for value in row]
            returned += await self.run(sql.format(rows=marks), values)
        return returned


async def together(*queries: Coroutine[Any, Any, Any]) -> list[Any]:
    """Queue independent queries at once, so that the thread runs them all for one wait.

    An error is raised only when all have ended. None may outlive its transaction.
    """
    results = await asyncio.gather(*queries, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results
