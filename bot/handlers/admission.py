"""How many handlers run at once, and how many may wait their turn."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from bot.thinking.pool import before_queueing
from engine.core import Refused

AT_ONCE = 8  # more would only queue for the database, ahead of deadlines and delivery
MOST_IN_HAND = 6000  # running or waiting, at about 8 KB each
_LONGEST_TURN = 1  # seconds for which a slow handler may keep a place from the rest
_LONGEST_CLOSE = 5  # seconds

BUSY = "I have more to do than I can keep up with, so nothing changed. Try again in a minute."
RESTARTING = "I am restarting, so nothing changed. Try again in a minute."


class Admission:
    """First come, first served. Whoever cannot be served is refused, and so is told."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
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
        await self._places.acquire()
        holding = True

        def release() -> None:
            nonlocal holding
            if holding:
                holding = False
                self._places.release()

        overdue = asyncio.get_running_loop().call_later(_LONGEST_TURN, release)
        before_queueing.set(release)  # or handlers that wait to think would take every place
        try:
            if self._closed:
                raise Refused(RESTARTING)
            yield
        finally:
            overdue.cancel()
            release()

    async def close(self) -> None:
        """Turn away those who are waiting, and leave a moment for them to be told."""
        self._closed = True
        if self._in_hand:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), _LONGEST_CLOSE)
