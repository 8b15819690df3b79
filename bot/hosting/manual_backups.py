"""The backups that a host makes with `backlot backup`."""

import logging
from pathlib import Path

from bot.hosting import backup_register, lost_database
from bot.hosting.failure import Failure
from bot.settings import Settings
from bot.store import files
from bot.store.summary import summary_if_readable, summary_of

log = logging.getLogger(__name__)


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
    files.back_up(database, target)
    try:
        backup_register.add(database, target)
    except OSError as error:  # the database's disk may be full, which is no reason to fail
        log.warning("The backup is made, but its place could not be recorded: %s", error)
