"""Decisions in the few words that a phone's notification shows, and the rules behind them."""

from bot.movie_maker.context import TableView
from engine.core.money import brief
from engine.core.phrases import Text, phrase
from engine.movie_maker import View
from engine.movie_maker.names import describe
from engine.movie_maker.state import Debt, Offer, ToBuy, ToGiveUp, ToPlaceOscar, ToRetake, ToRoll


def in_words(table: TableView, decision: int) -> Text:
    view, edition, position = table.view, table.view.edition, table.view.position
    for auction in position.auctions:
        if auction.id == decision:
            return phrase("bid for {lot}?", lot=describe(edition, auction.lot))
    for offer in position.offers:
        if offer.id == decision:
            return _offer(view, offer)
    match position.question:
        case ToBuy(goods, price):
            lot = describe(edition, goods)
            if len(goods) > 1:
                return phrase("buy {goods} for {price} each?", goods=lot, price=brief(price))
            return phrase("buy {goods} for {price}?", goods=lot, price=brief(price))
        case ToRetake(price):
            return phrase("pay {price} for a retake?", price=brief(price))
        case ToGiveUp():
            return phrase("choose a card to give up")
        case ToPlaceOscar():
            return phrase("choose the film for your Oscar")
        case Debt(amount):
            return phrase("raise cash for a debt of {sum}", sum=brief(amount))
        case _ if view.options.turns == "long":
            return phrase("your turn")
        case _:
            return phrase("your roll")


def _offer(view: View, offer: Offer) -> Text:
    gets, gives = (describe(view.edition, goods, cash) for _, goods, cash in offer.sides())
    return phrase("take {gets} for your {gives}?", gets=gets, gives=gives)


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
