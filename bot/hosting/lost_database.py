"""Noticing that a database has been lost, so that the bot never starts afresh in silence."""

import asyncio
import logging
import shlex
from collections.abc import Sequence
from pathlib import Path

from bot.hosting import copies, known_backups
from bot.hosting.failure import Failure
from bot.hosting.known_backups import KnownBackup
from bot.privacy import list_files
from bot.settings import Settings
from bot.store import StoreError, files, swapping
from bot.store.database import Store
from bot.store.errors import explained
from bot.store.summary import has_begun

log = logging.getLogger(__name__)

_LOOK_EVERY = 10  # seconds


def check_before_start(settings: Settings) -> None:
    """Tidy up and `check`, for a caller that holds the database's lock and is about to open it."""
    with explained(f"cannot use the database {settings.backlot_db}"):
        swapping.tidy_up(settings.backlot_db)
    check(settings)


def check(settings: Settings) -> None:
    """Refuse a database that is missing or empty, if there are signs of an earlier one."""
    database = settings.backlot_db
    # SQLite is not asked about an empty file, because it would delete the write-ahead log.
    if not database.exists() or not database.stat().st_size or not files.format_of(database):
        state = "is empty" if database.exists() else "is missing"
        backups, traces = known_backups.find(settings), _traces(settings)
    elif not has_begun(database):  # it may have been made in the place of one that was lost
        state, traces = "has never held a game", []
        backups = _with_games(known_backups.find(settings))
    else:
        return
    if readable := _with_games(backups) or [backup for backup in backups if backup.summary]:
        newest = shlex.quote(str(readable[0].path))
        sign, remedy = "it has backups", f"go back to the newest with `backlot restore {newest}`"
    elif traces := [*(backup.path for backup in backups), *traces]:
        sign = f"{traces[0]} shows that there was one before"
        remedy = "bring a backup here and run `backlot restore FILE`"
    else:
        return
    raise Failure(
        f"the database {database} {state}, but {sign}. Check BACKLOT_DB and that its disk is "
        f"mounted, or {remedy}. To begin again with no games, run `backlot afresh`"
    )


async def rescue_once_deleted(store: Store) -> None:
    """Wait until the open database's file is deleted, then save its data beside it and close it.

    SQLite would go on writing to the deleted file, and every move would be lost when the bot stops.
    """
    while True:
        try:
            if not await asyncio.to_thread(store.path.exists):
                return await store.close_into(swapping.free_name(store.path))
        except (StoreError, OSError) as error:
            log.error("The database's file has gone, so do not stop the bot: %s", error)
        await asyncio.sleep(_LOOK_EVERY)


def _with_games(backups: Sequence[KnownBackup]) -> list[KnownBackup]:
    return [backup for backup in backups if backup.summary and backup.summary.games]


def _traces(settings: Settings) -> list[Path]:
    """The files that only a database in use leaves behind."""
    database = settings.backlot_db
    paths = [
        *(files.beside(database, suffix) for suffix in ("-wal", ".alive", ".backups")),
        *list_files.places(database, settings.backup_folder),
        *copies.drafts(database),
    ]
    return [path for path in paths if path.exists()]
