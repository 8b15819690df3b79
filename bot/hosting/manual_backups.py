"""The backups that a host makes with `backlot backup`."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from bot.hosting import backup_register, lost_database
from bot.hosting.failure import Failure
from bot.settings import Settings
from bot.store import files
from bot.store.summary import summary_if_readable, summary_of

log = logging.getLogger(__name__)

_LONGEST_BACKUP = 3600  # seconds for which a draft that is still wanted may go unwritten


def make(settings: Settings, target: Path) -> None:
    """Copy the database. A nightly job that reuses one name never destroys the last good copy."""
    database = settings.backlot_db
    lost_database.check(settings)
    live, earlier = summary_of(database), summary_if_readable(target)
    if earlier and earlier.games:
        if not earlier.is_copy_of(live):
            raise Failure(f"{target} is a backup of another database, so choose another name")
        if live.has_lost_data_of(earlier):
            raise Failure(f"{target} holds data that {database} has lost, so choose another name")
    _clear_leftovers(target)
    files.back_up(database, target)
    try:
        backup_register.add(database, target)
    except OSError as error:  # the database's disk may be full, which is no reason to fail
        log.warning("The backup is made, but its place could not be recorded: %s", error)


def _clear_leftovers(target: Path) -> None:
    """A backup that was killed leaves a hidden copy beside its target, which no daily pass sees."""
    for folder in target.parent.glob(f".*{target.suffix}.*{files.PARTIAL}"):
        draft = folder / folder.stem.rpartition(".")[0].removeprefix(".")
        with suppress(OSError):  # a folder without that draft is another program's
            if files.is_sqlite(draft) and draft.stat().st_mtime < time.time() - _LONGEST_BACKUP:
                shutil.rmtree(folder)
