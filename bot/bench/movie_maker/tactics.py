"""Players of Movie Maker who each try one tactic that should not pay."""

from collections.abc import Iterator

from engine.movie_maker import Goods, Greedy, View, holdings, supply
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import lowest_reserve
from engine.movie_maker.edition import Part
from engine.movie_maker.legality import allowed
from engine.movie_maker.state import ToRoll, one_card

_ROLLS_A_LAP = 6
_HIGHEST_RESERVE = 20  # steps
_A_LOCATION = Goods(locations=1)


class Seller:
    """A `Greedy` who, once a lap, auctions each spare at every reserve down to its face value."""

    def __init__(self) -> None:
        self._tried: dict[tuple[int, str], int] = {}  # the last reserve, by lap and card

    def choose(self, view: View, decision: int) -> do.Action:
        position, step = view.position, view.edition.prices.bid_step
        if _may_put_up(view, decision):
            lap = position.turn_number // (_ROLLS_A_LAP * len(position.producers))
            for card in _spares(view):
                key, lot = (lap, card), one_card(card)
                reserve = self._tried.get(key, _HIGHEST_RESERVE * step + step) - step
                if reserve >= max(view.edition.cards[card].face, lowest_reserve(view, lot)):
                    self._tried[key] = reserve
                    return do.PutUp(lot, reserve)
        return Greedy().choose(view, decision)


class LocationCollector(Greedy):
    """A `Greedy` who holds back a first film until Box Office has given it one more location.

    Each further lap would cost as much and bring no more, so one lap is the tactic at its best.
    """

    def __init__(self, *, sells: bool) -> None:
        self._has_to_sell = sells
        self._waiting_at: int | None = None  # its square, while it holds back the film
        self._has_collected = False

    def film_to_make(self, view: View) -> do.Action | None:
        film, me = super().film_to_make(view), view.me
        if self._waiting_at is not None and me.square < self._waiting_at:
            self._has_collected = True
        is_due_one = supply.is_given_a_location(view.options, view.position, me)
        waits = film and is_due_one and not self._has_collected
        self._waiting_at = me.square if waits else None
        return None if waits else film

    def choose(self, view: View, decision: int) -> do.Action:
        if self._has_to_sell and self._has_collected and view.me.showing:
            sale = do.PutUp(_A_LOCATION, lowest_reserve(view, _A_LOCATION))
            if _may_put_up(view, decision) and allowed(view, sale):
                self._has_to_sell = False
                return sale
        return super().choose(view, decision)


def _may_put_up(view: View, decision: int) -> bool:
    position = view.position
    to_roll = decision == position.question_id and isinstance(position.question, ToRoll)
    return to_roll and not holdings.lots(position, view.me.seat)


def _spares(view: View) -> Iterator[str]:
    held = holdings.by_part(view.edition, view.me.goods)
    for part in Part:
        yield from sorted(held[part], key=lambda card: -view.edition.cards[card].face)[1:]
