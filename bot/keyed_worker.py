"""Running a job in the background for each key, such as a season or a server, that has work."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot import faults
from bot.clock import Clock

K = TypeVar("K", bound=Hashable)

_AFTER_FAULT = 3600  # seconds until a job that raised is run again


class KeyedWorker(Generic[K]):
    """Runs a job once at a time for each key. The job returns the seconds until its next run."""

    def __init__(self, job: Callable[[K], Awaitable[int | None]], clock: Clock) -> None:
        self._job = job
        self._clock = clock
        self._woken: set[K] = set()
        self._running: dict[K, asyncio.Task[None]] = {}
        self._alarms: dict[K, asyncio.Task[None]] = {}
        self._closed = False

    def wake(self, key: K) -> None:
        """Run the job now or, if it is running, once more when it ends."""
        self._woken.add(key)
        if key not in self._running and not self._closed:
            self._running[key] = asyncio.create_task(self._run(key))

    def wake_after(self, key: K, pause: int | None) -> None:
        """Replace the key's alarm with one in `pause` seconds, or with none."""
        if alarm := self._alarms.pop(key, None):
            alarm.cancel()
        if pause is not None and not self._closed:
            self._alarms[key] = asyncio.create_task(self._ring(key, pause))

    def is_woken(self, key: K) -> bool:
        """Whether another run will follow the present one at once."""
        return key in self._woken

    def is_idle(self, key: K) -> bool:
        return key not in self._running and key not in self._alarms

    async def close(self) -> None:
        self._closed = True
        await cancel(*self._running.values(), *self._alarms.values())

    async def _run(self, key: K) -> None:
        while key in self._woken:
            self._woken.remove(key)
            try:
                self.wake_after(key, await self._job(key))
            except Exception as error:
                faults.report(error, None)
                self.wake_after(key, _AFTER_FAULT)
        del self._running[key]

    async def _ring(self, key: K, pause: int) -> None:
        await self._clock.sleep(pause)
        del self._alarms[key]
        self.wake(key)


async def cancel(*tasks: asyncio.Task[None]) -> None:
    """Cancel tasks, and wait until they have ended."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
