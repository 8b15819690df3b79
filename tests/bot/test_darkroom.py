"""Drawing in a process of its own, as `backlot run` does."""

import asyncio
import signal

import pytest

from bot.bench.seeding import Script
from bot.game import Words
from bot.registry import GAMES
from bot.tables import darkroom as module
from bot.tables.darkroom import Darkroom, Spoiled

WORDS = Words(["Ann", "山田", "Cleo", "Dev"])


@pytest.fixture
async def darkroom():
    darkroom = Darkroom()
    yield darkroom
    await darkroom.close()


def opening(game):
    script = Script(game, 4, "darkroom", {}, moves=0)
    scene = {"position": script.rules.publish(script.match.state), "events": []}
    return game, script.rules, WORDS, scene


async def test_a_process_draws_what_a_thread_would_and_reports_a_fault_as_one(darkroom):
    jobs = [opening(game) for game in GAMES.values()]
    in_threads = [await darkroom.develop(*job) for job in jobs]
    await darkroom.add_processes(1)
    *job, scene = jobs[0]
    with pytest.raises(Spoiled, match="validation error"):
        await darkroom.develop(*job, scene | {"position": {}})
    assert [await darkroom.develop(*job) for job in jobs] == in_threads
    assert any(in_threads)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="it needs POSIX signals")
async def test_a_process_that_hangs_or_dies_is_replaced(darkroom, caplog, monkeypatch):
    await darkroom.add_processes(1)
    (bench,), job = darkroom.benches, opening(GAMES["movie-maker"])
    (hung := bench.process).send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(module, "LONGEST_DRAWING", 0.05)
        with pytest.raises(TimeoutError):
            await darkroom.develop(*job)
    assert hung.returncode == -signal.SIGKILL

    drawing = asyncio.create_task(darkroom.develop(*job))
    while bench.process is None:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    bench.process.kill()
    (board,) = await drawing
    assert "Movie Maker board" in board.alt
    assert "has died" in caplog.text
