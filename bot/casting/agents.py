"""An agent's round: seeing their face, answering for it, and betting."""

import asyncio

from discord import app_commands

from bot.casting.looking import asked
from bot.casting.table import command, letter, sit
from bot.ui.controls import Blank, Button, Form, Reply
from bot.ui.routes import Routes
from bot.ui.text import one_line, paragraphs, plain
from bot.ui.visit import First, Visit, slash
from engine.casting import LETTERS, Phase, View
from engine.casting import actions as do
from engine.core import Refused
from renders.casting import draw_ticket

LONGEST_ANSWER = 100  # as much as a form's blank takes

routes = Routes()


def aside(action: do.Action, after: View) -> str | None:
    """A receipt for a bet that is still secret."""
    if isinstance(action, do.Bet) and after.bet is not None:
        return f"🤫 You bet on {after.bet} right. You can change that until the last bet is in."
    return None


def _ticket(view: View) -> int:
    if view.ticket is None:
        raise Refused("You are directing this round, so you have no face. You will guess theirs.")
    return view.ticket


@routes.add("casting.face", First.PRIVATE)
async def my_face(visit: Visit) -> Reply:
    at = await sit(visit)
    face, position = _ticket(at.view), at.view.position
    text = f"🤫 You speak for {letter(face)}. {plain(at.view.line_up[face].looks)}."
    picture = await asyncio.to_thread(draw_ticket, at.view, face)
    if position.phase is not Phase.ANSWERS or at.seat not in position.waiting:
        return Reply(text, files=[picture])
    button = Button("Answer…", answer_form.at(at.anchor(position.decision)), "primary")
    return Reply(paragraphs(text, asked(at)), [(button,)], [picture])


@routes.add("casting.answer-form", First.MODAL)
async def answer_form(visit: Visit) -> Form:
    at = await sit(visit)
    at.check(do.Answer(0))
    blank = Blank("answer", "What would they say? (Not how they look.)", at.view.question or "")
    title = f"You speak for {LETTERS[_ticket(at.view)]}"
    return Form(title, answer_written.at(at.anchor(at.view.position.decision)), [blank])


@routes.add("casting.answer")
async def answer_written(visit: Visit) -> Reply | None:
    return await _answer(visit, visit.written("answer"))


async def _answer(visit: Visit, typed: str) -> Reply | None:
    at, text = await sit(visit), one_line(typed)
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise Refused(f"Write an answer of 1 to {LONGEST_ANSWER} characters.")
    return await at.play(lambda change: do.Answer(change.keep(text)))


@routes.add("casting.bet")
async def bet(visit: Visit, correct: int) -> Reply | None:
    return await (await sit(visit)).play(do.Bet(correct))


@command("face", "see, privately, the face that you speak for")
@slash
async def _face(visit: Visit) -> Reply:
    return await my_face(visit)


@command("answer", "answer the question as your face would")
@app_commands.describe(text="What they would say. It is public and final, and not about looks")
@slash
async def _answer_command(
    visit: Visit, text: app_commands.Range[str, 1, LONGEST_ANSWER]
) -> Reply | None:
    return await _answer(visit, text)


@command("bet", "secretly bet on how many answers the Director placed correctly")
@app_commands.describe(correct="How many are under the right face")
@slash
async def _bet(visit: Visit, correct: app_commands.Range[int, 0, 7]) -> Reply | None:
    return await bet(visit, correct)
