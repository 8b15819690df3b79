"""The lock that keeps a second bot from using a database.

The lock is an exclusive transaction on an empty file beside it. That borrows SQLite's locking,
which works on every system and ends with the process, however that ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.errors import StoreError, code_of, explained
from bot.store.files import beside

_LONGEST_WAIT = 0.25  # seconds, which outlasts a check by `is_locked`


@contextmanager
def locked(database: Path) -> Iterator[None]:
    path, failed = beside(database, ".lock"), f"cannot use the database {database}"
    with explained(failed):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=_LONGEST_WAIT, isolation_level=None)
    with closing(connection):
        with explained(failed):
            if _refused(connection, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"):
                raise StoreError(f"another Backlot is running on {database}, so stop that first")
        yield


def is_locked(database: Path) -> bool:
    path = beside(database, ".lock")
    with explained(f"cannot use the database {database}"):
        if not path.exists():
            return False
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            return _refused(connection, "PRAGMA user_version")


def _refused(connection: sqlite3.Connection, script: str) -> bool:
    try:
        connection.executescript(script)
    except sqlite3.OperationalError as error:
        if code_of(error) != sqlite3.SQLITE_BUSY:
            raise
        return True
    return False
