"""An agent's round: seeing their face, answering for it, and betting."""

import asyncio

from discord import app_commands

from bot.casting.context import as_player, command
from bot.casting.info_commands import face_line, question_line
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Form, Reply, TextField
from bot.messages.text import one_line, paragraphs, plain
from engine.casting import LETTERS, Phase, View
from engine.casting import actions as do
from engine.casting.names import looks, wording
from engine.core import Refused
from engine.core.phrases import Text, plural
from renders.casting import draw_ticket

LONGEST_ANSWER = 100  # the most that a form's text field takes

routes = Routes()


def receipt(action: do.Action, after: View) -> Text | None:
    """The private confirmation of a bet that is still secret."""
    if isinstance(action, do.Bet) and after.bet is not None:
        return plural(
            "🤫 You bet on {count} right. You can change that until the last bet is in.",
            "🤫 You bet on {count} right. You can change that until the last bet is in.",
            after.bet,
        )
    return None


def _ticket(view: View) -> int:
    if view.ticket is None:
        raise Refused("You are directing this round, so you have no face. You will guess theirs.")
    return view.ticket


@routes.add("casting.face", FirstResponse.PRIVATE)
async def my_face(ctx: Context) -> Reply:
    table = await as_player(ctx)
    say, face, position = table.say, _ticket(table.view), table.view.position
    text = f"{say(face_line(face))} {plain(say(looks(table.view.line_up[face])))}."
    picture = await asyncio.to_thread(draw_ticket, say, table.view, face)
    if position.phase is not Phase.ANSWERS or table.seat not in position.waiting:
        return Reply(text, files=[picture])
    button = Button(say("Answer…"), answer_form.custom_id(table.ref(position.decision)), "primary")
    return Reply(paragraphs(text, question_line(table)), [(button,)], [picture])


@routes.add("casting.answer-form", FirstResponse.MODAL)
async def answer_form(ctx: Context) -> Form:
    table = await as_player(ctx)
    await table.check(do.Answer(0))
    say, view = table.say, table.view
    question = say(wording(view.question)) if view.question else ""
    return Form(
        say("You speak for {letter}", letter=LETTERS[_ticket(view)]),
        submit_answer.custom_id(table.ref(view.position.decision)),
        [TextField("answer", say("What would they say? (Not how they look.)"), question)],
    )


@routes.add("casting.answer")
async def submit_answer(ctx: Context) -> Reply | None:
    return await _answer(ctx, ctx.field("answer"))


async def _answer(ctx: Context, typed: str) -> Reply | None:
    table, text = await as_player(ctx), one_line(typed)
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise Refused("Write an answer of 1 to {most} characters.", most=LONGEST_ANSWER)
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
