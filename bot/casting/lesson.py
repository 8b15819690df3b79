"""Casting's lesson: one round as an agent, with lines written for the faces that its seed deals."""

from dataclasses import replace

from bot.casting import agents
from bot.casting.context import TableView, as_player
from bot.game.practice import Lesson, Step
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Button, Part, Reply
from bot.messages.matching import nth
from engine.casting import LETTERS, View
from engine.casting import actions as do
from engine.casting.contracts import AGENTS_FEE, DIRECTORS_FEE
from engine.casting.events import Event
from engine.casting.names import dollars
from engine.casting.rehearsed import Rehearsed
from engine.core import Refused
from engine.core.phrases import phrase

routes = Routes()

_OWN_FACE = "S"  # the chef
# Each with the face that it sounds like.
_READY_MADE = {
    # Translators: how a fortune teller answers "Why were you late this morning?"
    phrase("Mars was in the wrong house."): "I",
    # Translators: how a chef answers "Why were you late this morning?"
    phrase("A soufflé cannot be hurried."): _OWN_FACE,
    # Translators: how a celebrity answers "Why were you late this morning?"
    phrase("My fans wanted one more photo."): "A",
}
_LINES = {
    **_READY_MADE,
    # Translators: how a road worker answers "Why were you late this morning?"
    phrase("I had to cone off the motorway."): "N",
    # Translators: how a doctor, or a reveller answers "Why were you late this morning?"
    phrase("I was up all night, and lost my keys."): "G",  # but it is the doctor, C, who says it
}
_OPPONENT = Rehearsed(
    question=1,
    answers={1: len(_READY_MADE), 2: len(_READY_MADE) + 1},
    bets={1: 3, 2: 1},
    sounds_like=[LETTERS.index(letter) for letter in _LINES.values()],
    other_face=LETTERS.index(_OWN_FACE),
)


@routes.add("casting.lesson-face")
async def face_with_answers(ctx: Context) -> Reply:
    table = await as_player(ctx)
    ref = table.ref(table.view.position.decision)
    rows = [
        (Button(table.say(text), give_ready_made.custom_id(ref, number), "primary"),)
        for number, text in enumerate(_READY_MADE)
    ]
    own = Button(table.say("Write my own…"), agents.answer_form.custom_id(ref), emoji="✍️")
    return replace(await agents.my_face(ctx), rows=[*rows, (own,)])


@routes.add("casting.lesson-say")
async def give_ready_made(ctx: Context, number: int) -> Reply | None:
    table = await as_player(ctx)
    if table.loaded.lesson is None:  # a text of that number could be somebody else's
        raise Refused("Ready-made answers are only for the lesson.")
    return await table.play(do.Answer(nth(range(len(_READY_MADE)), number)))


def _see_my_face(table: TableView) -> list[Part]:
    ref = table.ref(table.view.position.decision)
    button = Button(table.say("My face"), face_with_answers.custom_id(ref), "primary", "🤫")
    return [Part("", [(button,)])]


LESSON: Lesson[do.Action, Event, View] = Lesson(
    seed="lesson 6",
    players=4,
    options={"director": "4"},  # so that the learner would be next, and play stops
    names=("Marlene", "Buster", "Orson"),
    opponent=lambda rules, random: _OPPONENT,
    texts=tuple(_LINES),
    steps=[
        Step(
            phrase(
                "**Orson** is the Director, and the rest of you are agents. Each agent secretly "
                "speaks for one of these seven faces. The other two have answered his question, so "
                "see who you are."
            ),
            allows=lambda view, action: isinstance(action, do.Answer),
            steer=phrase("First answer the question: press **My face**."),
            tip=phrase(
                "Answer as she would, without describing her looks. "
                "If Orson can tell who is speaking, you earn {fee}.\n"
                "-# In a real game you write your own. If you do so here, Orson will take it on "
                "trust, since computers cannot read faces.",
                fee=dollars(AGENTS_FEE),
            ),
            prompts=_see_my_face,
        ),
        Step(
            phrase(
                "Orson has put each answer under a face. Yours belongs under **{letter}**. "
                "Could either of the other two be under the wrong one?",
                letter=_OWN_FACE,
            ),
            allows=lambda view, action: isinstance(action, do.Bet),
            steer=phrase("Press a number to bet."),
        ),
    ],
    closing=phrase(
        "**That was a whole round.** Next you would direct: pick a question, match the answers "
        "to the faces, and earn {fee} for each that is right.\n"
        "🏆 When everyone has directed once, **the most money wins**. The fun is in what people "
        "write, so the rest needs real players.",
        fee=dollars(DIRECTORS_FEE),
    ),
)
