"""Going on with the automatic moves that a change left unmade, such as a whole play-out.

Each slice is thought about with no lock held, and is then saved as a change of its own. So anything
else may happen to the table in between, and a kill loses only a thought.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot import faults
from bot.clock import MINUTE, Clock, seconds
from bot.keyed_worker import KeyedWorker
from bot.store import StoreError
from bot.store.database import Store
from bot.tables import automatic_moves, pausing
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.thinking.move_slices import Slice
from bot.thinking.pool import ThinkingPool
from bot.workers import WorkerDied

log = logging.getLogger(__name__)

_STAYS_WATCHING = 10  # seconds after their move, in which a player needs no call to the next
_RETRIES = 5  # a minute apart, of a thought whose process dies


class _Tables(Protocol):
    """What is needed of `TableService`."""

    def change(
        self, table_id: int, *, asked: bool, seen: LoadedTable
    ) -> AbstractAsyncContextManager[Change]: ...

    async def pausing_on_fault(
        self, table_id: int, work: Callable[[int], Awaitable[None]]
    ) -> None: ...


class _Watcher(NamedTuple):
    user_id: int
    until: int


class BackgroundMoves:
    """Nothing moves before `start`, so a command that only edits the database leaves it be."""

    def __init__(
        self, store: Store, loader: GameLoader, clock: Clock, pool: ThinkingPool, tables: _Tables
    ) -> None:
        self._store = store
        self._loader = loader
        self._clock = clock
        self._pool = pool
        self._tables = tables
        self._worker = KeyedWorker(self._run, clock)
        self._started = False
        self._watchers: dict[int, _Watcher] = {}
        # Loading and saving are the bot's own work, so only one table at a time may do them.
        self._in_bot = asyncio.Lock()

    async def start(self) -> None:
        self._started = True
        async with self._store.transaction() as db:
            for table_id in await db.tables.thinking_ids():
                self._worker.wake(table_id)

    async def close(self) -> None:
        await self._worker.close()

    def follow(self, change: Change) -> None:
        """Go on from a change that has been saved, if it left its table thinking."""
        table = change.table
        if not (table.thinking and self._started):
            self._watchers.pop(table.id, None)
            return
        if change.user_id and change.is_watched:
            self._watchers[table.id] = _Watcher(change.user_id, change.now + _STAYS_WATCHING)
        self._worker.wake(table.id)

    async def _run(self, table_id: int) -> int | None:
        try:
            await self._tables.pausing_on_fault(table_id, self._play_slice)
        except StoreError as error:
            log.error("Table %d: its automatic moves are held: %s", table_id, error)
            return MINUTE
        return None

    async def _play_slice(self, table_id: int) -> None:
        async with self._in_bot:
            async with self._store.transaction() as db:
                table = await db.tables.get(table_id)
            if not (table and table.thinking):
                return
            seen = await self._loader.load(table)
        found = await self._think(seen)
        asked = bool(seen.people())
        async with self._in_bot, self._tables.change(table_id, asked=asked, seen=seen) as change:
            if change.before.table != seen.table:  # the thought is out of date
                return
            watcher = self._watchers.get(table_id)
            if watcher and seconds(self._clock) <= watcher.until:
                change.watcher_id = watcher.user_id
            if isinstance(found, Exception):
                pausing.pause_for_fault(change, found)
            else:
                await automatic_moves.make(change, found)
                change.table = replace(change.table, thinking=not found.is_last)

    async def _think(self, seen: LoadedTable) -> Slice | Exception:
        """The table's next moves, or the fault for which it should be paused."""
        retries = _RETRIES
        while True:
            try:
                return await automatic_moves.think(self._pool, seen)
            except WorkerDied as error:  # memory may be short, or this very thought may kill it
                if not retries:
                    return error
                retries -= 1
                faults.report(error, seen.table.id)
                await self._clock.sleep(MINUTE)
            except Exception as error:
                return error
