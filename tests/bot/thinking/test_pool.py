"""The thinking pool, and the worker processes that it shares with the render pool."""

import asyncio
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from threading import Event

import pytest

from bot.bench.seeding import ComputerGame
from bot.handlers.admission import AT_ONCE, Admission
from bot.registry import GAMES
from bot.thinking.fair_queue import Requester, Urgency
from bot.thinking.move_slices import TakesDefaults, next_slice
from bot.thinking.pool import ThinkingPool
from bot.workers import JobFailed, WorkerDied
from engine.core import Refused, long_work
from engine.core.automation import Automation

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")

PANEL, MOVE = Requester(1, 1, Urgency.AWAITED), Requester(2, 2, Urgency.MOVE)


@pytest.fixture
async def pool():
    pool = ThinkingPool()
    yield pool
    await pool.close()


@pytest.fixture
async def process(pool):
    """The pool's one process, once it has answered."""
    await pool.start_processes(1)
    await pool.run_job(PANEL, os.getpid)
    return pool.workers[0].process


@pytest.fixture
async def occupied(pool):
    """Keep the pool busy with a job until this event is set."""
    release = Event()
    job = asyncio.create_task(pool.run_job(PANEL, release.wait))
    await asyncio.sleep(0)
    yield release
    release.set()
    await job


def long_pid():
    return long_work.result_of("pid", os.getpid)


async def test_only_the_long_part_of_some_work_is_done_in_the_process(pool, process):
    assert await pool.run(PANEL, lambda: (os.getpid(), long_pid())) == (os.getpid(), process.pid)


async def test_jobs_that_are_deferred_together_cost_one_more_call(pool):
    calls = []

    def work():
        calls.append(None)
        return long_work.for_each(lambda n: long_work.result_of(n, partial(abs, n)), [-1, -2, -3])

    assert await pool.run(PANEL, work) == [1, 2, 3]
    assert len(calls) == 2


@pytest.mark.usefixtures("process")
async def test_a_refusal_in_the_process_is_raised_where_its_job_was_asked_for(pool):
    played = ComputerGame(GAMES["1825"], 3, "refusal", {}, moves=0)

    def work():
        try:
            return long_work.result_of("terms", partial(played.rules.setup.terms, 9))
        except Refused as refusal:
            return str(refusal)

    assert (await pool.run(PANEL, work)).startswith("Units 1 take 2, 3, 4 or 5 players.")


@pytest.mark.usefixtures("process")
async def test_a_fault_in_the_process_comes_with_its_traceback(pool):
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await pool.run_job(PANEL, partial(divmod, 1, 0))


@pytest.mark.usefixtures("process")
async def test_a_job_that_kills_every_process_is_given_up_and_the_next_is_done(pool):
    with pytest.raises(WorkerDied):
        await pool.run_job(PANEL, partial(os._exit, 1))
    assert await pool.run_job(PANEL, partial(abs, -1)) == 1


def first_move(game):
    """A job that finds a game's first move, with the computers that people would meet."""
    played, random = ComputerGame(game, 4, "slice", {}, moves=0), Random()
    make = game.computers.players.get(game.computers.stand_in)
    player = make(played.rules, random) if make else TakesDefaults(played.rules)
    players = Automation(played.rules, dict.fromkeys(range(4), player))
    return partial(next_slice, players, played.match.state, random, "seed", 1, 1)


@pytest.mark.usefixtures("process")
async def test_every_game_thinks_the_same_in_a_process_that_loads_no_discord_or_pillow(pool):
    for game in GAMES.values():
        assert await pool.run_job(PANEL, first_move(game)) == first_move(game)()
    modules = await pool.run_job(PANEL, partial(eval, "set(__import__('sys').modules)"))
    assert "engine.railway_1825.magnate" in modules
    assert not modules & {"discord", "PIL"}


@posix_only
async def test_a_process_outlasts_sigterm(pool, process):
    await pool.run_job(PANEL, partial(os.kill, process.pid, signal.SIGTERM))
    assert await pool.run_job(PANEL, os.getpid) == process.pid


async def test_a_process_ends_in_mid_job_when_the_bots_end_of_its_pipe_closes(pool, process):
    thinking = asyncio.create_task(pool.run_job(PANEL, partial(exec, "while True: pass")))
    for _ in range(5):  # for the job to be sent
        await asyncio.sleep(0)
    process.stdin.close()
    async with asyncio.timeout(60):
        assert await process.wait() == 0
    thinking.cancel()


async def test_closing_cancels_the_job_in_hand_and_those_that_wait(pool, process):
    endless = partial(exec, "while True: pass")
    jobs = [asyncio.create_task(pool.run_job(PANEL, endless)) for _ in range(3)]
    for _ in range(5):
        await asyncio.sleep(0)
    await pool.close()
    await asyncio.wait(jobs)
    assert all(job.cancelled() for job in jobs)
    assert process.returncode is not None


async def test_a_deadline_gives_up_on_a_turn_that_has_not_come(pool, occupied):
    with pytest.raises(TimeoutError):
        await pool.run(MOVE, long_pid, asyncio.get_running_loop().time() + 0.01)


async def test_work_that_waits_for_a_search_holds_no_thread_and_no_handlers_place(pool, occupied):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2))
    admission, admitted = Admission(), []

    async def handle(requester, work):
        async with admission.turn():
            admitted.append(requester)
            return await pool.run(requester, work)

    searches = [asyncio.create_task(handle(PANEL, long_pid)) for _ in range(4 * AT_ONCE)]
    await asyncio.sleep(0)
    assert len(admitted) == len(searches)
    assert await handle(MOVE, lambda: "moved") == "moved"
    assert not any(search.done() for search in searches)
    occupied.set()
    await asyncio.gather(*searches)
