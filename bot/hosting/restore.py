"""Going back to a backup. All the work is done on a copy, which takes over only at the end."""

from dataclasses import dataclass
from pathlib import Path

from bot.clock import Clock, seconds
from bot.commands import notices
from bot.registry import GAMES
from bot.store import Store, StoreError, files, rewind
from bot.store.faults import explained
from bot.store.lock import locked
from bot.tables.change import Change
from bot.tables.service import TableService
from bot.tables.shelf import Shelf

NOTICE = (
    "💾 The bot's host has restored a backup, so this game is back where it stood then. "
    "Any later moves are lost, older buttons no longer work, and everyone has a full clock."
)


@dataclass(frozen=True, slots=True)
class Restored:
    told: int
    broken: list[int]  # tables that could not be opened, and so were not told
    aside: Path | None  # where the replaced database is


class _Unsent:
    """Leaves what is queued for the bot's next start."""

    def wake(self, table_id: int) -> None:
        pass

    wake_later = wake


async def restore(backup: Path, database: Path, clock: Clock) -> Restored:
    _check_paths(backup, database)
    with (
        locked(database),
        explained(f"cannot restore {database}"),
        files.workshop(files.beside(database, "")) as draft,
    ):
        files.copy(backup, draft)
        async with Store(draft, "scratch") as store:
            rewind.rewind(draft, database, seconds(clock))
            told, broken = await _tell_tables(store, clock)
        rewind.settle(draft)
        return Restored(told, broken, rewind.swap(draft, database))


def _check_paths(backup: Path, database: Path) -> None:
    if files.same_file(backup, database):
        raise StoreError(f"{backup} is the live database itself, so name a backup")
    if database.is_dir():
        raise StoreError(f"cannot restore {database}: it is a folder, so check BACKLOT_DB")
    if backup.is_file() and backup.stat().st_size and not files.is_sqlite(backup):
        raise StoreError(f"{backup} is not a Backlot backup. If it is compressed, unpack it first")


async def _tell_tables(store: Store, clock: Clock) -> tuple[int, list[int]]:
    shelf = Shelf(GAMES)
    tables = TableService(store, shelf, _Unsent(), clock, notices.calls, notices.parting)
    async with store.transaction() as db:
        live = await db.upkeep.live()
    broken = await tables.change_each(live, _tell)
    return len(live) - len(broken), broken


async def _tell(change: Change) -> None:
    await change.retire_prompts()
    await change.note(NOTICE)
    change.start_afresh()
