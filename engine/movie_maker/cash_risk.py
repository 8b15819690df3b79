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
    """The square within one roll at which the cash that is `left` would fall furthest short."""

    left: int
    square: Square
    charge: int


def cash_risk(view: View, action: do.Action) -> CashRisk | None:
    """The risk in a legal purchase, acceptance or bid. A bid is taken to win at its maximum."""
    position = view.position
    match action, position.question:
        case do.Buy(count), ToBuy(goods, price):
            bought = Goods(locations=count) if goods.locations else goods
            return _after_paying(view, holdings.spendable(view) - count * price, bought)
        case do.Bid(number, amount, maximum), _:
            left = holdings.spendable(view, number) - (maximum or amount)
            return _after_paying(view, left, position.auction(number).lot)
        case do.Accept(number), _ if (offer := position.offer(number)).cash < 0:
            return _after_paying(view, holdings.spendable(view) + offer.cash, offer.give, offer.get)
        case _:
            return None


def _after_paying(view: View, left: int, get: Goods, give: Goods = NOTHING) -> CashRisk | None:
    if is_deck_out(view):
        return None
    edition, me = view.edition, copy_with(view.me, goods=view.me.goods - give + get)
    worst, most_short = None, 0
    for roll in _ROLLS:
        laps, number = divmod(me.square + roll, len(edition.board))
        charge = charge_at(edition, view.position, me, square := edition.board[number])
        if charge > left and (short := charge - left - laps * income(edition, me)) > most_short:
            worst, most_short = CashRisk(left, square, charge), short
    return worst
