"""`RenderPool`, which renders pictures in worker processes under `backlot run`."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot import render_worker
from bot.bench.seeding import ComputerGame
from bot.delivery import render_pool as module
from bot.delivery.render_pool import RenderPool
from bot.game import Words
from bot.registry import GAMES
from bot.workers import JobFailed

WORDS = Words(["Ann", "山田", "Cleo", "Dev"])


@pytest.fixture
async def render_pool():
    render_pool = RenderPool()
    yield render_pool
    await render_pool.close()


def opening_job(game):
    played = ComputerGame(game, 4, "render", {}, moves=0)
    spec = {"position": played.rules.publish(played.match.state), "events": []}
    return game, played.rules, WORDS, spec


async def test_a_process_renders_the_same_as_a_thread_and_raises_on_failure(
    render_pool,
):
    jobs = [opening_job(game) for game in GAMES.values()]
    in_threads = [await render_pool.render(*job) for job in jobs]
    await render_pool.add_processes(render_worker.__name__, 1)
    *job, spec = jobs[0]
    with pytest.raises(JobFailed, match="validation error"):
        await render_pool.render(*job, spec | {"position": {}})
    assert [await render_pool.render(*job) for job in jobs] == in_threads
    assert any(in_threads)


async def test_a_moves_picture_waits_for_only_one_of_many_endings(render_pool):
    await render_pool.add_processes(render_worker.__name__, 1)
    *job, move = opening_job(GAMES["movie-maker"])
    ending, drawn = {"position": move["position"], "scores": [[0] * 4] * 2}, []

    async def draw(spec):
        await render_pool.render(*job, spec)
        drawn.append(spec)

    await asyncio.gather(*map(draw, [ending, ending, ending, move]))
    assert drawn.index(move) == 1


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="it needs POSIX signals")
async def test_a_process_that_hangs_or_dies_is_replaced(render_pool, caplog, monkeypatch):
    await render_pool.add_processes(render_worker.__name__, 1)
    (worker,), job = render_pool.workers, opening_job(GAMES["movie-maker"])
    (hung := worker.process).send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(module, "LONGEST_RENDER", 0.05)
        with pytest.raises(TimeoutError):
            await render_pool.render(*job)
    assert hung.returncode == -signal.SIGKILL

    drawing = asyncio.create_task(render_pool.render(*job))
    while worker.process is None:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    worker.process.kill()
    (board,) = await drawing
    assert "Movie Maker board" in board.alt
    assert "has died" in caplog.text


def test_on_uvloop_a_process_that_died_while_idle_is_replaced_and_stops_quietly():
    uvloop = pytest.importorskip("uvloop")

    async def die(worker):
        worker.process.kill()
        await worker.process.wait()

    async def draw_between_deaths():
        pool = RenderPool()
        await pool.add_processes(render_worker.__name__, 1)
        await die(*pool.workers)
        (board,) = await pool.render(*opening_job(GAMES["movie-maker"]))
        await die(*pool.workers)
        await pool.close()
        return board

    with ThreadPoolExecutor() as threads:  # which leaves this thread's event loop alone
        board = threads.submit(uvloop.run, draw_between_deaths()).result()
    assert "Movie Maker board" in board.alt
