"""Threads for private work that may search for routes: one at a time for each table.

Every game's moves need threads too, so a tap or keystroke that waits must not hold one.
"""

import asyncio
from collections.abc import Callable
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

ResultT = TypeVar("ResultT")

_locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()


async def run(
    table_id: int, work: Callable[[], ResultT], queue: Literal["panels", "suggestions"] = "panels"
) -> ResultT:
    """Cancelling drops work that is still waiting. Work that has begun goes on."""
    lock = _locks.setdefault((table_id, queue), asyncio.Lock())
    await lock.acquire()
    running = asyncio.create_task(asyncio.to_thread(work))
    running.add_done_callback(lambda _: lock.release())
    return await asyncio.shield(running)
