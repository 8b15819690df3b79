"""Checking that each live game's snapshot is where its log leads."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import ValidationError

from bot.game import AnyGame
from bot.store import Entry, Status, Store, StoreError, files
from bot.tables import history
from bot.tables.shelf import Session, Shelf


async def audit(database: Path, games: Mapping[str, AnyGame]) -> dict[int, str | None]:
    """Each live table, and what is wrong with it, if anything. Writes nothing."""
    shelf = Shelf(games)
    async with _readable(database) as store:
        async with store.transaction() as db:
            live = await db.upkeep.live()
        return {table_id: await _fault(store, shelf, table_id) for table_id in live}


@asynccontextmanager
async def _readable(database: Path) -> AsyncIterator[Store]:
    """An older bot may be running on an older format, so it is a copy that is migrated."""
    if files.format_of(database) == files.FORMAT:
        async with Store(database, "read") as store:
            yield store
        return
    with files.workshop(database) as draft:
        files.copy(database, draft)
        async with Store(draft, "scratch") as store:
            yield store


async def _fault(store: Store, shelf: Shelf, table_id: int) -> str | None:
    label = f"Table {table_id}"
    try:
        # One transaction, so that a move made meanwhile is in both the snapshot and the log.
        async with store.transaction() as db:
            table = await db.tables.get(table_id)
            if table is None or table.status is not Status.PLAYING:
                return None
            label += f" ({table.game}, channel {table.channel_id})"
            entries = await db.log.entries(table_id)
            rules = await shelf.rules(db, table)
        problem = await _compare(Session(table, shelf.games[table.game], rules, None), entries)
    except StoreError:
        raise
    except Exception as error:
        # Only the kind of error, because its text may quote the game's secrets.
        problem = f"it cannot be replayed ({type(error).__name__})"
    return problem and f"{label}: {problem}"


async def _compare(session: Session, entries: Sequence[Entry]) -> str | None:
    states, replayed = session.rules.states, await history.rebuild(session, entries)
    try:
        stored = states.validate_json(session.table.snapshot or "")
    except ValidationError:
        return "its snapshot is damaged, and the bot will rebuild it at the next move"
    if stored != states.validate_json(states.dump_json(replayed)):
        return "its snapshot differs from its log"
    return None
