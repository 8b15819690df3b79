"""The background worker that seasons, the queue, forum tags and erasure share."""

import asyncio

from bot.clock import SystemClock
from bot.keyed_worker import KeyedWorker


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


async def test_wakes_during_a_run_bring_one_more_run():
    runs, finish = [], asyncio.Event()

    async def job(key):
        runs.append(key)
        await finish.wait()

    worker = KeyedWorker(job, SystemClock())
    for key in "aaab":
        worker.wake(key)
        await settle()
    assert runs == ["a", "b"]
    finish.set()
    await settle()
    assert runs == ["a", "b", "a"]


async def test_a_job_that_raises_is_reported_and_kept_for_later(caplog):
    async def job(key):
        raise ValueError(key)

    worker = KeyedWorker(job, SystemClock())
    worker.wake("a")
    await settle()
    assert "Fault" in caplog.text
    assert not worker.is_idle("a")
    await worker.close()
    caplog.clear()


async def test_a_closed_worker_starts_nothing():
    runs = []

    async def job(key):
        runs.append(key)

    worker = KeyedWorker(job, SystemClock())
    await worker.close()
    worker.wake("a")
    worker.wake_after("b", 0)
    await settle()
    assert runs == []
