"""Read-only commands, open to spectators: the line-up, the last reveal and the money."""

import asyncio
from collections.abc import Iterable, Sequence

from bot.casting.context import TableContext, TableView, as_spectator, command, face_letter
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Reply
from bot.messages.text import paragraphs, plain
from engine.casting import Phase
from engine.casting.names import dollars, looks, wording
from engine.core import Refused, Seat
from engine.core.phrases import Phrase, phrase
from renders.casting import draw_credits, draw_line_up, draw_reveal
from renders.picture import Picture

routes = Routes()


def summary(table: TableView) -> str:
    """The money, the round and the viewer's own secrets."""
    say, view, position = table.say, table.view, table.view.position
    richest_first = sorted(position.playing, key=lambda seat: -position.money[seat])
    lines = [money_line(table, position.money, richest_first)]
    if position.phase is not Phase.OVER:
        lines.append(
            say(
                "🎬 Round {number} of {rounds}, directed by {player}.",
                number=position.round,
                rounds=position.rounds,
                player=table.name(position.director),
            )
        )
        lines += [question_line(table)] if view.question else []
    if view.ticket is not None:
        lines.append(say(face_line(view.ticket)))
    if view.bet is not None:
        lines.append(say("🤫 You have bet on {number}.", number=view.bet))
    return "\n".join(lines)


def money_line(table: TableView, money: Sequence[int], seats: Iterable[Seat]) -> str:
    balances = (f"{table.name(seat)} {table.say(dollars(money[seat]))}" for seat in seats)
    return f"💰 {' · '.join(balances)}"


def face_line(face: int) -> Phrase:
    return phrase("🤫 You speak for {letter}.", letter=face_letter(face))


def answer_line(table: TableView, agent: Seat, text: int) -> str:
    return table.say("{player}: “{answer}”", player=table.name(agent), answer=table.text(text))


def question_line(table: TableView) -> str:
    question = table.view.question
    return f"❓ **{plain(table.say(wording(question)))}**" if question else ""


def line_up_text(table: TableView) -> str:
    return "\n".join(
        f"{face_letter(face)} · {plain(table.say(looks(candidate)))}"
        for face, candidate in enumerate(table.view.line_up)
    )


async def line_up_picture(table: TableContext) -> Picture:
    words = table.words
    return await asyncio.to_thread(draw_line_up, words.say, table.view, words.names, words.text)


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
        draw_reveal, words.say, table.view.edition, last, words.names, words.text
    )
    text = table.say(
        "Round {number}, directed by {player}.", number=last.round, player=table.name(last.director)
    )
    return Reply(text, files=[picture])


@command("money", "what everyone has earned")
async def _money(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    words = table.words
    picture = await asyncio.to_thread(
        draw_credits, words.say, table.view, words.names, words.standings
    )
    return Reply(summary(table), files=[picture])
