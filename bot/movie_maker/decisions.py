"""Decisions in the few words that a phone's notification shows, and the rules behind them."""

from bot.movie_maker.context import TableView
from engine.core.words import brief
from engine.movie_maker import View
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import Debt, Offer, ToBuy, ToGiveUp, ToPlaceOscar, ToRetake, ToRoll


def in_words(table: TableView, decision: int) -> str:
    view, edition, position = table.view, table.view.edition, table.view.position
    for auction in position.auctions:
        if auction.id == decision:
            return f"bid for {describe(edition, auction.lot)}?"
    for offer in position.offers:
        if offer.id == decision:
            return _offer(view, offer)
    match position.question:
        case ToBuy(goods, price):
            each = " each" if len(goods) > 1 else ""
            return f"buy {describe(edition, goods)} for {brief(price)}{each}?"
        case ToRetake(price):
            return f"pay {brief(price)} for a retake?"
        case ToGiveUp():
            return "choose a card to give up"
        case ToPlaceOscar():
            return "choose the film for your Oscar"
        case Debt(amount):
            return f"raise cash for a debt of {brief(amount)}"
        case _ if view.options.turns == "long":
            return "your turn"
        case _:
            return "your roll"


def _offer(view: View, offer: Offer) -> str:
    gets, gives = (describe(view.edition, goods, cash) for _, goods, cash in offer.sides())
    return f"take {gets} for your {gives}?"


def rule_of(view: View, decision: int) -> str | None:
    position = view.position
    if any(auction.id == decision for auction in position.auctions):
        return "auction"
    match position.question if decision == position.question_id else None:
        case ToBuy(goods):
            return "card" if goods.cards else "company" if goods.companies else None
        case ToRoll() if view.options.turns == "single" or _opens_first_turn(view):
            return "roll"
        case _:
            return None


def _opens_first_turn(view: View) -> bool:
    return is_first_roll(view) and view.position.turn_number < len(view.position.producers)


def is_first_roll(view: View) -> bool:
    """Of a long turn."""
    return view.position.rolls_left + 1 == view.edition.long_turn
