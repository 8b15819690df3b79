"""How any lesson is followed, shown with Casting's, and what that one teaches."""

from dataclasses import replace

import pytest

from bot.casting.game import CastingGame
from bot.casting.lesson import LESSON
from bot.game.practice import Practice
from engine.core.phrases import ENGLISH
from tests.bot.practice.learner import TO_HAND, Learner
from tests.bot.practice.wandering import SEEDS, wander
from tests.made_up_language import in_english

ANSWERING, BETTING = (ENGLISH(step.text) for step in LESSON.steps)


@pytest.fixture
async def learner(server):
    return await Learner(server, server.ann).type(game="casting")


async def test_buttons_alone_play_a_round_and_then_the_game_needs_people(learner):
    assert "“Why were you late this morning?”" in learner.text
    assert "**Marlene**: “I had to cone off the motorway.”" in learner.text
    await learner.press("My face")
    assert "chef's whites" in learner.text
    assert learner.text.endswith(ENGLISH(LESSON.steps[0].tip))
    await learner.press("A soufflé", "2 right")
    assert "**Ann** was **S**, and was recognised (+$2m). Bet 2 (+$1m)." in learner.text
    assert "**Buster** was **C**, but was cast as **G**" in learner.text
    assert "the most money wins" in learner.text
    assert learner.labels == ["Find a real game", "More…", "Undo"]


@pytest.mark.parametrize(("answer", "looks"), [("Mars", "starry robe"), ("My fans", "sash")])
async def test_an_answer_that_suits_another_face_is_put_under_it(learner, answer, looks):
    await learner.press("My face", answer)
    view = (await learner.loaded()).view(0)
    assert looks in view.line_up[view.position.placement[0]].looks


async def test_the_learners_own_words_are_taken_on_trust(learner):
    await learner.press("My face")
    await learner.answer_form("Write my own", answer="The stock boiled over")
    await learner.press("0 right")
    assert "**Ann** was **S**, and was recognised (+$2m). Bet 0." in learner.text


async def test_steps_follow_an_undo_and_a_restart(server, learner):
    await learner.press("My face", "Mars")
    await server.restart()
    assert BETTING in (await learner.type()).text
    await learner.press("Undo")
    assert ANSWERING in learner.text


async def test_no_move_goes_past_the_end(learner):
    await learner.press("My face", "Mars", "1 right")
    before = await learner.table()
    await learner.type("casting ask")
    await learner.press("Ask 1")
    assert "👉 The lesson ends here" in learner.text
    assert await learner.table() == before


async def test_a_lesson_that_has_been_rewritten_lapses(learner, monkeypatch):
    await learner.press("My face")
    practice = Practice(lesson=replace(LESSON, seed="another"))
    monkeypatch.setattr(CastingGame, "computers", replace(CastingGame.computers, practice=practice))
    await learner.press("Mars")
    assert learner.said == "Ready-made answers are only for the lesson."
    assert "🎓" not in (await learner.type()).text


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_learner_who_presses_at_random_reaches_the_end(server, made_up, seed):
    made_up.allow(*TO_HAND)
    learner = await Learner(server, server.ann).type(game="casting")
    assert not (await wander(learner, seed))["refusals"]
    assert "the contracts" in in_english(learner.text)
