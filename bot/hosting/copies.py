"""The copies that an upgrade and a restore leave beside the database, and their expiry."""

import logging
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from bot.store import files
from bot.store.lock import is_locked
from bot.store.summary import summary_if_readable, summary_of

log = logging.getLogger(__name__)

_PARTS = ("-wal", "-shm", "-journal", "")  # the copy itself is last, so a part is never orphaned


def made(database: Path) -> dict[Path, int]:
    """When each `format-N` and `replaced-N` copy was made. A renamed one is the host's."""
    return {
        path: int(path.stat().st_mtime)
        for path in sorted(_named(database, "{stem}{copy}{suffix}"))
        if path.is_file() and not files.same_file(path, database)
    }


def expire(database: Path, before: int) -> None:
    """Delete the copies made before a time. A damaged database needs them, and raises instead."""
    old = [path for path, when in made(database).items() if when < before and not is_locked(path)]
    old = [path for path in old if not is_of_another(database, path)]
    if old:
        files.check(database)
    for path in old:
        _delete(path)
        log.info("Deleted the expired copy %s", path)


def is_of_another(database: Path, copy: Path) -> bool:
    """Whether a copy holds the games of another database, which may have no other copy left."""
    summary = summary_if_readable(copy)
    return bool(summary and summary.games and not summary.is_copy_of(summary_of(database)))


def drafts(database: Path) -> set[Path]:
    """The folders in which a copy is being made, or was when its process was killed."""
    name = r"\.{stem}({copy})?{suffix}(\.erasures|\.backups)?\.\w+" + re.escape(files.PARTIAL)
    return {path for path in _named(database, name) if path.is_dir()}


def clear_leftovers(database: Path, before: int) -> None:
    """Delete what a copy that was killed before then has left, which may be the whole database."""
    for folder in drafts(database):
        if folder.stat().st_mtime < before:
            shutil.rmtree(folder)
    # A restore puts the write-ahead log aside even if the database itself was missing.
    for wal in set(_named(database, "{stem}{copy}{suffix}-wal")):
        copy = wal.with_name(wal.name.removesuffix("-wal"))
        if not copy.exists() and wal.stat().st_mtime < before:
            _delete(copy)


def _named(database: Path, pattern: str) -> Iterator[Path]:
    """The matching files beside the database, and beside the link to it if it has one."""
    for base in {database.parent.resolve() / database.name, database.resolve()}:
        stem, suffix = re.escape(base.stem), re.escape(base.suffix)
        name = pattern.format(stem=stem, copy=r"\.(format|replaced)-\d+", suffix=suffix)
        yield from (path for path in base.parent.glob("*") if re.fullmatch(name, path.name))


def _delete(copy: Path) -> None:
    for suffix in _PARTS:
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
