"""The connection, with a short way for the statements that every move makes."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite

Values: TypeAlias = Sequence[Any] | Mapping[str, Any]


class Connection(aiosqlite.Connection):
    """A trip to aiosqlite's thread costs several times as much as finding a row by its key, and a
    move would make two dozen, with every other table waiting. So those are done on the event loop.

    Whatever may be slow still goes to the thread: scans, waiting for the write lock, and commits.
    """

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            self._direct = sqlite3.connect(path, check_same_thread=False)
            return self._direct

        super().__init__(connect, iter_chunk_size=64)

    async def look_up(self, sql: str, values: Values) -> list[sqlite3.Row]:
        """Read a few rows by an index. In WAL mode that never waits for a lock."""
        return self._direct.execute(sql, values).fetchall()

    async def write(self, sql: str, *rows: Values) -> int:
        """Run a small statement once for each row of values, and count the rows changed."""
        if not self.in_transaction:
            await self.execute("BEGIN IMMEDIATE")
        # Never aiosqlite's `executemany`: its cursor resets the shared statement when it is freed,
        # which may be while the other thread is running it.
        return self._direct.executemany(sql, rows).rowcount
