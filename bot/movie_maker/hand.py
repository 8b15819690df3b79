"""Looking at a hand, and at the board."""

import asyncio

import discord
from discord import app_commands

from bot.movie_maker import advice, auctions, bank, films, trades
from bot.movie_maker.table import Sitting, command, watch
from bot.ui.controls import Button, Reply, Row
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit, slash
from engine.core import Refused, Seat
from engine.core.words import brief, money
from engine.movie_maker import holdings
from engine.movie_maker.worth import income, repayment
from renders.movie_maker import draw_board, draw_hand

routes = Routes()


@routes.add("mm.hand", First.PRIVATE)
async def my_hand(visit: Visit) -> Reply:
    at = await watch(visit)
    if at.seat is None:
        raise Refused("You are not playing in this game. `/hand player:` shows anyone's hand.")
    return await _hand(at, at.seat)


async def _hand(at: Sitting, seat: Seat) -> Reply:
    view, edition, producer = at.view, at.view.edition, at.view.position.producers[seat]
    mine = seat == at.seat and at.table.live and not producer.out
    lines = [f"{at.name(seat)} has {money(producer.cash)}"]
    lines[0] += f", and earns {money(pay)} a lap." if (pay := income(edition, producer)) else "."
    lines += (
        f"🎞️ **{advice.title(edition, film)}**{' 🏆' if film.oscar else ''}: "
        + (
            f"pledged, {brief(repayment(edition, film))} to get it back"
            if film.pledged
            else advice.prospects(edition, producer, film)
        )
        for film in producer.films
    )
    if lots := holdings.lots(view.position, seat):
        lines.append(f"Up for auction: {holdings.describe(edition, lots)}.")
    if mine:
        lines += [
            *advice.own_bids(view),
            f"**{advice.needs(view, seat)}**",
            *advice.spares(at, seat),
        ]
    picture = await asyncio.to_thread(draw_hand, edition, producer, at.table.names)
    return Reply("\n".join(lines), [_errands(at)] if mine else [], [picture])


def _errands(at: Sitting) -> Row:
    me, anchor = at.view.me, at.anchor()
    buttons = [Button("Trade", trades.choose_partner.at(anchor), emoji="🤝")]
    if advice.ready_film(at.view, me.seat):
        buttons.insert(0, Button("Make a film…", films.recast.at(anchor, 0, 0), "success", "🎬"))
    if holdings.tradable(at.view.position, me.seat):
        buttons.append(Button("Auction…", auctions.choose_lot.at(anchor), emoji="🔨"))
    if me.films:
        buttons.append(Button("Loans…", bank.visit_bank.at(anchor), emoji="🏦"))
    return tuple(buttons)


@command("hand", "your cards and films, what you still need, and who has a spare")
@app_commands.describe(player="Look at somebody else's hand; all hands are open")
@slash
async def hand_command(visit: Visit, player: discord.User | None = None) -> Reply:
    if player is None:
        return await my_hand(visit)
    at = await watch(visit)
    seat = at.table.seat_of(player.id)
    if seat is None:
        raise Refused("They are not playing in this game.")
    return await _hand(at, seat)


@command("board", "see the board as it stands")
@slash
async def board_command(visit: Visit) -> Reply:
    at = await watch(visit)
    picture = await asyncio.to_thread(draw_board, at.view, at.table.names)
    return Reply(advice.standing(at), files=[picture])


commands = [hand_command, board_command]
