"""Going back to a backup. All the work is done on a copy, which takes over only at the end."""

import logging
from dataclasses import dataclass
from pathlib import Path

from bot.clock import Clock, seconds
from bot.commands import notices
from bot.registry import GAMES
from bot.store import Store, StoreError, files, rewind
from bot.store.faults import explained
from bot.store.lock import locked
from bot.tables.service import TableService
from bot.tables.shelf import Shelf

log = logging.getLogger(__name__)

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
    if files.same_file(backup, database):
        raise StoreError(f"{backup} is the live database itself, so name a backup")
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


async def _tell_tables(store: Store, clock: Clock) -> tuple[int, list[int]]:
    shelf = Shelf(GAMES)
    tables = TableService(store, shelf, _Unsent(), clock, notices.calls, notices.parting)
    async with store.transaction() as db:
        live = await db.upkeep.live()
    broken = []
    for table_id in live:
        try:
            async with tables.changing(table_id) as change:
                await change.retire_prompts()
                await change.note(NOTICE)
                change.start_afresh()
        except StoreError:
            raise
        except Exception:
            # One bad game must not keep all the others from coming back.
            log.exception("Table %d: it could not be told of the restore", table_id)
            broken.append(table_id)
    return len(live) - len(broken), broken
