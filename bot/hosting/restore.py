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
    erased: int | None  # people who were erased again, or None if no list of them was found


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
        highest = await _salvage(database, lambda db: db.restoring.highest_number()) or 0
        lists = await _erasure_lists(database, backup_folder, backup.parent)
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
            erased = await services.erasure.erase_again(erasures.merged(lists), backed_up_at)
        files.fold_wal(draft)
        replaced = files.swap(draft, database)
        return Restored(len(live) - len(broken), broken, replaced, erased if lists else None)


async def _salvage(database: Path, read: Callable[[Transaction], Awaitable[T]]) -> T | None:
    """Something from the database that is replaced, or None if it cannot be read."""
    try:
        with explained("cannot read the replaced database"):
            async with Store(database, "salvage") as store, store.transaction() as db:
                return await read(db)
    except StoreError:
        return None


async def _erasure_lists(database: Path, *folders: Path | None) -> list[ErasureList]:
    """Those that survive. A database with an empty one may be new, so that proves nothing."""
    paths = erasures.list_files(database, *folders)
    lists = [erasures.read_file(path) for path in paths if path.exists()]
    own = await _salvage(database, lambda db: db.erasures.all())
    return [*lists, own] if own else lists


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
