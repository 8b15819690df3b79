"""A choice in words: as a producer made it, as the reader did, and as the computer would have."""

from dataclasses import replace
from typing import NamedTuple

from bot.movie_maker.recap import Sentence
from engine.core import Seat
from engine.movie_maker import Edition, Goods, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.state import NOTHING, Position, ToBuy, one_card


class Voices(NamedTuple):
    theirs: str
    mine: str
    computers: str


class Choice(NamedTuple):
    theirs: Sentence
    mine: Sentence
    computers: Sentence


_BUY = Voices(
    "{player} bought {thing} for {amount}.",
    "You bought {thing} for {amount}.",
    "The computer would have bought {thing} for {amount}.",
)
_DECLINE = Voices(
    "{player} turned down {thing} at {amount}.",
    "You turned down {thing} at {amount}.",
    "The computer would have turned that down.",
)
_PAY_RETAKE = Voices(
    "{player} paid {amount} for a retake.",
    "You paid {amount} for a retake.",
    "The computer would have paid {amount} for it.",
)
_SIT_OUT = Voices(
    "{player} sat out a retake.",
    "You sat out a retake.",
    "The computer would have sat it out.",
)
_GIVE_UP = Voices(
    "{player} gave up {thing}.",
    "You gave up {thing}.",
    "The computer would have given up {thing}.",
)
_PLACE_OSCAR = Voices(
    "{player} gave the Oscar to {thing}.",
    "You gave the Oscar to {thing}.",
    "The computer would have given it to {thing}.",
)
_BID = Voices(
    "{player} bid up to {amount} for {thing}.",
    "You bid up to {amount} for {thing}.",
    "The computer would have bid up to {amount}.",
)
_PASS = Voices(
    "{player} passed on {thing} at auction.",
    "You passed on {thing} at auction.",
    "The computer would have passed.",
)
_PUT_UP = Voices(
    "{player} put {thing} up for auction, from {amount}.",
    "You put {thing} up for auction, from {amount}.",
    "The computer would have put {thing} up for auction, from {amount}.",
)
_PROPOSE = Voices(
    "{player} offered {thing} to {other} for {second}.",
    "You offered {thing} to {other} for {second}.",
    "The computer would have offered {thing} to {other} for {second}.",
)
_ACCEPT = Voices(
    "{player} agreed to give {thing} to {other} for {second}.",
    "You agreed to give {thing} to {other} for {second}.",
    "The computer would have agreed.",
)
_REJECT = Voices(
    "{player} declined to give {thing} to {other} for {second}.",
    "You declined to give {thing} to {other} for {second}.",
    "The computer would have declined.",
)
_WITHDRAW = Voices(
    "{player} withdrew an offer to {other}.",
    "You withdrew an offer to {other}.",
    "The computer would have withdrawn its offer to {other}.",
)
_MAKE_FILM = Voices(
    "{player} filmed {thing}.",
    "You filmed {thing} with {second}.",
    "The computer would have filmed {thing} with {second}.",
)
_NAME_FILM = Voices(
    "{player} named a film.",
    "You named a film.",
    "The computer would have named a film.",
)
_SELL = Voices(
    "{player} sold {thing} to the bank.",
    "You sold {thing} to the bank.",
    "The computer would have raised cash by selling {thing}.",
)
_BORROW = Voices(
    "{player} pledged {thing} to the bank.",
    "You pledged {thing} to the bank.",
    "The computer would have pledged {thing} to the bank.",
)
_REPAY = Voices(
    "{player} repaid the loan on {thing}.",
    "You repaid the loan on {thing}.",
    "The computer would have repaid the loan on {thing}.",
)
_ROLL = Voices(
    "{player} rolled.",
    "You went straight to your roll.",
    "The computer would have rolled.",
)
_RESIGN = Voices("{player} resigned.", "You resigned.", "The computer would have resigned.")


def choice(edition: Edition, position: Position, seat: Seat, action: do.Action) -> Choice:
    """A seat's action, given the position before it."""

    def about(
        voices: Voices, goods: Goods = NOTHING, amount: int = 0, other: Seat | None = None
    ) -> Choice:
        thing = holdings.describe(edition, goods)
        return _said(voices, Sentence("", amount, thing=thing, player=seat, other=other))

    def deal(voices: Voices, other: Seat, give: Goods, get: Goods, cash: int) -> Choice:
        thing, back = holdings.describe(edition, give, cash), holdings.describe(edition, get, -cash)
        return _said(voices, Sentence("", thing=thing, second=back, player=seat, other=other))

    match action:
        case do.Buy() | do.Decline():
            asked = position.question
            assert isinstance(asked, ToBuy)
            if isinstance(action, do.Decline):
                return about(_DECLINE, asked.goods, asked.price * len(asked.goods))
            goods = Goods(locations=action.count) if asked.goods.locations else asked.goods
            return about(_BUY, goods, asked.price * action.count)
        case do.Retake(pay):
            return about(_PAY_RETAKE if pay else _SIT_OUT, amount=edition.prices.retake)
        case do.GiveUp(card):
            return about(_GIVE_UP, one_card(card))
        case do.PlaceOscar(story):
            return about(_PLACE_OSCAR, one_card(story))
        case do.Bid(auction, amount, maximum):
            return about(_BID, position.auction(auction).lot, maximum or amount)
        case do.Pass(auction):
            return about(_PASS, position.auction(auction).lot)
        case do.PutUp(lot, reserve):
            return about(_PUT_UP, lot, reserve)
        case do.Propose(to, give, get, cash):
            return deal(_PROPOSE, to, give, get, cash)
        case do.Accept(number) | do.Reject(number):
            offer, voices = position.offer(number), _ACCEPT if action.type == "accept" else _REJECT
            return deal(voices, offer.maker, offer.get, offer.give, -offer.cash)
        case do.Withdraw(number):
            return about(_WITHDRAW, other=position.offer(number).recipient)
        case do.MakeFilm(story, director, male_star, female_star):
            crew = holdings.describe(edition, Goods((director, male_star, female_star)))
            title = edition.cards[story].name
            return _said(_MAKE_FILM, Sentence("", thing=title, second=crew, player=seat))
        case do.NameFilm():
            return about(_NAME_FILM)
        case do.Sell(goods):
            return about(_SELL, goods)
        case do.Borrow(story):
            return about(_BORROW, one_card(story))
        case do.Repay(story):
            return about(_REPAY, one_card(story))
        case do.Roll():
            return about(_ROLL)
        case do.Resign():
            return about(_RESIGN)


def _said(voices: Voices, facts: Sentence) -> Choice:
    return Choice(*(replace(facts, template=template) for template in voices))
