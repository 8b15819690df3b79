"""How any lesson is followed, shown with a small one for Casting, which has no stand-in."""

from dataclasses import replace

import pytest

from bot.casting.game import CastingGame
from bot.game.practice import Lesson, Practice, Step
from engine.casting import Phase, Scripted
from engine.casting import actions as do
from engine.casting import events as ev
from tests.bot.practice.learner import Learner


class Agent(Scripted):
    def choose(self, view, decision):
        if view.position.phase is Phase.ANSWERS:
            return do.Answer(view.seat - 1)
        return super().choose(view, decision)


LESSON = Lesson(
    seed="a small lesson",
    players=4,
    options={"director": "2"},
    opponent=lambda rules, random: Agent(random),
    texts=("Tea", "Coffee", "Cocoa"),
    steps=[
        Step("Answer for your face.", tip="This is who you are."),
        Step(
            "Bet on one.",
            allows=lambda view, action: action == do.Bet(1),
            steer="Try one.",
            until=lambda events: any(isinstance(event, ev.Revealed) for event in events),
        ),
    ],
    closing="That was a round.",
)


def teach(monkeypatch, lesson):
    computers = replace(CastingGame.computers, practice=Practice(lesson=lesson))
    monkeypatch.setattr(CastingGame, "computers", computers)


@pytest.fixture
async def learner(server, monkeypatch):
    teach(monkeypatch, LESSON)
    return await Learner(server, server.ann).type(game="casting")


async def test_scripted_opponents_write_the_lessons_texts(learner):
    assert "Cocoa" in learner.text


async def test_a_page_has_the_steps_tip(learner):
    await learner.press("My face")
    assert learner.text.startswith("🎓 This is who you are.")


async def test_a_move_that_the_step_does_not_allow_changes_nothing(learner):
    await learner.answer_form("Answer", answer="Milk")
    before = await learner.table()
    await learner.press("0 right")
    assert "👉 Try one." in learner.text
    assert await learner.table() == before


async def test_steps_follow_an_undo_and_a_restart(server, learner):
    await learner.answer_form("Answer", answer="Milk")
    await server.restart()
    assert "Bet on one." in (await learner.type()).text
    await learner.press("Undo")
    assert "Answer for your face." in learner.text


async def test_a_game_that_needs_people_ends_with_its_lesson(learner):
    await learner.answer_form("Answer", answer="Milk")
    await learner.press("1 right")
    assert "That was a round." in learner.text
    assert learner.labels == ["Find a real game", "More…"]


async def test_a_lesson_that_has_been_rewritten_lapses(learner, monkeypatch):
    teach(monkeypatch, replace(LESSON, seed="another"))
    assert "🎓" not in (await learner.type()).text
