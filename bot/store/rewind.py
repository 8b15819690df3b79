"""Making a backup fit to be the live database, and putting it in place."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from bot.store.faults import StoreError
from bot.store.files import beside, install, reading

_NUMBERED = ("tables", "keepsakes")  # their ids are in buttons
_ORIGIN = 1_735_689_600  # the start of 2025: counting from here keeps a `custom_id` short


def rewind(draft: Path, replacing: Path, now: int) -> None:
    """Void what was posted since the backup, and drop what the backup was still to do.

    Buttons posted since then carry epochs and ids that the backup has never seen, and the database
    that knew them may be lost. So all jump to the count of seconds, which grows faster than they
    do, or further if that database can be read and has gone further.
    """
    floor = max(now - _ORIGIN, _highest(draft), _highest(replacing)) + 1
    with closing(sqlite3.connect(draft)) as db, db:
        db.execute("UPDATE tables SET epoch = ? WHERE status IN ('lobby', 'playing')", (floor,))
        for name in _NUMBERED:
            db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, floor))
        # These have most likely been sent since, and Discord forgets a nonce within minutes.
        db.execute("DELETE FROM posts WHERE message_id IS NULL")
        # A channel that refused us may have been mended. A server that removed us is seen at start.
        db.execute("DELETE FROM stoppages WHERE cause != 'removed'")
        # Every clock starts again, and the downtime that is made up for is counted from now.
        db.execute("DELETE FROM timers")
        db.execute("INSERT OR REPLACE INTO pulse VALUES (1, ?)", (now,))


def settle(draft: Path) -> None:
    """Fold the write-ahead log into the file. Closing does so too, but is silent if it fails."""
    with closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def swap(draft: Path, database: Path) -> Path | None:
    """Put the draft in the database's place. Returns where the old one went, if there was one."""
    database = database.resolve()
    names = (database.with_stem(f"{database.stem}.replaced-{number}") for number in count(1))
    aside = next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))
    # A write-ahead log that stayed behind would be applied to the wrong file.
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (path := beside(database, suffix)).exists():
            path.rename(beside(aside, suffix))
    install(draft, database)
    return aside if aside.exists() else None


def _highest(path: Path) -> int:
    """The highest epoch or id in a database, or 0 if it cannot be read."""
    try:
        with reading(path) as db:
            (highest,) = db.execute(
                """SELECT max(number) FROM (
                    SELECT epoch AS number FROM tables
                    UNION ALL SELECT seq FROM sqlite_sequence WHERE name IN (?, ?)
                ) WHERE typeof(number) = 'integer' AND number < 1 << 32""",
                _NUMBERED,
            ).fetchone()
    except (sqlite3.Error, StoreError):
        return 0
    return int(highest or 0)
