"""Sleeping until the earliest timer. There is no polling, and no task while nothing is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import Clock, seconds
from bot.store import StoreError
from bot.store.database import Store, Transaction
from bot.tables.clocks.timing import HOUR, MINUTE

log = logging.getLogger(__name__)

_RETRY = 5 * MINUTE


class Scheduler:
    def __init__(
        self, store: Store, clock: Clock, run_timers: Callable[[int], Awaitable[None]]
    ) -> None:
        self._store = store
        self._clock = clock
        self._run_timers = run_timers
        self.running = False
        self._was_down = False
        self._outdated: set[int] = set()  # tables whose prompts show a deadline that has moved
        self._task: asyncio.Task[None] | None = None
        self._sleeping_until: int | None = None

    async def start(self) -> None:
        """Timers do not run while the bot is down, so first they are put back by that long."""
        if self.running:
            return
        self.running = self._was_down = True
        with suppress(StoreError):  # the task tries again
            await self._make_up_for_downtime()
        self.wake_by(seconds(self._clock))

    async def stop(self) -> None:
        if not self.running:
            return
        self.running = False
        if task := self._task:
            self._task = None
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
        if not self._was_down:
            with suppress(StoreError):  # an older record only gives the players more time
                async with self._store.transaction() as db:
                    await db.timers.record_uptime(seconds(self._clock))

    async def record_uptime(self, db: Transaction) -> None:
        """Record that the bot is up, unless that would hide downtime not yet made up for."""
        if self.running and not self._was_down:
            await db.timers.record_uptime(seconds(self._clock))

    def hold(self) -> None:
        """Nobody can move while nothing can be saved, so that too is downtime."""
        self._was_down = True
        self.wake_by(seconds(self._clock) + _RETRY)

    def wake_by(self, due: int) -> None:
        """A timer has been set. A task that is not asleep will find it by itself."""
        if self._task and self._sleeping_until is not None and due < self._sleeping_until:
            self._task.cancel()
            self._task = None
        if self.running and self._task is None:
            self._sleeping_until = None
            self._task = asyncio.create_task(self._run())

    async def run_due(self) -> None:
        now = seconds(self._clock)
        async with self._store.transaction() as db:
            due = await db.timers.tables_due(now)
        for table_id in dict.fromkeys([*due, *self._outdated]):
            await self._run_timers(table_id)
            self._outdated.discard(table_id)

    async def _make_up_for_downtime(self) -> None:
        async with self._store.transaction() as db:
            if await db.timers.make_up_for_downtime(seconds(self._clock)) > HOUR:
                self._outdated = set(await db.timers.tables_with_deadlines())
        self._was_down = False

    async def _run(self) -> None:
        while True:
            try:
                if self._was_down:
                    await self._make_up_for_downtime()
                await self.run_due()
                async with self._store.transaction() as db:
                    earliest = await db.timers.earliest()
            except StoreError as error:
                log.error("Timers are held: %s", error)
                self._was_down, earliest = True, seconds(self._clock) + _RETRY
            if earliest is None:
                self._task = None
                return
            self._sleeping_until = earliest
            await self._clock.sleep(max(0, earliest - self._clock.now().timestamp()))
            self._sleeping_until = None
