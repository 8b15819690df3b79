"""Charges, raising money from the bank, and going out of the game."""

from dataclasses import replace
from typing import Literal

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.core.money import money
from engine.movie_maker import auctions, films, holdings
from engine.movie_maker.actions import Sell
from engine.movie_maker.edition import Edition, SquareKind
from engine.movie_maker.events import Owes, Paid, Sold, WentOut
from engine.movie_maker.play import Play
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import (
    NOTHING,
    Debt,
    Goods,
    Position,
    Producer,
    ToBuy,
    ToRetake,
    View,
)
from engine.movie_maker.worth import bank_price, goods_in, loan


def shortfall(position: Position, seat: Seat) -> int:
    """How far the seat's cash falls short of the debt or the whole purchase before it."""
    match position.asked(seat):
        case Debt(amount=due) | ToRetake(price=due):
            pass
        case ToBuy(goods, price):
            due = price * len(goods)
        case _:
            due = 0
    return max(0, due - position.producers[seat].cash)


def saleable(position: Position, seat: Seat) -> Goods:
    """A debt reaches even goods that are up for auction."""
    if holdings.owed(position, seat):
        return position.producers[seat].goods
    return holdings.usable(position, seat)


def can_raise(edition: Edition, producer: Producer, amount: int) -> bool:
    """Whether the bank alone could bring the producer's cash up to `amount`."""
    if producer.cash >= amount:
        return True
    means = producer.cash + bank_price(edition, producer.goods)
    means += sum(loan(edition, film) for film in producer.showing)
    return means >= amount or amount <= means + sum(
        loan(edition, film) - bank_price(edition, goods_in(edition, film))
        for film in best_slate(edition, producer.goods)
    )


def cheapest_sale(edition: Edition, goods: Goods, amount: int) -> Goods:
    """The cheapest goods that fetch `amount` together, or all of them if they fetch less."""
    sale = NOTHING
    for item in sorted(goods.singly(), key=lambda item: bank_price(edition, item)):
        if bank_price(edition, sale) >= amount:
            break
        sale += item
    return sale


def check_short(view: View) -> int:
    short = shortfall(view.position, view.me.seat)
    if not short:
        raise Refused(
            "The bank buys only when your cash does not cover a debt or a purchase. "
            "You can auction or trade at any time."
        )
    return short


def check_sell(view: View, action: Sell) -> None:
    edition, seat, short = view.edition, view.me.seat, check_short(view)
    holdings.check_holds(view, seat, action.goods, saleable(view.position, seat))
    if not action.goods:
        raise Refused("Choose something to sell.")
    # Sold one by one with the dearest last, would the seller still be short before that one?
    prices = [bank_price(edition, item) for item in action.goods.singly()]
    if sum(prices) - max(prices) >= short:
        raise Refused(
            "You need only {cash} more, and the bank stops there. Sell less.", cash=money(short)
        )


def sell(play: Play, seat: Seat, goods: Goods) -> None:
    price = bank_price(play.edition, goods)
    play.surrender(seat, goods)
    play.pay(None, seat, price)
    play.tell(Sold(seat, goods, price))


def charge(play: Play, amount: int, cause: SquareKind, creditor: Seat | None = None) -> None:
    """Charge the player on turn. What their cash does not cover becomes a debt."""
    seat, debt = play.position.turn, Debt(amount, creditor, cause)
    if play.position.auctions and amount > holdings.spendable(play.view(seat)):
        if play.version >= 2:
            auctions.lower_bids(play, seat, amount)
        else:
            auctions.cancel_bids(play, seat)
    if amount <= play[seat].cash:
        _collect(play, debt)
    else:
        play.ask(debt)
        play.tell(Owes(seat, debt))


def settle(play: Play, debt: Debt) -> bool:
    """Collect a debt that is now covered, or bankrupt a debtor with nothing left."""
    debtor = play[play.position.turn]
    if debtor.cash >= debt.amount:
        _collect(play, debt)
    elif not debtor.goods and not debtor.showing:
        _go_out(play, debtor.seat, "bankrupt")
    else:
        return False
    return True


def resign(play: Play, seat: Seat) -> None:
    if holdings.owed(play.position, seat):
        # Selling up matters only to a creditor; otherwise the bank would get its money back.
        if play[seat].goods:
            sell(play, seat, play[seat].goods)
        for film in play[seat].showing:
            films.borrow(play, seat, film)
    _go_out(play, seat, "resigned")


def _collect(play: Play, debt: Debt) -> None:
    seat = play.position.turn
    play.pay(seat, debt.creditor, debt.amount)
    play.tell(Paid(seat, debt))
    play.resolved()


def _go_out(play: Play, seat: Seat, how: Literal["bankrupt", "resigned"]) -> None:
    creditor, paid = None, 0
    if isinstance(debt := play.position.question, Debt):
        if seat == play.position.turn:
            creditor, paid = debt.creditor, min(debt.amount, play[seat].cash)
            play.pay(seat, creditor, paid)
            play.resolved()
        elif seat == debt.creditor:
            play.position = copy_with(play.position, question=replace(debt, creditor=None))
    play.tell(WentOut(seat, how, creditor, paid, returned=play[seat].cash))
    auctions.cancel_bids(play, seat)
    play.surrender(seat, play[seat].goods)
    for film in play[seat].films:
        films.scrap(play, seat, film)
    play.put(Producer(seat, cash=0, square=play[seat].square, out=how))
