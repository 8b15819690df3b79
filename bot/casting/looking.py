"""Looking at the line-up, the last reveal and the money, as any spectator may."""

import asyncio

from bot.casting.table import Sitting, Stage, command, letter, watch
from bot.ui.controls import Reply
from bot.ui.routes import Routes
from bot.ui.text import paragraphs, plain
from bot.ui.visit import First, Visit, slash
from engine.casting import Phase
from engine.casting.words import dollars
from engine.core import Refused
from renders.casting import draw_credits, draw_line_up, draw_reveal
from renders.picture import Picture

routes = Routes()


def standing(stage: Stage) -> str:
    """How the game stands, with the viewer's own secrets."""
    view, position = stage.view, stage.view.position
    richest_first = sorted(position.playing, key=lambda seat: -position.money[seat])
    money = (f"{stage.name(seat)} {dollars(position.money[seat])}" for seat in richest_first)
    lines = [f"💰 {' · '.join(money)}"]
    if position.phase is not Phase.OVER:
        director = stage.name(position.director)
        lines.append(f"🎬 Round {position.round} of {position.rounds}, directed by {director}.")
        lines += [asked(stage)] if view.question else []
    if view.ticket is not None:
        lines.append(f"🤫 You speak for {letter(view.ticket)}.")
    if view.bet is not None:
        lines.append(f"🤫 You have bet on {view.bet}.")
    return "\n".join(lines)


def asked(stage: Stage) -> str:
    return f"❓ **{plain(stage.view.question)}**" if stage.view.question else ""


def described(stage: Stage) -> str:
    faces = enumerate(stage.view.line_up)
    return "\n".join(f"{letter(face)} · {plain(one.looks)}" for face, one in faces)


async def clapperboard(at: Sitting) -> Picture:
    return await asyncio.to_thread(draw_line_up, at.view, at.words.names, at.words.text)


@routes.add("casting.line-up", First.PRIVATE)
async def line_up(visit: Visit) -> Reply:
    at = await watch(visit)
    return Reply(paragraphs(asked(at), described(at)), files=[await clapperboard(at)])


@command("lineup", "the seven faces, as a picture and in words")
@slash
async def _line_up(visit: Visit) -> Reply:
    return await line_up(visit)


@command("reveal", "how the last round came out")
@slash
async def _reveal(visit: Visit) -> Reply:
    at = await watch(visit)
    if (last := at.view.position.last) is None:
        raise Refused("No round has been revealed yet.")
    words = at.words
    picture = await asyncio.to_thread(draw_reveal, at.view.edition, last, words.names, words.text)
    return Reply(f"Round {last.round}, directed by {at.name(last.director)}.", files=[picture])


@command("money", "what everyone has earned")
@slash
async def _money(visit: Visit) -> Reply:
    at = await watch(visit)
    picture = await asyncio.to_thread(draw_credits, at.view, at.words.names)
    return Reply(standing(at), files=[picture])
