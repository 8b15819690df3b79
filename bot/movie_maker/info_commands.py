"""Read-only commands, open to spectators: `/hand` and `/board`."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Reply, Row, in_rows
from bot.movie_maker import (
    auctions,
    bank,
    descriptions,
    films,
    past_rolls,
    summaries,
    titles,
    trades,
)
from bot.movie_maker.context import TableContext, as_spectator, command
from engine.core import Refused, Seat
from engine.core.money import brief, money
from engine.movie_maker import holdings
from engine.movie_maker.names import describe
from engine.movie_maker.state import Film, Producer
from engine.movie_maker.worth import income, repayment

routes = Routes()


@routes.add("mm.hand", FirstResponse.PRIVATE)
async def my_hand(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    if table.seat is None:
        raise Refused("You are not playing in this game. `/hand player:` shows anyone's hand.")
    return await asyncio.to_thread(_hand_reply, table, table.seat)


def _hand_reply(table: TableContext, seat: Seat) -> Reply:
    view, edition, producer = table.view, table.view.edition, table.view.position.producers[seat]
    is_own = seat == table.seat and table.row.live and not producer.out
    player, cash, pay = table.name(seat), money(producer.cash), income(edition, producer)
    lines = [
        table.say(
            "{player} has {cash}, and earns {pay} a lap.", player=player, cash=cash, pay=money(pay)
        )
        if pay
        else table.say("{player} has {cash}.", player=player, cash=cash)
    ]
    lines += (_film_line(table, producer, film) for film in producer.films)
    if lots := holdings.lots(view.position, seat):
        lines.append(table.say("Up for auction: {goods}.", goods=describe(edition, lots)))
    rows: list[Row] = []
    if is_own:
        spares, deal_rows = trades.suggested_deals(table, view)
        lines += [
            *summaries.own_bid_lines(table),
            *[table.say("Your bids leave {cash} free.", cash=brief(holdings.spendable(view)))]
            * bool(view.maximums),
            f"**{table.say(summaries.needs_text(view, seat))}**",
            *spares,
        ]
        rows = [*deal_rows, *in_rows(_action_buttons(table))]
    picture = descriptions.hand(view, table.words, seat)
    return Reply("\n".join(lines), rows, [picture])


def _film_line(table: TableContext, owner: Producer, film: Film) -> str:
    edition = table.view.edition
    title = f"🎞️ **{summaries.film_title(table, film)}**{' 🏆' if film.oscar else ''}"
    if film.pledged:
        return table.say(
            "{film}: pledged, {repayment} to get it back",
            film=title,
            repayment=brief(repayment(edition, film)),
        )
    return table.say(
        "{film}: {earnings}", film=title, earnings=summaries.value_and_income(edition, owner, film)
    )


def _action_buttons(table: TableContext) -> Sequence[Button]:
    me, ref = table.view.me, table.ref()
    buttons = [Button(table.say("Trade"), trades.choose_partner.custom_id(ref), emoji="🤝")]
    if summaries.ready_film(table.view, me.seat):
        buttons.insert(
            0,
            Button(
                table.say("Make a film…"), films.casting_panel.custom_id(ref, 0, 0), "success", "🎬"
            ),
        )
    if holdings.tradable(table.view.position, me.seat):
        buttons.append(
            Button(table.say("Auction…"), auctions.choose_lot.custom_id(ref), emoji="🔨")
        )
    if me.films:
        buttons.append(Button(table.say("Loans…"), bank.open_bank.custom_id(ref), emoji="🏦"))
        buttons.append(Button(table.say("Titles…"), titles.choose_film.custom_id(ref), emoji="✍️"))
    return (*buttons, Button(table.say("Board"), show_board.custom_id(ref)))


@command(
    "hand",
    "your cards and films, what you still need, and who has a spare",
    player="Look at somebody else's hand; all hands are open",
)
async def hand_command(ctx: Context, player: discord.User | None = None) -> Reply:
    if player is None:
        return await my_hand(ctx)
    table = await as_spectator(ctx)
    seat = table.row.seat_of(player.id)
    if seat is None:
        raise Refused("They are not playing in this game.")
    return await asyncio.to_thread(_hand_reply, table, seat)


@routes.add("mm.board")
async def show_board(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    words = replace(table.words, names=table.row.names)
    picture = await asyncio.to_thread(descriptions.board, table.view, words)
    return Reply(summaries.standings_text(table), [(past_rolls.button(table),)], [picture])


@command(
    "board",
    "see the board as it stands, or as any roll left it",
    roll="A roll of this game, by its number",
)
@app_commands.autocomplete(roll=past_rolls.suggest_rolls)
async def board_command(ctx: Context, roll: Typed | None = None) -> Reply:
    return await (show_board(ctx) if roll is None else past_rolls.show_typed_roll(ctx, roll))


commands = [hand_command, board_command]
