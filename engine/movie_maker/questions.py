"""Answering the question that a square puts to the player on turn."""

from dataclasses import replace
from typing import TypeVar

from engine.core import Refused
from engine.core.frozen import copy_with
from engine.core.phrases import Phrase, either, listed, phrase
from engine.movie_maker import auctions, debts, films, holdings, squares
from engine.movie_maker.actions import Buy, GiveUp, PlaceOscar, Retake
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.events import Bought, Declined, Spared, WonOscar
from engine.movie_maker.names import card_name, describe
from engine.movie_maker.play import Play
from engine.movie_maker.state import (
    Debt,
    Film,
    Goods,
    Position,
    Producer,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    ToRoll,
    UnderAuction,
    View,
)

RETAKE_TURNS = 2

QuestionT = TypeVar("QuestionT")

_INSTEAD: dict[type, Phrase] = {
    ToRoll: phrase("Not now: it is your turn to roll."),
    ToBuy: phrase("Not now: decide whether to buy."),
    UnderAuction: phrase("Not now: a drawn card is being auctioned."),
    ToRetake: phrase("Not now: choose between paying for the retake and sitting it out."),
    ToGiveUp: phrase("Not now: choose which card to give up."),
    ToPlaceOscar: phrase("Not now: choose the film that wins the Oscar."),
    Debt: phrase("Not now: raise the money that you owe."),
}


def check_asked(view: View, kind: type[QuestionT]) -> QuestionT:
    position = view.position
    if position.turn != view.seat:
        raise Refused("It is {player}'s turn, not yours.", about=position.turn)
    return _asked(position, kind)


def _asked(position: Position, kind: type[QuestionT]) -> QuestionT:
    if not isinstance(position.question, kind):
        raise Refused(_INSTEAD[type(position.question)])
    return position.question


def check_roll(view: View) -> None:
    check_asked(view, ToRoll)
    if waiting := auctions.before_rolling(view):
        lots = listed(describe(view.edition, auction.lot) for auction in waiting)
        raise Refused("Before you roll, bid or pass for {lots}.", lots=lots)


def oscar_nominees(producer: Producer) -> list[Film]:
    return [film for film in producer.showing if not film.oscar]


def check_buy(view: View, action: Buy) -> None:
    question = check_asked(view, ToBuy)
    if not 1 <= action.count <= len(question.goods):
        raise Refused(
            "You can buy {numbers} here.", numbers=either(range(1, len(question.goods) + 1))
        )
    holdings.check_cash(view, question.price * action.count)


def buy(play: Play, action: Buy) -> None:
    seat = play.position.turn
    question = _asked(play.position, ToBuy)
    goods = Goods(locations=action.count) if question.goods.locations else question.goods
    play.pay(seat, None, question.price * action.count)
    play.give(seat, goods)
    if goods.locations:
        play.restock(locations=-goods.locations)
    if goods.companies and play.options.turns == "long":
        bought = play.position.new_companies + goods.companies
        play.position = copy_with(play.position, new_companies=bought)
    elif goods.companies:
        play.put(copy_with(play[seat], new_company=goods.companies[0]))
    play.tell(Bought(seat, goods, question.price * action.count))
    play.resolved()


def decline(play: Play, *, unaffordable: bool = False) -> None:
    seat = play.position.turn
    goods = _asked(play.position, ToBuy).goods
    play.tell(Declined(seat, goods, unaffordable))
    if goods.cards:
        auctions.put_up_drawn_card(play, goods)
    else:
        play.resolved()


def check_retake(view: View, action: Retake) -> None:
    question = check_asked(view, ToRetake)
    if action.pay:
        holdings.check_cash(view, question.price)


def retake(play: Play, *, pay: bool) -> None:
    if pay:
        debts.charge(play, play.edition.prices.retake, SquareKind.RETAKE)
    else:
        squares.sit_out(play, RETAKE_TURNS)
        play.resolved()


def check_give_up(view: View, action: GiveUp) -> None:
    cards = check_asked(view, ToGiveUp).cards
    if action.card not in cards:
        named = either(card_name(view.edition.cards[one]) for one in cards)
        raise Refused("Give up {cards}.", cards=named)


def give_up(play: Play, card: str) -> None:
    squares.lose(play, Goods(cards=(card,)))
    play.resolved()


def check_place_oscar(view: View, action: PlaceOscar) -> None:
    check_asked(view, ToPlaceOscar)
    if films.film_of(view.me, action.film) not in oscar_nominees(view.me):
        raise Refused("Choose a film that has no Oscar and is not pledged.")


def place_oscar(play: Play, film: Film) -> None:
    seat, winner = play.position.turn, replace(film, oscar=True)
    films.change(play, seat, winner)
    play.restock(oscars=-1)
    play.tell(WonOscar(seat, winner))
    play.resolved()


def settle(play: Play) -> bool:
    """Answer a question that has only one outcome. False if it is a real choice."""
    mover = play[play.position.turn]
    match play.position.question:
        case None | UnderAuction():
            return False
        case ToRoll() if not mover.out:
            return False
        case ToBuy(price=price) if not debts.can_raise(play.edition, mover, price):
            decline(play, unaffordable=not mover.out)
        case _ if mover.out:
            play.resolved()
        case Debt() as debt:
            return debts.settle(play, debt)
        case ToRetake(price) if not debts.can_raise(play.edition, mover, price):
            squares.sit_out(play, RETAKE_TURNS, unaffordable=True)
            play.resolved()
        case ToGiveUp(cards=[card]):
            give_up(play, card)
        case ToPlaceOscar() if len(nominees := oscar_nominees(mover)) < 2:
            if nominees:
                place_oscar(play, nominees[0])
            else:
                play.tell(Spared(mover.seat, SquareKind.OSCAR))
                play.resolved()
        case _:
            return False
    return True
