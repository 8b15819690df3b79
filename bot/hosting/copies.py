"""The copies that an upgrade and a restore leave beside the database, and their expiry."""

import logging
import re
from pathlib import Path

from bot.store import files
from bot.store.lock import is_locked

log = logging.getLogger(__name__)

_PARTS = ("-wal", "-shm", "-journal", "")  # the copy itself is last, so a part is never orphaned


def made(database: Path) -> dict[Path, int]:
    """Each `format-N` and `replaced-N` copy, and when it was made. A renamed one is the host's."""
    found = {}
    for base in {database.parent.resolve() / database.name, database.resolve()}:
        name = rf"{re.escape(base.stem)}\.(format|replaced)-\d+{re.escape(base.suffix)}"
        for path in base.parent.iterdir():
            is_copy = re.fullmatch(name, path.name) and path.is_file()
            if is_copy and not files.same_file(path, database):
                found[path] = int(path.stat().st_mtime)
    return dict(sorted(found.items()))


def expire(database: Path, before: int) -> None:
    """Delete those made before that time. A damaged database needs them, and raises instead."""
    old = [path for path, when in made(database).items() if when < before and not is_locked(path)]
    if old:
        files.check(database)
    for path in old:
        for suffix in _PARTS:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        log.info("Deleted the expired copy %s", path)
