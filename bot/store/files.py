"""The database as a whole file: checking and copying it.

All of this blocks, so a running bot calls it in a thread. None of it writes to the file that it
copies or checks, so it is safe beside a running bot.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store.errors import DAMAGED, FULL, StoreError, explained, unusable

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
FORMAT = len(MIGRATIONS)
PARTIAL = ".partial"  # ends the name of a folder in which a copy is being made

_OWN_SUFFIXES = (
    "",
    "-wal",
    "-shm",
    "-journal",
    ".lock",
    ".alive",
    ".alerts",
    ".erasures",
    ".backups",
)
_OLDEST_SQLITE = (3, 37)  # the first with STRICT tables
_HEADER = b"SQLite format 3\0"
_SPARE = 16 << 20  # bytes that a copy must leave free, so that it never costs a game a move


def beside(database: Path, suffix: str) -> Path:
    """A file that belongs to the database, however the database's path is spelt."""
    return Path(f"{database.resolve()}{suffix}")


def check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, _OLDEST_SQLITE)
        )
        raise StoreError(
            f"Backlot needs SQLite {needed} or newer, and this Python has {found}: upgrade the "
            "system's SQLite, use a Python from uv or python.org, or run Backlot's container"
        )


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that cannot change the database, for the store's own modules."""
    check_sqlite_version()
    if not path.is_file():
        raise unusable(path, "it is a folder" if path.is_dir() else "there is no such file")
    # Opened for writing only so that SQLite can clear away its own -wal and -shm files afterwards.
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection


def format_of(path: Path) -> int:
    """How many migrations a database has had. Refuses one that this version cannot use."""
    with explained(f"cannot use the database {path}"), reading(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > FORMAT:
        raise unusable(
            path,
            "it was written by a newer Backlot, so upgrade this one, "
            "or `backlot restore` a backup from before the upgrade",
        )
    if (version or names) and not (version > 0 and names >= {"tables", "seats", "log"}):
        raise unusable(path, "it belongs to another program, so check the path")
    return int(version)


def check(path: Path) -> None:
    """Read every page and index."""
    with explained(f"cannot use the database {path}"), reading(path) as connection:
        _check(connection, path)


def copy(source: Path, target: Path) -> None:
    """Copy one moment of a database. The copy gets its name only once it is whole and checked."""
    if not format_of(source):
        raise unusable(source, "it is empty, so check the path")
    failed = f"cannot copy {source} to {target}"
    with explained(failed), temporary_beside(target) as draft:
        if shutil.disk_usage(draft.parent).free < source.stat().st_size + _SPARE:
            raise StoreError(f"{failed}: there is no room for the copy; {FULL}")
        draft.touch(mode=0o600)
        with reading(source) as original, closing(sqlite3.connect(draft)) as duplicate:
            # In one step, which is one read transaction. In WAL mode that holds up no writer.
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # so that it stays a single file
            _check(duplicate, source)
        install(draft, target)


def back_up(database: Path, target: Path) -> None:
    """Copy the database to a name that is free, or that holds an earlier backup."""
    with explained(f"cannot back up to {target}"):
        own = (beside(database, suffix) for suffix in _OWN_SUFFIXES)
        if any(same_file(target, path) for path in own) or beside(target, "-wal").exists():
            raise StoreError(f"{target} is part of a live database, so choose another name")
        if target.exists() and not _replaceable(target):
            raise StoreError(f"{target} exists and is not a backup, so choose another name")
    copy(database, target)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()


@contextmanager
def temporary_beside(target: Path) -> Iterator[Path]:
    """A private place on the target's disk to prepare it in. Whatever is left there is removed."""
    with tempfile.TemporaryDirectory(PARTIAL, f".{target.name}.", target.parent) as folder:
        yield Path(folder) / target.name


def install(draft: Path, target: Path) -> None:
    """Rename a finished file, so that a power cut leaves the whole of it or none."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_whole(path: Path, content: bytes) -> None:
    """Write a private file, so that any fault leaves the old content or the new."""
    with temporary_beside(path) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        install(draft, path)


def _check(connection: sqlite3.Connection, path: Path) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise unusable(path, f"{verdict.splitlines()[-1]}; {DAMAGED}")


def _replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        format_of(path)
    except StoreError:
        return False
    return True
