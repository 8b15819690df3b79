"""Whether spending would leave a producer unable to pay for a square within one roll."""

from dataclasses import dataclass

from engine.core.frozen import copy_with
from engine.movie_maker import actions as do
from engine.movie_maker import holdings
from engine.movie_maker.charges import charge_at
from engine.movie_maker.edition import Square
from engine.movie_maker.last_turn import is_deck_out
from engine.movie_maker.state import NOTHING, Goods, ToBuy, View
from engine.movie_maker.worth import income

_ROLLS = range(2, 13)


@dataclass(frozen=True, slots=True)
class CashRisk:
    """The dearest square within one roll that the cash which is `left` would no longer cover."""

    left: int
    square: Square
    charge: int


def cash_risk(view: View, action: do.Action) -> CashRisk | None:
    """The risk in a legal purchase, acceptance or bid. A bid is taken to win at its maximum.

    A square that the producer cannot pay for as it is makes no risk, since thrift would not help.
    """
    position, free = view.position, holdings.spendable(view)
    match action, position.question:
        case do.Buy(count), ToBuy(goods, price):
            bought = Goods(locations=count) if goods.locations else goods
            return _risk(view, free, count * price, bought)
        case do.Bid(number, amount, maximum), _:
            lot = position.auction(number).lot
            return _risk(view, holdings.spendable(view, number), maximum or amount, lot)
        case do.Accept(number), _ if (offer := position.offer(number)).cash < 0:
            return _risk(view, free, -offer.cash, offer.give, offer.get)
        case _:
            return None


def _risk(view: View, free: int, price: int, get: Goods, give: Goods = NOTHING) -> CashRisk | None:
    if is_deck_out(view):
        return None
    edition, position, me, left = view.edition, view.position, view.me, free - price
    buyer, risks = copy_with(me, goods=me.goods - give + get), []
    for roll in _ROLLS:
        laps, number = divmod(me.square + roll, len(edition.board))
        charge = charge_at(edition, position, buyer, square := edition.board[number])
        if charge <= left or charge <= left + laps * income(edition, buyer):
            continue
        if charge_at(edition, position, me, square) <= free + laps * income(edition, me):
            risks.append(CashRisk(left, square, charge))
    return max(risks, key=lambda risk: risk.charge, default=None)
