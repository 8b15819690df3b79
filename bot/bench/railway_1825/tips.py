"""For each tip in 1825's `/rules`, a `Financier` who ignores it."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import TypeAlias

from engine.railway_1825 import Financier, View
from engine.railway_1825 import actions as do

Habit: TypeAlias = Callable[[View, do.Action], do.Action | None]
"""What is done instead of one of `Financier`'s wishes. None goes on to its next."""


class WithHabit(Financier):
    def __init__(self, habit: Habit, random: Random) -> None:
        super().__init__(random)
        self._habit = habit

    def wishes(self, view: View) -> Iterable[do.Action]:
        return filter(None, (self._habit(view, wish) for wish in super().wishes(view)))


def _withholds_every_other_round(view: View, wish: do.Action) -> do.Action | None:
    is_keeping = isinstance(wish, do.Dividend) and view.position.operating_round % 2
    return do.Dividend(pay=False) if is_keeping else wish


def _shuns_rivals_companies(view: View, wish: do.Action) -> do.Action | None:
    if isinstance(wish, do.Buy) and wish.company in view.position.active:
        return wish if view.position.companies[wish.company].director == view.seat else None
    return wish


def _keeps_to_one_train(view: View, wish: do.Action) -> do.Action | None:
    return None if isinstance(wish, do.BuyTrain) and view.company.trains else wish


HABITS: Mapping[str, Habit] = {
    "dividends": _withholds_every_other_round,
    "shares": _shuns_rivals_companies,
    "trains": _keeps_to_one_train,
}
