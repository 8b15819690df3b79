import pytest

from bot.registry import GAMES
from engine.core import Chance
from tests.bot.logbook import Logbook
from tests.bot.monkey import SETTLING, Monkey

STEPS = {"movie-maker": 90, "casting": 70, "lca": 180, "1825": 45}


@pytest.fixture
def logbook():
    with Logbook().listening() as logbook:
        yield logbook


@pytest.mark.simcord(settle_timeout=SETTLING)
@pytest.mark.parametrize("game", GAMES)
async def test_a_monkey_plays_across_restarts_and_breaks_nothing(club, logbook, game):
    monkey = Monkey(club, logbook, game, seed=1)
    await monkey.run(STEPS[game] // 2)
    await monkey.restart()
    await monkey.run(STEPS[game] // 2)
    await monkey.finish()
    assert monkey.tally["moves by person"] >= 10, monkey.report()


async def test_the_monkey_notices_a_prompt_that_is_gone(club, logbook):
    monkey = await seated(club, logbook)
    club.env.backend.messages[club.channel.id].pop(club.last().id)
    with pytest.raises(AssertionError, match="stuck"):
        await monkey.look()


async def test_the_monkey_notices_a_snapshot_that_the_log_does_not_lead_to(club, logbook):
    monkey = await seated(club, logbook)
    session = monkey.session
    elsewhere = session.rules.start(3, Chance.seeded("another")).state
    await club.arrange(lambda _: elsewhere)
    with pytest.raises(AssertionError, match="snapshot"):
        await monkey.look(closely=True)


async def seated(club, logbook):
    await club.start()
    monkey = Monkey(club, logbook, "movie-maker", seed=1)
    monkey.session = await club.session()
    await monkey.look(closely=True)
    return monkey
