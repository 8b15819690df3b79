"""The prompt between a long turn's rolls: the player's auctions, their offers, and the dice."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages.controls import Button, Prompt
from bot.movie_maker import auctions, cash, effects, offers, summaries, turn
from bot.movie_maker.context import TableView
from engine.core.words import count, listed
from engine.movie_maker import View
from engine.movie_maker.auctions import before_rolling
from engine.movie_maker.holdings import describe
from engine.movie_maker.turns import next_seat


def roll_prompt(table: TableView) -> Prompt:
    position = table.view.position
    view, ref = table.view.as_seat(position.turn), table.ref(position.question_id)
    lines = [f"{table.mention(position.turn)}, {_rolls_left(view)}"]
    if waiting := before_rolling(view):
        which = "this auction" if len(waiting) == 1 else f"{len(waiting)} auctions"
        lines[0] += f" First answer {which}."
        lines += auctions.lot_lines(table, waiting[0])
        lines += effects.of_lot(table, waiting[0], only=position.turn)
        secret = " A bid is your secret maximum." if view.options.auction == "sealed" else ""
        lines.append(f"-# {cash.in_words(table.view, position.turn)}{secret}")
        buttons = auctions.bid_buttons(replace(table, view=view), waiting[0])
        if waiting[1:]:
            buttons = (*buttons, auctions.all_lots_button(table))
        return Prompt("\n".join(lines), (buttons,))

    has = cash.in_words(table.view, position.turn)
    lines.append(f"-# {has} {summaries.needs_text(view, position.turn)}")
    lines += [*summaries.last_cards_lines(view), *_pending_lines(view)]
    dice = [Button("Roll", turn.roll.custom_id(ref), "primary", "🎲")]
    if position.rolls_left:
        on = Button("Roll on", turn.roll_on.custom_id(ref), "primary", "🎲")
        dice = [on, Button("Roll once", turn.roll.custom_id(ref))]
        if position.turn_number <= len(position.producers) and _is_first_roll(view):
            lines.append("-# **Roll on** keeps rolling until you have something to decide.")
    for offer in position.offers if table.view.seat is None else ():  # My move lists them all
        if offer.recipient == position.turn and not offer.accepted:
            lines += [f"🤝 {table.name(offer.maker)} has made you an offer."]
            lines += offers.deal_lines(table, offer)
            return Prompt("\n".join(lines), (offers.answer_buttons(table, offer), tuple(dice)))
    return Prompt("\n".join(lines), (tuple(dice),))


def _pending_lines(view: View) -> Iterator[str]:
    position, seat = view.position, view.me.seat
    if lots := [describe(view.edition, one.lot) for one in position.auctions if one.host == seat]:
        yield f"-# The others bid for {listed(lots)} once your turn ends."
    if any(offer.maker == seat for offer in position.offers):
        yield "-# You can roll while your offer is open."


def _rolls_left(view: View) -> str:
    position, rolls = view.position, count(view.position.rolls_left + 1, "roll")
    again = next_seat(view.options, position) == position.turn
    then = ", and then another turn as the order turns back" if again else ""
    return f"your turn: {rolls}{then}." if _is_first_roll(view) else f"{rolls} left."


def _is_first_roll(view: View) -> bool:
    return view.position.rolls_left + 1 == view.edition.long_turn
