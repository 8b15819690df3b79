"""Every copy of the database that can be seen from here, whoever made it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bot.hosting import backup_register, copies
from bot.hosting.backups import Backups, is_kept
from bot.settings import Settings
from bot.store import files
from bot.store.summary import Summary, summary_if_readable, summary_of


@dataclass(frozen=True, slots=True)
class KnownBackup:
    path: Path
    summary: Summary | None  # None if the file is damaged, or from a newer Backlot


def find(settings: Settings) -> list[KnownBackup]:
    """Automatic backups, the host's own, and the copies of upgrades and restores, newest first."""
    database = settings.backlot_db
    undated = (*backup_register.paths(database), *copies.made(database))
    times = {path: path.stat().st_mtime for path in undated}
    times |= {path: when.timestamp() for when, path in Backups.of(settings).made().items()}
    return [
        KnownBackup(path, summary_if_readable(path))
        for path in sorted(times, key=times.__getitem__, reverse=True)
        if not files.same_file(path, database)
    ]


def never_rotated(settings: Settings, now: datetime) -> Iterator[tuple[Path, str]]:
    """Yield each automatic backup that only the host can delete, with the reason."""
    live = summary_of(settings.backlot_db)
    for when, path in sorted(Backups.of(settings).made().items()):
        if (summary := summary_if_readable(path)) is None:
            yield path, "this version cannot read it"
        elif not summary.is_copy_of(live):
            yield path, "it is of another database"
        elif is_kept(path):
            yield path, "the next one had lost data"
        elif when > now:
            yield path, "it is dated in the future"
        elif not settings.backlot_keep_backups:
            yield path, "automatic backups are turned off"
