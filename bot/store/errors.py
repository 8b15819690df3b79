"""Database errors that the host can fix, each with advice. Any other is a bug of ours."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FULL = "free some space on its disk"
DAMAGED = "it is damaged, so go back to a good backup with `backlot restore FILE`"
_READ_ONLY = "let the bot's account write to the file and its folder, on a writable disk"
_BUSY = "close the other program that is using it"

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: "check that its disk has space and is sound",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: f"check the path, and {_READ_ONLY}",
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_PROTOCOL: _BUSY,
}
_SYSTEM: dict[int | None, str] = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
}


class StoreError(Exception):
    """The database cannot be used. The message is one line for the host."""


def unusable(path: Path, problem: str) -> StoreError:
    return StoreError(f"cannot use the database {path}: {problem}")


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error that did not come from SQLite."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def advice(error: BaseException) -> str | None:
    """What went wrong in SQLite and what the host can do, if they can do anything."""
    remedy = _SQLITE.get(code_of(error))
    return remedy and f"{error}; {remedy}"


@contextmanager
def explained(failed: str) -> Iterator[None]:
    """Turn any fault of SQLite or the file system into one line that starts with `failed`."""
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{failed}: {advice(error) or error}") from error
    except OSError as error:
        remedy = _SYSTEM.get(error.errno, "check the path")
        raise StoreError(f"{failed}: {error.strerror or error}; {remedy}") from error
