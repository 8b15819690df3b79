"""Read-only commands, open to spectators: the line-up, the last reveal and the money."""

import asyncio

from bot.casting.context import TableContext, TableView, as_spectator, command, face_letter
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Reply
from bot.messages.text import paragraphs, plain
from engine.casting import Phase
from engine.casting.words import dollars
from engine.core import Refused
from renders.casting import draw_credits, draw_line_up, draw_reveal
from renders.picture import Picture

routes = Routes()


def summary(table: TableView) -> str:
    """The money, the round and the viewer's own secrets."""
    view, position = table.view, table.view.position
    richest_first = sorted(position.playing, key=lambda seat: -position.money[seat])
    money = (f"{table.name(seat)} {dollars(position.money[seat])}" for seat in richest_first)
    lines = [f"💰 {' · '.join(money)}"]
    if position.phase is not Phase.OVER:
        director = table.name(position.director)
        lines.append(f"🎬 Round {position.round} of {position.rounds}, directed by {director}.")
        lines += [question_line(table)] if view.question else []
    if view.ticket is not None:
        lines.append(f"🤫 You speak for {face_letter(view.ticket)}.")
    if view.bet is not None:
        lines.append(f"🤫 You have bet on {view.bet}.")
    return "\n".join(lines)


def question_line(table: TableView) -> str:
    return f"❓ **{plain(table.view.question)}**" if table.view.question else ""


def line_up_text(table: TableView) -> str:
    faces = enumerate(table.view.line_up)
    return "\n".join(f"{face_letter(face)} · {plain(candidate.looks)}" for face, candidate in faces)


async def line_up_picture(table: TableContext) -> Picture:
    return await asyncio.to_thread(draw_line_up, table.view, table.words.names, table.words.text)


@routes.add("casting.line-up", FirstResponse.PRIVATE)
async def line_up(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    return Reply(
        paragraphs(question_line(table), line_up_text(table)), files=[await line_up_picture(table)]
    )


command("lineup", "the seven faces, as a picture and in words")(line_up.handler)


@command("reveal", "how the last round came out")
async def _reveal(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    if (last := table.view.position.last) is None:
        raise Refused("No round has been revealed yet.")
    words = table.words
    picture = await asyncio.to_thread(
        draw_reveal, table.view.edition, last, words.names, words.text
    )
    return Reply(f"Round {last.round}, directed by {table.name(last.director)}.", files=[picture])


@command("money", "what everyone has earned")
async def _money(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    words = table.words
    picture = await asyncio.to_thread(draw_credits, table.view, words.names, words.standings)
    return Reply(summary(table), files=[picture])
