"""Telling the time for which the bot was up from what the machine's clock shows.

The two part while the bot is down or cannot save, while its host sleeps, and when the clock is set.
Each such *gap* is stored, and a table's clock steps over it when it is next loaded.
"""

import asyncio
from collections.abc import Callable
from contextvars import copy_context

from bot.clock import Clock
from bot.store.database import Store, Transaction
from bot.store.timers import Gap, Timers
from bot.tables.clocks.storage import Moment, record_uptime

_SLACK = 20  # seconds by which a clock may drift, or a sleep overrun, on a host that is awake


class Uptime:
    def __init__(self, store: Store, clock: Clock, on_gap: Callable[[], None]) -> None:
        self._store = store
        self._clock = clock
        self._on_gap = on_gap
        self.is_up = False  # people can reach the bot
        self._last: tuple[float, float] | None = None  # both clocks, if it has been up since
        self._last_gap = 0
        self._alarms: list[float] = []  # when each sleep should end, by the steady clock
        self._ahead = 0.0  # of the event loop's time, by what sleeps have shown
        self._lock = asyncio.Lock()
        self._context = copy_context()

    def begin(self) -> None:
        self.is_up = True
        # A simulated Discord moves the loop's time only for code in the bot's own context.
        self._context = copy_context()

    def end(self) -> None:
        self.is_up, self._last = False, None

    async def now(self) -> Moment:
        """Any gap since the last reading is stored first."""
        async with self._lock:
            wall, steady = self._clock.now().timestamp(), self._steady()
            began = self._gap_began(wall, steady) if self._last else None
            if self._last is None or began is not None:
                await self._store_gap(began, int(wall))
            self._last = (wall, steady) if self.is_up else None
            self._alarms = [alarm for alarm in self._alarms if alarm + _SLACK >= steady]
            return Moment(int(wall), self._last_gap)

    async def record(self, db: Transaction) -> None:
        """Store the last reading, so that a crash is a gap from there and no earlier."""
        if self._last:
            await record_uptime(db, int(self._last[0]))

    def interrupt(self) -> None:
        """The next reading ends a gap, which began at the last that was stored."""
        self._last = None

    async def sleep(self, seconds: float) -> None:
        self._alarms.append(alarm := self._steady() + seconds)
        try:
            await self._clock.sleep(seconds)
        except asyncio.CancelledError:
            self._alarms = [other for other in self._alarms if other != alarm]
            raise
        # A clock that has been injected may keep a pace of its own.
        self._ahead += max(0, alarm - self._steady())
        if self._steady() <= alarm + _SLACK:
            self._alarms = [other for other in self._alarms if other != alarm]

    def _steady(self) -> float:
        return self._context.run(asyncio.get_running_loop().time) + self._ahead

    def _gap_began(self, wall: float, steady: float) -> int | None:
        assert self._last
        last_wall, last_steady = self._last
        # On some systems the steady clock goes on while the host sleeps, but a sleep then overruns.
        if any(alarm + _SLACK < steady for alarm in self._alarms):
            return int(last_wall)
        expected = last_wall + steady - last_steady
        return int(expected) if abs(wall - expected) > _SLACK else None

    async def _store_gap(self, began: int | None, now: int) -> None:
        async with self._store.transaction() as db:
            timers = db.queries(Timers)
            began = await timers.last_up() if began is None else began
            if began is not None and began != now:
                await timers.add_gap(Gap(began, now))
            await timers.record_uptime(now)
            last_gap = await timers.last_gap_id()
        self._last_gap = last_gap
        self._on_gap()
