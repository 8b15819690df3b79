"""For each tip in Movie Maker's `/rules`, a `Strong` who ignores it."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import TypeAlias

from engine.core.automation import Advice
from engine.movie_maker import Strong, View
from engine.movie_maker import actions as do
from engine.movie_maker import reasons as why
from engine.movie_maker.auctions import bid_up_to
from engine.movie_maker.casts import missing
from engine.movie_maker.state import Debt, ToBuy
from engine.movie_maker.worth import face_value

Habit: TypeAlias = Callable[[View, do.Action], do.Action | None]
"""What is done instead of one of `Strong`'s wishes. None goes on to its next."""


class WithHabit(Strong):
    def __init__(self, habit: Habit, _random: Random) -> None:
        self._habit = habit

    def wishes(self, view: View, decision: int) -> Iterator[Advice[do.Action, why.Reason]]:
        for wish, reason in super().wishes(view, decision):
            if action := self._habit(view, wish):
                yield Advice(action, reason)


def _buys_locations_late(view: View, wish: do.Action) -> do.Action | None:
    question = view.position.question
    is_locations = isinstance(question, ToBuy) and question.goods.locations
    if is_locations and isinstance(wish, do.Buy | do.Sell):
        return wish if missing(view.edition, view.me.goods)[1] else None
    return wish


def _bids_only_face_value(view: View, wish: do.Action) -> do.Action | None:
    if not isinstance(wish, do.Bid):
        return wish
    auction = view.position.auction(wish.auction)
    most = min(wish.maximum or wish.amount, face_value(view.edition, auction.lot))
    return bid_up_to(view, auction, most)


def _hoards_films(view: View, wish: do.Action) -> do.Action | None:
    """The end of the game makes its films for it."""
    is_in_debt = isinstance(view.position.question, Debt)
    return None if isinstance(wish, do.MakeFilm) and not is_in_debt else wish


def _buys_no_company(view: View, wish: do.Action) -> do.Action | None:
    question = view.position.question
    is_company = isinstance(question, ToBuy) and question.goods.companies
    return None if is_company and isinstance(wish, do.Buy) else wish


HABITS: Mapping[str, Habit] = {
    "locations": _buys_locations_late,
    "bids": _bids_only_face_value,
    "films": _hoards_films,
    "companies": _buys_no_company,
}
