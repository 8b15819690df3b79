"""Where long thinking is done: in processes of its own or, with none, in one thread."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from bot.keyed_worker import cancel
from bot.thinking import worker
from bot.thinking.fair_queue import FairQueue, Requester, Urgency
from bot.workers import Worker
from engine.core import Refused, long_work

ResultT = TypeVar("ResultT")

LONGEST_JOB = 300  # seconds, after which a process is taken to have hung

before_queueing: ContextVar[Callable[[], None]] = ContextVar("queueing", default=lambda: None)
"""How the running task gives up whatever it should not hold while it waits for a turn."""


class ThinkingPool:
    """Jobs change nothing, so one that is cut off can be done again.

    A job is never interrupted for another. Keep each to a slice: about a tenth of a second.
    """

    def __init__(self) -> None:
        self.workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._job_turns = FairQueue(1)
        self._thread_turns = FairQueue(1)  # more threads would only take the GIL from moves
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def start_processes(self, count: int) -> None:
        """Call this before the first job."""
        self.workers = [Worker(worker.__name__) for _ in range(count)]
        self._idle, self._job_turns = [*self.workers], FairQueue(count or 1)
        for process in self.workers:
            await process.start()

    async def close(self) -> None:
        self._closed = True
        await cancel(*self._running)
        for process in self.workers:
            await process.stop()

    async def run_job(
        self, requester: Requester, job: Callable[[], ResultT], deadline: float | None = None
    ) -> ResultT:
        """Have a job that can be pickled done outside the bot, when its turn comes.

        Raises `TimeoutError` at the `deadline`, which is by the event loop's clock.
        """
        if deadline is not None and deadline <= asyncio.get_running_loop().time():
            raise TimeoutError
        async with asyncio.timeout_at(deadline):
            return await self._in_turn(self._job_turns, requester, partial(self._do, job))

    async def run(
        self, requester: Requester, work: Callable[[], ResultT], deadline: float | None = None
    ) -> ResultT:
        """Call `work` in a thread, but have any `long_work` that it comes to done as jobs.

        It is then called again from the start, so it must change nothing. No thread is held
        meanwhile. The `deadline` is only for those jobs.
        """
        results: dict[Hashable, Any] = {}
        attempt = partial(asyncio.to_thread, _attempt, work, results)
        while True:
            if requester.urgency is Urgency.MOVE:
                outcome = await attempt()
            else:
                outcome = await self._in_turn(self._thread_turns, requester, attempt)
            if not isinstance(outcome, long_work.Deferred):
                return outcome
            for key, job in outcome.jobs.items():
                try:
                    results[key] = await self.run_job(requester, job, deadline)
                except Refused as refusal:
                    results[key] = refusal

    async def _in_turn(
        self, turns: FairQueue, requester: Requester, work: Callable[[], Awaitable[ResultT]]
    ) -> ResultT:
        """Cancelling drops work that is still waiting. Work that has begun keeps its turn."""
        before_queueing.get()()
        await turns.acquire(requester)
        if self._closed:
            turns.release()
            raise asyncio.CancelledError
        running = asyncio.ensure_future(work())
        self._running.add(running)
        running.add_done_callback(self._running.discard)
        running.add_done_callback(lambda _: turns.release())
        return await asyncio.shield(running)

    async def _do(self, job: Callable[[], ResultT]) -> ResultT:
        if not self.workers:
            return await asyncio.to_thread(job)
        process = self._idle.pop()
        try:
            result: ResultT = await process.run(job, LONGEST_JOB)
        finally:
            self._idle.append(process)
        return result


def _attempt(
    work: Callable[[], ResultT], results: dict[Hashable, Any]
) -> ResultT | long_work.Deferred:
    try:
        with long_work.deferring(results):
            return work()
    except long_work.Deferred as deferred:
        return deferred.with_traceback(None)
