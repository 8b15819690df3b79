"""Sleeping until the earliest timer. There is no polling, and no task while nothing is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import MINUTE, Clock, seconds
from bot.store import StoreError
from bot.store.database import Store
from bot.tables.clocks import storage
from bot.tables.clocks.timing import RETRY
from bot.tables.clocks.uptime import Uptime

log = logging.getLogger(__name__)


class Scheduler:
    """Time runs only between `start` and `stop`."""

    def __init__(
        self, store: Store, clock: Clock, run_timers: Callable[[int], Awaitable[None]]
    ) -> None:
        self._store = store
        self._clock = clock
        self._run_timers = run_timers
        self.uptime = Uptime(store, clock, self._wake)
        self._task: asyncio.Task[None] | None = None
        self._sleeping_until: int | None = None
        self._switching = asyncio.Lock()  # or a slow stop would undo the start that follows it
        store.on_failure(self._hold)

    @property
    def running(self) -> bool:
        return self.uptime.is_up

    async def start(self) -> None:
        async with self._switching:
            self.uptime.begin()
            with suppress(StoreError):  # the task tries again
                await self.uptime.now()

    async def stop(self) -> None:
        async with self._switching:
            if not self.running:
                return
            await self._record_uptime()
            self.uptime.end()
            if task := self._task:
                self._task = self._sleeping_until = None
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)

    async def keep_recording_uptime(self) -> None:
        """Without this a crash, or a host's sleep, also gives back the quiet spell before it."""
        while True:
            await self.uptime.sleep(MINUTE)
            if self.running:
                await self._record_uptime()

    def wake_by(self, due: int) -> None:
        """A timer has been set."""
        if self._sleeping_until is None or due < self._sleeping_until:
            self._wake()

    def _wake(self) -> None:
        """Look at the timers afresh. A task that is not asleep will do so by itself."""
        if self._task and self._sleeping_until is not None:
            self._task.cancel()
            self._task = None
        if self.running and self._task is None:
            self._sleeping_until = None
            self._task = asyncio.create_task(self._run())

    async def run_due(self) -> None:
        now, _ = await self.uptime.now()
        async with self._store.transaction() as db:
            due = await storage.tables_due(db, now)
        for table_id in due:
            await self._run_timers(table_id)

    def _hold(self) -> None:
        """Nobody can move while nothing can be saved, so that too is a gap."""
        self.uptime.interrupt()
        self.wake_by(seconds(self._clock) + RETRY)

    async def _record_uptime(self) -> None:
        with suppress(StoreError):  # an older record only gives the players more time
            await self.uptime.now()
            async with self._store.transaction() as db:
                await self.uptime.record(db)

    async def _run(self) -> None:
        while True:
            try:
                await self.run_due()
                async with self._store.transaction() as db:
                    earliest = await storage.earliest(db)
            except StoreError as error:
                log.error("Timers are held: %s", error)
                earliest = seconds(self._clock) + RETRY
            if earliest is None:
                self._task = None
                return
            self._sleeping_until = earliest
            await self.uptime.sleep(max(0, earliest - self._clock.now().timestamp()))
            self._sleeping_until = None
