"""Going back to a backup. All the work is done on a copy, which takes over only at the end."""

from dataclasses import dataclass
from pathlib import Path

from bot.clock import Clock, seconds
from bot.registry import GAMES
from bot.store import StoreError, files
from bot.store.database import Store
from bot.store.errors import explained
from bot.store.lock import locked
from bot.tables import pausing
from bot.tables.change import Change
from bot.tables.loader import GameLoader
from bot.tables.service import TableService

NOTICE = (
    "💾 The bot's host has restored a backup, so this game is back where it stood then. "
    "Any later moves are lost, older buttons no longer work, and everyone has a full clock."
)


@dataclass(frozen=True, slots=True)
class Restored:
    told: int
    broken: list[int]  # tables that could not be opened, and so were not told
    replaced: Path | None  # where the old database is kept


async def restore(backup: Path, database: Path, clock: Clock) -> Restored:
    _check_paths(backup, database)
    with (
        locked(database),
        explained(f"cannot restore {database}"),
        files.temporary_beside(files.beside(database, "")) as draft,
    ):
        files.copy(backup, draft)
        highest = await _highest_number(database)
        async with Store(draft, "scratch") as store:
            async with store.transaction() as db:
                await db.restoring.void_buttons(seconds(clock), highest)
                await db.restoring.drop_pending_work()
                # Every clock starts again, so downtime is counted from now.
                await db.timers.record_uptime(seconds(clock))
            told, broken = await _tell_tables(store, clock)
        files.fold_wal(draft)
        return Restored(told, broken, files.swap(draft, database))


async def _highest_number(database: Path) -> int:
    """The highest epoch or id in the database that is replaced, or 0 if it cannot be read."""
    try:
        with explained("cannot read the replaced database"):
            async with Store(database, "salvage") as store, store.transaction() as db:
                return await db.restoring.highest_number()
    except StoreError:
        return 0


def _check_paths(backup: Path, database: Path) -> None:
    if files.same_file(backup, database):
        raise StoreError(f"{backup} is the live database itself, so name a backup")
    if database.is_dir():
        raise StoreError(f"cannot restore {database}: it is a folder, so check BACKLOT_DB")
    if backup.is_file() and backup.stat().st_size and not files.is_sqlite(backup):
        raise StoreError(f"{backup} is not a Backlot backup. If it is compressed, unpack it first")


async def _tell_tables(store: Store, clock: Clock) -> tuple[int, list[int]]:
    """With no outbox, what is queued waits for the bot's next start."""
    tables = TableService(store, GameLoader(store, GAMES), clock)
    async with store.transaction() as db:
        live = await db.tables.live_ids()
    broken = await tables.change_each(live, _tell)
    return len(live) - len(broken), broken


def _tell(change: Change) -> None:
    change.announcements.repost_prompts()
    change.note(NOTICE)
    pausing.show_again(change)
