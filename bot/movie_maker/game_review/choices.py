"""A choice in words: as a producer made it, as the reader did, and as the computer would have."""

from dataclasses import replace
from typing import NamedTuple

from bot.movie_maker.recap import Sentence
from engine.core import Seat
from engine.core.phrases import Template
from engine.movie_maker import Edition, Goods
from engine.movie_maker import actions as do
from engine.movie_maker.names import card_name, describe
from engine.movie_maker.state import NOTHING, Position, ToBuy, one_card


class Voices(NamedTuple):
    theirs: Template
    mine: Template
    computers: Template


class Choice(NamedTuple):
    theirs: Sentence
    mine: Sentence
    computers: Sentence


_BUY = Voices(
    Template("{player} bought {thing} for {amount}."),
    Template("You bought {thing} for {amount}."),
    Template("The computer would have bought {thing} for {amount}."),
)
_DECLINE = Voices(
    Template("{player} turned down {thing} at {amount}."),
    Template("You turned down {thing} at {amount}."),
    Template("The computer would have turned that down."),
)
_PAY_RETAKE = Voices(
    Template("{player} paid {amount} for a retake."),
    Template("You paid {amount} for a retake."),
    Template("The computer would have paid {amount} for it."),
)
_SIT_OUT = Voices(
    Template("{player} sat out a retake."),
    Template("You sat out a retake."),
    Template("The computer would have sat it out."),
)
_GIVE_UP = Voices(
    Template("{player} gave up {thing}."),
    Template("You gave up {thing}."),
    Template("The computer would have given up {thing}."),
)
_PLACE_OSCAR = Voices(
    Template("{player} gave the Oscar to {thing}."),
    Template("You gave the Oscar to {thing}."),
    Template("The computer would have given it to {thing}."),
)
_BID = Voices(
    Template("{player} bid up to {amount} for {thing}."),
    Template("You bid up to {amount} for {thing}."),
    Template("The computer would have bid up to {amount}."),
)
_PASS = Voices(
    Template("{player} passed on {thing} at auction."),
    Template("You passed on {thing} at auction."),
    Template("The computer would have passed."),
)
_PUT_UP = Voices(
    Template("{player} put {thing} up for auction, from {amount}."),
    Template("You put {thing} up for auction, from {amount}."),
    Template("The computer would have put {thing} up for auction, from {amount}."),
)
_PROPOSE = Voices(
    Template("{player} offered {thing} to {other} for {second}."),
    Template("You offered {thing} to {other} for {second}."),
    Template("The computer would have offered {thing} to {other} for {second}."),
)
_ACCEPT = Voices(
    Template("{player} agreed to give {thing} to {other} for {second}."),
    Template("You agreed to give {thing} to {other} for {second}."),
    Template("The computer would have agreed."),
)
_REJECT = Voices(
    Template("{player} declined to give {thing} to {other} for {second}."),
    Template("You declined to give {thing} to {other} for {second}."),
    Template("The computer would have declined."),
)
_WITHDRAW = Voices(
    Template("{player} withdrew an offer to {other}."),
    Template("You withdrew an offer to {other}."),
    Template("The computer would have withdrawn its offer to {other}."),
)
_MAKE_FILM = Voices(
    Template("{player} filmed {thing}."),
    Template("You filmed {thing} with {second}."),
    Template("The computer would have filmed {thing} with {second}."),
)
_NAME_FILM = Voices(
    Template("{player} named a film."),
    Template("You named a film."),
    Template("The computer would have named a film."),
)
_SELL = Voices(
    Template("{player} sold {thing} to the bank."),
    Template("You sold {thing} to the bank."),
    Template("The computer would have raised cash by selling {thing}."),
)
_BORROW = Voices(
    Template("{player} pledged {thing} to the bank."),
    Template("You pledged {thing} to the bank."),
    Template("The computer would have pledged {thing} to the bank."),
)
_REPAY = Voices(
    Template("{player} repaid the loan on {thing}."),
    Template("You repaid the loan on {thing}."),
    Template("The computer would have repaid the loan on {thing}."),
)
_ROLL = Voices(
    Template("{player} rolled."),
    Template("You went straight to your roll."),
    Template("The computer would have rolled."),
)
_RESIGN = Voices(
    Template("{player} resigned."),
    Template("You resigned."),
    Template("The computer would have resigned."),
)


def choice(edition: Edition, position: Position, seat: Seat, action: do.Action) -> Choice:
    """A seat's action, given the position before it."""

    def about(
        voices: Voices, goods: Goods = NOTHING, amount: int = 0, other: Seat | None = None
    ) -> Choice:
        thing = describe(edition, goods)
        return _said(voices, Sentence(voices.theirs, amount, thing=thing, player=seat, other=other))

    def deal(voices: Voices, other: Seat, give: Goods, get: Goods, cash: int) -> Choice:
        thing, back = describe(edition, give, cash), describe(edition, get, -cash)
        return _said(
            voices, Sentence(voices.theirs, thing=thing, second=back, player=seat, other=other)
        )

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
            crew = describe(edition, Goods((director, male_star, female_star)))
            title = card_name(edition.cards[story])
            return _said(
                _MAKE_FILM, Sentence(_MAKE_FILM.theirs, thing=title, second=crew, player=seat)
            )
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
