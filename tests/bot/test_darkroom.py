"""Drawing in a process of its own, as `backlot run` does."""

import multiprocessing

import pytest

from bot.bench.seeding import Script
from bot.game import Words
from bot.registry import GAMES
from bot.tables.darkroom import Darkroom

WORDS = Words(["Ann", "山田", "Cleo", "Dev"])


@pytest.fixture
def darkroom():
    darkroom = Darkroom(GAMES.values())
    yield darkroom
    darkroom.close()


def opening(game):
    script = Script(game, 4, "darkroom", {}, moves=0)
    scene = {"position": script.rules.publish(script.match.state), "events": []}
    return game, script.rules, WORDS, scene


async def test_a_process_draws_what_a_thread_would_and_reports_a_fault_as_one(darkroom):
    jobs = [opening(game) for game in GAMES.values()]
    in_threads = [await darkroom.develop(*job) for job in jobs]
    darkroom.use_processes(1)
    *job, scene = jobs[0]
    with pytest.raises(ValueError, match="validation error"):
        await darkroom.develop(*job, scene | {"position": {}})
    assert [await darkroom.develop(*job) for job in jobs] == in_threads
    assert any(in_threads)


async def test_a_process_that_is_killed_is_replaced_and_its_picture_is_drawn(darkroom, caplog):
    others = set(multiprocessing.active_children())
    darkroom.use_processes(1)
    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    (board,) = await darkroom.develop(*opening(GAMES["movie-maker"]))
    assert "Movie Maker board" in board.alt
    assert "has died" in caplog.text
