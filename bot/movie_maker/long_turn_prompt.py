"""The prompt between a long turn's rolls: the player's auctions, their offers, and the dice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.controls import Button, Prompt
from bot.movie_maker import auctions, cash, effects, offers, summaries, turn
from bot.movie_maker.context import TableView
from bot.movie_maker.decisions import is_first_roll
from engine.core.phrases import Text, phrase, plural, sentences
from engine.movie_maker import View
from engine.movie_maker.auctions import before_rolling
from engine.movie_maker.state import Auction

_VERY_LAST_CARDS = 2


def roll_prompt(table: TableView) -> Prompt:
    position = table.view.position
    view, ref = table.view.as_seat(position.turn), table.ref(position.question_id)
    who = table.mention(position.turn)
    if waiting := before_rolling(view):
        return _auctions_first(table, waiting)

    lines = [table.say(_rolls_left(view, who))]
    # The board shows everyone's next film, and the story tells of one that is near.
    is_near = is_first_roll(view) and summaries.is_nearly_a_film(view, position.turn)
    if table.explains(position.question_id) or (is_near and table.view.seat is not None):
        lines.append(f"-# {table.say(summaries.needs_text(view, position.turn))}")
    if is_first_roll(view) or position.cards_left <= _VERY_LAST_CARDS:
        lines += map(table.say, summaries.last_turn_lines(view))
    dice = [
        Button(
            table.say("Roll", context="the dice, on a button"),
            turn.roll.custom_id(ref),
            "primary",
            "🎲",
        )
    ]
    if position.rolls_left:
        on = Button(table.say("Roll on"), turn.roll_on.custom_id(ref), "primary", "🎲")
        dice = [on, Button(table.say("Roll once"), turn.roll.custom_id(ref))]
        if table.explains(position.question_id):
            lines.append(table.say("-# **Roll on** rolls until you have a choice."))
    # An offer has a message of its own, and My move lists them all, so it is repeated just once.
    for offer in position.offers if table.view.seat is None and is_first_roll(view) else ():
        if offer.recipient == position.turn and not offer.accepted:
            lines.append(offers.in_one_line(table, offer))
            return Prompt("\n".join(lines), (offers.answer_buttons(table, offer), tuple(dice)))
    return Prompt("\n".join(lines), (tuple(dice),))


def _auctions_first(table: TableView, waiting: Sequence[Auction]) -> Prompt:
    """Each lot has a message of its own, so only a single one is offered again here."""
    seat = table.view.position.turn
    who, (auction, *others) = table.mention(seat), waiting
    if others:
        text = plural(
            "{player}, answer {count} auction before you roll.",
            "{player}, answer {count} auctions before you roll.",
            len(waiting),
            player=who,
        )
        return Prompt(table.say(text), ((auctions.all_lots_button(table),),))
    lines = [
        *auctions.lot_lines(table, auction, [seat]),
        *effects.of_lot(table, auction, only=seat),
    ]
    note = sentences(cash.in_words(table.view, seat), phrase("Then you roll."))
    lines.append(f"-# {table.say(note)}")
    buttons = auctions.bid_buttons(replace(table, view=table.view.as_seat(seat)), auction)
    return Prompt("\n".join(lines), (buttons,))


def _rolls_left(view: View, who: str) -> Text:
    rolls = view.position.rolls_left + 1
    if not is_first_roll(view):
        return plural(
            "{player}, one roll remains.", "{player}, {count} rolls remain.", rolls, player=who
        )
    if summaries.goes_again(view):
        return plural(
            "{player}, you have {count} roll, then another turn.",
            "{player}, you have {count} rolls, then another turn.",
            rolls,
            player=who,
        )
    return plural(
        "{player}, you have {count} roll.", "{player}, you have {count} rolls.", rolls, player=who
    )
