"""How many handlers run at once, and how many may wait their turn."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar

from bot.thinking.pool import before_queueing
from engine.core import Refused
from engine.core.phrases import phrase

AT_ONCE = 8  # more would only queue for the database, ahead of deadlines and delivery
MOST_IN_HAND = 6000  # running or waiting, at about 8 KB each
_LONGEST_TURN = 1  # seconds for which a slow handler may keep a place from the rest
_LONGEST_CLOSE = 5  # seconds

BUSY = phrase(
    "I have more to do than I can keep up with, so nothing changed. Try again in a minute."
)


class _Place:
    """The place that one handler holds, if it holds any."""

    def __init__(self) -> None:
        self._held: tuple[asyncio.Semaphore, asyncio.TimerHandle] | None = None

    async def take(self, places: asyncio.Semaphore) -> None:
        if self._held and self._held[0] is places:
            return
        self.release()
        await places.acquire()
        self._held = places, asyncio.get_running_loop().call_later(_LONGEST_TURN, self.release)

    def release(self) -> None:
        if self._held:
            (places, overdue), self._held = self._held, None
            overdue.cancel()
            places.release()


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


class Admission:
    """First come, first served. Whoever cannot be served is refused, and so is told."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._spare_place = asyncio.Semaphore(1)
        self._in_hand = 0
        self._idle = asyncio.Event()
        self._closed = False

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        """Count an interaction, from its arrival until it has been answered."""
        self._in_hand += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._in_hand -= 1
            if not self._in_hand:
                self._idle.set()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if self._in_hand > MOST_IN_HAND:
            raise Refused(BUSY)
        place = _Place()
        await place.take(self._places)
        token = _place.set(place)
        before_queueing.set(place.release)  # or handlers that wait to think would take every place
        try:
            if self._closed:
                raise Refused("I am restarting, so nothing changed. Try again in a minute.")
            yield
        finally:
            _place.reset(token)
            place.release()

    async def make_way(self) -> None:
        """Go on one at a time, with none of the usual places, so that real tables never queue."""
        if place := _place.get():
            await place.take(self._spare_place)

    def stand_aside(self) -> None:
        """Give up the running handler's place, before a long wait."""
        if place := _place.get():
            place.release()

    async def close(self) -> None:
        """Turn away those who are waiting, and leave a moment for them to be told."""
        self._closed = True
        if self._in_hand:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), _LONGEST_CLOSE)
