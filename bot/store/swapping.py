"""Putting another file in the database's place. The caller holds the database's lock.

At every moment the database's name belongs to one whole database, the old or the new: the old one
gets a second name, and a single rename then gives the first to the new one.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from bot.store import files
from bot.store.errors import code_of

log = logging.getLogger(__name__)

_LOGS = ("-wal", "-journal")
_WITHOUT_WAL = b"\1\1"  # bytes 18 and 19 of such a database: see SQLite's file format


def swap(draft: Path, database: Path) -> Path | None:
    """Make the draft the database. Returns where the old one is kept, if there was one."""
    database = database.resolve()
    _fold_logs(draft)
    if database.exists() and any(files.beside(database, suffix).exists() for suffix in _LOGS):
        _fold_logs_unless_damaged(database)
    kept = free_name(database)
    _move_logs(database, kept)  # any that is left would be applied to the wrong file
    if not database.exists():
        files.install(draft, database)
        return None
    _link_or_copy(database, kept)
    try:
        files.install(draft, database)
    except OSError:
        kept.unlink()
        raise
    with suppress(OSError):  # it may be another account's
        os.utime(kept)  # it expires by this time, and may last have been written long ago
    return kept


def tidy_up(database: Path) -> None:
    """Deal with what a killed swap, or a backup copied in by hand, has left beside the database."""
    database = database.resolve()
    if not database.is_file():
        return
    for path in database.parent.iterdir():
        is_copy = path.name.startswith(f"{database.stem}.replaced-") and not path.is_symlink()
        if is_copy and path.samefile(database):
            path.unlink()
    with database.open("rb") as file:
        uses_no_wal = file.read(20)[18:] == _WITHOUT_WAL
    wal = files.beside(database, "-wal")
    if uses_no_wal and wal.exists() and wal.stat().st_size:
        # SQLite would apply it all the same, and so damage the file.
        _move_logs(database, kept := free_name(database))
        log.warning("%s belonged to an earlier database, and is now %s-wal", wal, kept)


def _fold_logs(path: Path) -> None:
    """Make a database a single file. Closing it does so too, but is silent if that fails."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def _fold_logs_unless_damaged(path: Path) -> None:
    try:
        _fold_logs(path)
    except sqlite3.DatabaseError as error:
        if code_of(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise


def free_name(database: Path) -> Path:
    """A name for a database that has lost its place."""
    names = (database.with_stem(f"{database.stem}.replaced-{number}") for number in count(1))
    return next(
        name for name in names if not (name.exists() or files.beside(name, "-wal").exists())
    )


def _move_logs(database: Path, kept: Path) -> None:
    for suffix in (*_LOGS, "-shm"):
        if (path := files.beside(database, suffix)).exists():
            path.rename(files.beside(kept, suffix))


def _link_or_copy(database: Path, kept: Path) -> None:
    try:
        kept.hardlink_to(database)
    except OSError:  # some disks have no links
        with files.temporary_beside(kept) as draft:
            shutil.copy(database, draft)
            files.install(draft, kept)
