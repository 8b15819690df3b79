"""Telling a roll briefly: one that does nothing, and all those of a long turn."""

from collections.abc import Sequence

from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.goods import with_card_kinds
from engine.core.words import count, money
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import one_card

SPARED = {
    SquareKind.BOX_OFFICE: "no film to collect for",
    SquareKind.LOCATIONS: "none left to buy",
    SquareKind.COMPANY: "no rent to pay",
    SquareKind.OSCAR: "nothing to win",
    SquareKind.FLOP: "no film to lose",
    SquareKind.STAR_WALKOUT: "no star to lose",
    SquareKind.DIRECTOR_LOSS: "no director to lose",
    SquareKind.PUBLICITY_BREAK: "no charity card to hand in",
    SquareKind.LICENCE_LOST: "no location to lose",
    SquareKind.BAD_PUBLICITY: "no film to harm",
    SquareKind.BAD_WEATHER: "no story to hold up",
}


def short_lines(table: TableView, events: Sequence[ev.Event]) -> dict[int, str]:
    """What is told in place of the usual line, by the event's index. An empty one is left out."""
    lines = _roll_lines(table, events)
    if table.view.options.turns != "long":
        return lines
    sitting_out = {event.seat for event in events if isinstance(event, ev.SitsOut)}
    for index, event in enumerate(events):
        match event:
            case ev.Declined(seat, goods, unaffordable) if goods.cards:
                why = "cannot afford" if unaffordable else "turns down"
                card = describe(table.view.edition, goods)
                lines[index] = f"{table.name(seat)} {why} **{card}**: it goes to auction."
            case ev.SitsOut(seat, rolls, unaffordable):
                why = " cannot pay, and" if unaffordable else ""
                lines[index] = f"{table.name(seat)}{why} misses {count(rolls, 'roll')}."
            case ev.MissedTurn(seat):
                owed = f"{table.name(seat)} still has a roll to miss."
                lines[index] = "" if seat in sitting_out else owed
            case _:
                pass
    return lines


def _roll_lines(table: TableView, events: Sequence[ev.Event]) -> dict[int, str]:
    """A roll is always its move's first event."""
    if not (events and isinstance(roll := events[0], ev.Rolled)):
        return {}
    edition, lines = table.view.edition, {}
    square = edition.board[roll.square]
    takings, result = "", f" and lands on **{square.name}**"
    for index, event in enumerate(events):
        match event:
            case ev.Spared(_, cause):
                result = f" to {square.name}: {SPARED[cause]}"
            case _ if table.view.options.turns != "long":
                continue
            case ev.Received(_, amount, SquareKind.BOX_OFFICE) if roll.square:
                takings = f", collects **{money(amount)}** at the Box Office"
            case ev.Received(_, amount, SquareKind.BOX_OFFICE):
                result = f" and collects **{money(amount)}** at the Box Office"
            case ev.Received(_, amount, SquareKind.BEARER):
                result = f" and gets **{money(amount)}** from the bank"
            case ev.Drew(_, card):
                result = f" and draws {with_card_kinds(edition, one_card(card))}"
            case _:
                continue
        lines[index] = ""
    dice = f"{roll.dice[0]} + {roll.dice[1]}"
    rolls = f"{SEAT_EMOJI[roll.seat]} {table.name(roll.seat)} rolls {dice}"
    return {**lines, 0: f"{rolls}{takings}{result}."}
