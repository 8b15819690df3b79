"""Movie Maker's lesson. `tests.bot.movie_maker.learners` has the long run."""

import pytest

from bot.movie_maker.lesson import LESSON
from data.movie_maker import default_edition
from engine.core.money import brief
from engine.core.phrases import ENGLISH
from tests.bot.movie_maker.learners import STRAIGHT_PATH, walk_straight
from tests.bot.practice.learner import TO_HAND, Learner
from tests.bot.practice.wandering import SEEDS, wander


@pytest.fixture
async def learner(server):
    return await Learner(server, server.ann).type()


async def come_to(learner, label):
    await learner.press(*STRAIGHT_PATH[: STRAIGHT_PATH.index(label)])


async def test_the_straight_path_is_short_and_meets_every_idea(server, learner):
    words, transcript = await walk_straight(learner)
    assert words <= 900
    assert len(STRAIGHT_PATH) <= 40
    for told in (
        "**Caron Myers** is drawn",
        "**Ann** wins **Otis P. Goopher** for £30k",
        "There is no film to lose",
        "presents **Pharaoh's Gold**, worth **£6m**",
        "must raise **£30k** more",
        "on Bad Publicity, £5k cash",
        "**Ann** **£600k**",
        "buy the company **Odeon**",
    ):
        assert told in transcript
    assert "👉" not in transcript
    assert "🤖" not in transcript
    assert learner.labels == ["Play on", "Find a real game", "More…", "Undo"]
    assert server.public() == []

    await learner.press("Play on", "Hint", "Do it")
    assert "🎓" not in learner.text
    assert (await learner.loaded()).view(0).me.showing


def test_the_prices_that_it_tells_are_the_editions():
    prices, told = default_edition().prices, " ".join(ENGLISH(step.text) for step in LESSON.steps)
    for sentence, price in (
        ("You have {} and", prices.starting_cash),
        ("only {} over", prices.bid_step),
        ("**Oscar** adds {} to", prices.oscar),
        ("costs {} for each unfilmed", prices.bad_weather),
        ("costs {} for each film", prices.bad_publicity),
        ("repay, plus {}.", prices.loan_fee),
        ("Each one adds {} to", prices.company_bonus),
    ):
        assert sentence.format(ENGLISH(brief(price))) in told


async def test_any_winning_bid_goes_on_at_one_price_and_a_tie_is_steered(learner):
    await come_to(learner, "Bid £60")
    await learner.answer_form("Bid…", amount="20k")
    assert "👉 Your film needs a director" in learner.text
    await learner.answer_form("Bid…", amount="400k")
    assert "wins **Otis P. Goopher** for £30k" in learner.text


async def test_the_film_can_be_named_but_not_pledged_and_odeon_refused(server, learner):
    await come_to(learner, "Make Pharaoh's Gold")
    await learner.answer_form("Name it first…", title="Sand")
    assert "presents **Sand**" in learner.text
    await learner.press("Roll")
    await learner.type("borrow", confirm=True)
    assert "👉 Keep your film" in learner.text
    await learner.press("Undo")
    await server.restart()
    await learner.press("Roll", "Sell for", "Roll", "No thanks")
    await learner.press("More…", "Restart the lesson")
    assert "Welcome to 1968" in learner.text


async def test_undo_leads_from_the_end_back_through_every_step(learner):
    await learner.press(*STRAIGHT_PATH)
    for number in range(len(LESSON.steps), 0, -1):
        await learner.press("Undo")
        assert ENGLISH(LESSON.steps[number - 1].text).strip() in learner.text
    assert learner.labels == ["Roll"]


async def test_it_can_be_taken_without_pictures(server):
    await server.slash(server.ann, "notify", pictures="described")
    learner = await Learner(server, server.ann).type()
    assert "Dan Thacker" in learner.text
    await learner.press(*STRAIGHT_PATH)
    assert "Play on" in learner.labels


@pytest.mark.parametrize("seed", SEEDS)
async def test_pressing_at_random_reaches_the_end(server, made_up, seed):
    made_up.allow(*TO_HAND)
    learner = await Learner(server, server.ann).type()
    assert (await wander(learner, seed))["steers"]
    assert len((await learner.loaded()).view(0).me.showing) == 1
