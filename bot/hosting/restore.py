"""Going back to a backup. All the work is done on a copy, which takes over only at the end."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bot.app import random_seed
from bot.clock import Clock, seconds
from bot.handlers.services import Services
from bot.registry import GAMES
from bot.store import StoreError, erasures, files
from bot.store.database import Store, Transaction
from bot.store.erasures import ErasureList
from bot.store.errors import explained
from bot.store.lock import locked
from bot.tables import pausing
from bot.tables.change import Change

T = TypeVar("T")

NOTICE = (
    "💾 The bot's host has restored a backup, so this game is back where it stood then. "
    "Any later moves are lost, older buttons no longer work, and everyone has a full clock."
)


@dataclass(frozen=True, slots=True)
class Restored:
    told: int
    broken: list[int]  # tables that could not be opened, and so were not told
    replaced: Path | None  # where the old database is kept
    erased: int | None  # people who were erased again, or None if no erasure is listed
    backed_up_at: int  # the last moment at which the backup's bot is known to have been up
    predates_list: bool  # its release listed no erasures


async def restore(
    backup: Path, database: Path, clock: Clock, backup_folder: Path | None = None
) -> Restored:
    _check_paths(backup, database)
    with (
        locked(database),
        explained(f"cannot restore {database}"),
        files.temporary_beside(files.beside(database, "")) as draft,
    ):
        files.copy(backup, draft)
        predates_list = files.format_of(draft) < erasures.FIRST_FORMAT
        highest = await _salvage(database, lambda db: db.restoring.highest_number()) or 0
        known = await _known_erasures(database, backup_folder, backup.parent)
        async with Store(draft, "scratch") as store:
            async with store.transaction() as db:
                backed_up_at = await db.restoring.last_up()
                await db.restoring.void_buttons(seconds(clock), highest)
                await db.restoring.drop_pending_work()
                # Every clock starts again, so downtime is counted from now.
                await db.timers.record_uptime(seconds(clock))
                live = await db.tables.live_ids()
            # With no outbox, what is queued waits for the bot's next start.
            services = Services(store, GAMES, clock, random_seed, None)
            broken = await services.tables.change_each(live, _tell)
            erased = await services.erasure.erase_again(known, backed_up_at)
        files.fold_wal(draft)
        replaced = files.swap(draft, database)
    told = len(live) - len(broken)
    return Restored(told, broken, replaced, erased if known else None, backed_up_at, predates_list)


async def _salvage(database: Path, read: Callable[[Transaction], Awaitable[T]]) -> T | None:
    """Something from the database that is replaced, or None if it cannot be read."""
    try:
        with explained("cannot read the replaced database"):
            async with Store(database, "salvage") as store, store.transaction() as db:
                return await read(db)
    except StoreError:
        return None


async def _known_erasures(database: Path, *folders: Path | None) -> ErasureList:
    """From every list that survives. An empty one may be a new machine's, so it proves nothing."""
    lists = map(erasures.read_file, erasures.list_files(database, *folders))
    own = await _salvage(database, lambda db: db.erasures.all())
    return erasures.merged([*lists, own or {}])


def _check_paths(backup: Path, database: Path) -> None:
    if files.same_file(backup, database):
        raise StoreError(f"{backup} is the live database itself, so name a backup")
    if database.is_dir():
        raise StoreError(f"cannot restore {database}: it is a folder, so check BACKLOT_DB")
    if backup.is_file() and backup.stat().st_size and not files.is_sqlite(backup):
        raise StoreError(f"{backup} is not a Backlot backup. If it is compressed, unpack it first")


def _tell(change: Change) -> None:
    change.announcements.repost_prompts()
    change.note(NOTICE)
    pausing.show_again(change)
