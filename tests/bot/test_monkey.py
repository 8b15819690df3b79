import pytest

from bot.registry import GAMES
from engine.core import Chance
from tests.bot.log_capture import LogCapture
from tests.bot.monkey import SETTLE_TIMEOUT, Monkey

STEPS = {"movie-maker": 90, "casting": 70, "lca": 240, "1825": 45}


@pytest.fixture
def log_capture():
    with LogCapture().capturing() as log_capture:
        yield log_capture


@pytest.mark.simcord(settle_timeout=SETTLE_TIMEOUT)
@pytest.mark.parametrize("game", GAMES)
async def test_a_monkey_plays_across_restarts_and_breaks_nothing(
    server, log_capture, made_up, game
):
    monkey = Monkey(server, log_capture, game, seed=1, language_check=made_up)
    await monkey.run(STEPS[game] // 2)
    await monkey.restart()
    await monkey.run(STEPS[game] // 2)
    await monkey.finish()
    assert monkey.counts["moves by person"] >= 10, monkey.report()


async def test_the_monkey_notices_a_prompt_that_is_gone(server, log_capture):
    monkey = await monkey_at_started_game(server, log_capture)
    server.env.backend.messages[server.channel.id].pop(server.last().id)
    with pytest.raises(AssertionError, match="stuck"):
        await monkey.check_invariants()


async def test_the_monkey_notices_a_snapshot_that_differs_from_the_log(server, log_capture):
    monkey = await monkey_at_started_game(server, log_capture)
    loaded = monkey.loaded
    elsewhere = loaded.rules.start(3, Chance.seeded("another")).state
    await server.arrange(lambda _: elsewhere)
    with pytest.raises(AssertionError, match="snapshot"):
        await monkey.check_invariants(thorough=True)


async def monkey_at_started_game(server, log_capture):
    await server.start()
    monkey = Monkey(server, log_capture, "movie-maker", seed=1)
    monkey.loaded = await server.loaded()
    await monkey.check_invariants(thorough=True)
    return monkey
