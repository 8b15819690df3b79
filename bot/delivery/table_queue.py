"""Giving tables their turns at delivery, a few at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Flag, auto

from bot import faults
from bot.clock import Clock
from bot.delivery.errors import is_transient
from bot.keyed_worker import cancel
from bot.store import StoreError

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300  # seconds between tries
AT_ONCE = 32  # tables that people are waiting on
BACKLOG_AT_ONCE = 4  # and others, which so keep a share however busy the bot is
_LONGEST_TURN = 10  # seconds for which one slow table may keep a place from the rest


class Need(Flag):
    NONE = 0
    URGENT = auto()  # a person is waiting
    EVEN_IF_BLOCKED = auto()  # try a channel that has refused us


class TableQueue:
    """Runs a job for each table that is added, and again later if it fails for a passing cause.

    A table that waits is only an id, so however long the queue is, few pictures are in memory.
    """

    def __init__(self, job: Callable[[int, Need], Awaitable[None]], clock: Clock) -> None:
        self._job = job
        self._clock = clock
        self._urgent, self._backlog = _Line(AT_ONCE), _Line(BACKLOG_AT_ONCE)
        self._needs: dict[int, Need] = {}  # of every table that has a turn to come
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._pauses: dict[int, int] = {}  # the last, of each table that is failing
        self._closed = False

    def add(self, table_id: int, need: Need) -> None:
        self._needs[table_id] = need | self._needs.get(table_id, Need.NONE)
        if table_id not in self._tasks:
            self._line_up(table_id)

    async def close(self) -> None:
        self._closed = True
        await cancel(*self._tasks.values())

    def _line_up(self, table_id: int) -> None:
        line = self._backlog
        if Need.URGENT in self._needs[table_id]:
            self._backlog.waiting.pop(table_id, None)
            line = self._urgent
        line.waiting[table_id] = None
        self._fill(line)

    def _fill(self, line: "_Line") -> None:
        while line.waiting and len(line.served) < line.places and not self._closed:
            table_id = next(iter(line.waiting))
            del line.waiting[table_id]
            line.served.add(table_id)
            self._tasks[table_id] = asyncio.create_task(self._take_turn(table_id, line))

    def _give_up_place(self, table_id: int, line: "_Line") -> None:
        line.served.discard(table_id)
        self._fill(line)

    async def _take_turn(self, table_id: int, line: "_Line") -> None:
        need, loop = self._needs.pop(table_id), asyncio.get_running_loop()
        overdue = loop.call_later(_LONGEST_TURN, self._give_up_place, table_id, line)
        try:
            pause = await self._try(table_id, need)
        finally:
            overdue.cancel()
            self._give_up_place(table_id, line)
        if pause:
            await self._clock.sleep(pause)
            self._pauses[table_id] = pause
            self.add(table_id, need | Need.EVEN_IF_BLOCKED)
        del self._tasks[table_id]
        if table_id in self._needs:
            self._line_up(table_id)

    async def _try(self, table_id: int, need: Need) -> int | None:
        """Run a table's job, and return the seconds to wait if it must be tried again."""
        pause = min(2 * self._pauses.pop(table_id, 0), LONGEST_PAUSE) or 1
        try:
            await self._job(table_id, need)
        except Exception as error:
            if is_transient(error) or isinstance(error, StoreError):
                why = f"{type(error).__name__}: {error}"  # its repr may show the token
                log.warning("Table %d: trying again in %d s: %s", table_id, pause, why)
                return pause
            faults.report(error, table_id)
        return None


class _Line:
    def __init__(self, places: int) -> None:
        self.places = places
        self.waiting: dict[int, None] = {}  # in order
        self.served: set[int] = set()
