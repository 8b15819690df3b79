"""Checking that each live game's snapshot is where its log leads."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from bot.game import AnyGame, NewerRules
from bot.hosting.reading import readable
from bot.store import Entry, Status, StoreError
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import replay


async def check_logs(database: Path, games: Mapping[str, AnyGame]) -> dict[int, str | None]:
    """What is wrong with each live table, if anything, by its id. Writes nothing."""
    async with readable(database) as store:
        loader = GameLoader(store, games)
        async with store.transaction() as db:
            live = await db.tables.live_ids()
        return {table_id: await _fault(store, loader, table_id) for table_id in live}


async def _fault(store: Store, loader: GameLoader, table_id: int) -> str | None:
    label = f"Table {table_id}"
    try:
        # One transaction, so that a move made meanwhile is in both the snapshot and the log.
        async with store.transaction() as db:
            table = await db.tables.get(table_id)
            if table is None or table.status is not Status.PLAYING:
                return None
            label += f" ({table.game}, channel {table.channel_id})"
            entries = await db.log.entries(table_id)
        loaded = LoadedTable(table, loader.games[table.game], await loader.rules(table))
        problem = await asyncio.to_thread(_compare, loaded, entries)
    except NewerRules:
        problem = "it began under newer rules, so upgrade Backlot"
    except StoreError:
        raise
    except Exception as error:
        # Only the kind of error, because its text may quote the game's secrets.
        problem = f"it cannot be replayed ({type(error).__name__})"
    return problem and f"{label}: {problem}"


def _compare(loaded: LoadedTable, entries: Sequence[Entry]) -> str | None:
    states = loaded.rules.states
    *_, replayed = replay.states(loaded, replay.standing(entries))
    try:
        stored = states.validate_json(loaded.table.snapshot or "")
    except ValidationError:
        return "its snapshot is damaged, and the bot will rebuild it at the next move"
    if stored != states.validate_json(states.dump_json(replayed)):
        return "its snapshot differs from its log"
    return None
