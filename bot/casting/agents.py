"""An agent's round: seeing their face, answering for it, and betting."""

import asyncio

from discord import app_commands

from bot.casting.context import as_player, command, face_letter
from bot.casting.info_commands import question_line
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Form, Reply, TextField
from bot.messages.text import one_line, paragraphs, plain
from engine.casting import LETTERS, Phase, View
from engine.casting import actions as do
from engine.core import Refused
from renders.casting import draw_ticket

LONGEST_ANSWER = 100  # the most that a form's text field takes

routes = Routes()


def receipt(action: do.Action, after: View) -> str | None:
    """The private confirmation of a bet that is still secret."""
    if isinstance(action, do.Bet) and after.bet is not None:
        return f"🤫 You bet on {after.bet} right. You can change that until the last bet is in."
    return None


def _ticket(view: View) -> int:
    if view.ticket is None:
        raise Refused("You are directing this round, so you have no face. You will guess theirs.")
    return view.ticket


@routes.add("casting.face", FirstResponse.PRIVATE)
async def my_face(ctx: Context) -> Reply:
    table = await as_player(ctx)
    face, position = _ticket(table.view), table.view.position
    text = f"🤫 You speak for {face_letter(face)}. {plain(table.view.line_up[face].looks)}."
    picture = await asyncio.to_thread(draw_ticket, table.view, face)
    if position.phase is not Phase.ANSWERS or table.seat not in position.waiting:
        return Reply(text, files=[picture])
    button = Button("Answer…", answer_form.custom_id(table.ref(position.decision)), "primary")
    return Reply(paragraphs(text, question_line(table)), [(button,)], [picture])


@routes.add("casting.answer-form", FirstResponse.MODAL)
async def answer_form(ctx: Context) -> Form:
    table = await as_player(ctx)
    await table.check(do.Answer(0))
    text_field = TextField(
        "answer", "What would they say? (Not how they look.)", table.view.question or ""
    )
    title = f"You speak for {LETTERS[_ticket(table.view)]}"
    return Form(
        title, submit_answer.custom_id(table.ref(table.view.position.decision)), [text_field]
    )


@routes.add("casting.answer")
async def submit_answer(ctx: Context) -> Reply | None:
    return await _answer(ctx, ctx.field("answer"))


async def _answer(ctx: Context, typed: str) -> Reply | None:
    table, text = await as_player(ctx), one_line(typed)
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise Refused(f"Write an answer of 1 to {LONGEST_ANSWER} characters.")
    return await table.play(lambda save_text: do.Answer(save_text(text)))


@routes.add("casting.bet")
async def bet(ctx: Context, correct: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Bet(correct))


command("face", "see, privately, the face that you speak for")(my_face.handler)


@command(
    "answer",
    "answer the question as your face would",
    text="What they would say. It is public and final, and not about looks",
)
async def _answer_command(
    ctx: Context, text: app_commands.Range[str, 1, LONGEST_ANSWER]
) -> Reply | None:
    return await _answer(ctx, text)


@command(
    "bet",
    "secretly bet on how many answers the Director placed correctly",
    correct="How many are under the right face",
)
async def _bet(ctx: Context, correct: app_commands.Range[int, 0, 7]) -> Reply | None:
    return await bet(ctx, correct)
