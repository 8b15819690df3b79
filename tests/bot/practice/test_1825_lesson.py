"""1825's lesson, which teaches on the pages of a draft."""

import pytest

from tests.bot.practice.learner import TO_HAND, Learner
from tests.bot.practice.wandering import SEEDS, wander
from tests.bot.sim_server import choose, controls
from tests.made_up_language import in_english

FLOAT = "Start LNWR", "Buy 10%", "Pass"
FIRST_TURN = "Operate LNWR", "T14", "1", "Go on", "Buy a 2-train", "Post the turn"
SECOND_TURN = "Operate LNWR", "Run the best", "Pay", "Post the turn"


@pytest.fixture
async def learner(server):
    return await Learner(server, server.ann).type(game="1825")


def lit(learner):
    return [button["label"] for button in controls(learner.panel) if not button.get("disabled")]


def advice(learner):
    return learner.text.partition("🎓")[2]


async def test_each_screen_names_the_way_to_a_dividend_and_then_play_goes_on(learner):
    told = []
    for label in (*FLOAT, *FIRST_TURN, "Pass", *SECOND_TURN):
        assert len({*learner.labels} - {"Undo"}) == 1 or f"**{label}" in advice(learner)
        await learner.press(label)
        told.append(learner.text)
    for figure in ("floats, with £1,000", "falls to £90", "runs for £50", "pays **Ann** £15"):
        assert any(figure in text for text in told)
    assert "Its price rises to £100" in learner.text
    assert "the most in cash and shares wins" in learner.text
    assert learner.labels == ["Play on", "Find a real game", "More…", "Undo"]

    await learner.press("Play on", "Pass")
    assert "🎓" not in learner.text
    assert "**Brunel** passes" not in learner.text  # he thinks for himself now, and buys


async def test_a_wrong_step_is_steered_back_and_the_draft_is_kept(server, learner):
    await learner.type("1825 pass")
    assert "👉 You need a company" in learner.text
    await learner.press(*FLOAT)
    before = await learner.table()
    await learner.press("Operate LNWR")
    assert lit(learner) == ["T14", "Back to the game"]
    await learner.type("1825 lay", hex="T14", tile="9")
    assert "👉 Not yet" in learner.text
    await learner.press("Operate LNWR", "T14", "1")
    await learner.type("1825 done")
    assert "👉 Not yet" in learner.text
    assert await learner.table() == before

    await server.restart()
    await learner.press("Operate LNWR", "Go on", "Buy a 2-train", "Post the turn", "Sell")
    await choose(server.ann, learner.panel, "Sell", "LNWR")
    assert "👉 Keep what you have" in learner.text
    await learner.press("Pass", "Operate LNWR", "Run the best")
    await learner.type("1825 withhold")
    assert "👉 This time, run and **Pay**" in learner.text
    await learner.press("Operate LNWR", "Pay", "Post the turn")
    assert "Your first dividend" in learner.text


async def test_a_page_lights_only_the_button_that_its_tip_names(learner):
    await learner.press(*FLOAT, "Operate LNWR", "T14")
    assert lit(learner) == ["1", "Back", "Back to the game"]
    await learner.type("1825 lay", hex="S15")
    assert "needs nothing from this page" in advice(learner)
    await learner.press("Back", "T14", "1", "Go on")
    assert lit(learner) == ["Buy a 2-train: £180", "Take back", "Back to the game"]
    await learner.press("Buy a 2-train", "Post the turn", "Pass", "Operate LNWR", "Run the best")
    assert lit(learner) == ["Pay £50", "Take back", "Back to the game"]


async def test_an_undo_goes_back_a_step(learner):
    await learner.press("Start LNWR", "Buy 10%", "Pass", "Undo")
    await learner.type("game undo")
    assert learner.labels == ["Buy 10% for £100", "Undo"]


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_learner_who_presses_at_random_reaches_the_end(server, made_up, seed):
    made_up.allow(*TO_HAND)
    learner = await Learner(server, server.ann).type(game="1825")
    assert not (await wander(learner, seed))["refusals"]
    assert "pays **Ann**" in in_english(learner.text)
