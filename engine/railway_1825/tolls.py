"""Tolls on track, and what each route is worth after them. The finder explains why."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from math import inf
from operator import itemgetter
from typing import NamedTuple

from engine.railway_1825.arms import Arm, Arms, Bundle, Haul, Pairing
from engine.railway_1825.hexes import bits
from engine.railway_1825.survey import Survey

PENCE = 100  # tolls are finer than pounds, and whole numbers keep the ceiling exact

_BOLDNESS = 0.5
_MOMENTUM = 0.6
_PATIENCE = 4  # adjustments that may fail to lower the ceiling before they are made smaller
_SHRINK = 0.6


class Candidate(NamedTuple):
    profit: int  # revenue less tolls, in pence
    borders: int
    haul: Haul
    pairing: Pairing
    arms: tuple[Arm, Arm]


def _picker(indices: Sequence[int]) -> Callable[[list[int]], Sequence[int]]:
    """Takes these items of a list at the speed of C, as a sequence even if there is only one."""
    first = indices[0]
    return itemgetter(*indices) if len(indices) > 1 else itemgetter(slice(first, first + 1))


class _ArmTree:
    """The arms of some pairings. Each is a shorter arm and a leg, so one addition prices it."""

    def __init__(self, pairings: Sequence[Pairing]) -> None:
        self.pairing_count = len(pairings)
        self._legs: dict[int, int] = {}  # a number for each, by its borders
        self._nodes: dict[tuple[int, int], int] = {}  # by parent and leg; 0 is the empty arm
        bundles = {pairing.one for pairing in pairings} | {pairing.other for pairing in pairings}
        self._bundles = {bundle: _picker(list(map(self._node, bundle.arms))) for bundle in bundles}
        self._leg_borders = [list(bits(borders)) for borders in self._legs]

    def tolls(self, rates: Mapping[int, int]) -> dict[Bundle, Sequence[int]]:
        """What each arm of each bundle pays."""
        legs = [sum(map(rates.get, borders, repeat(0))) for borders in self._leg_borders]
        paid = [0]
        for parent, leg in self._nodes:
            paid.append(paid[parent] + legs[leg])
        return {bundle: pick(paid) for bundle, pick in self._bundles.items()}

    def _node(self, arm: Arm) -> int:
        node, legs, nodes = 0, self._legs, self._nodes
        for leg in arm.legs:
            node = nodes.setdefault((node, legs.setdefault(leg.borders, len(legs))), len(nodes) + 1)
        return node


class Catalogue:
    """The routes open to `count` hauls of one kind, priced under the latest tolls."""

    def __init__(self, survey: Survey, company: str, haul: Haul, count: int) -> None:
        self.haul = haul
        self.count = count
        self.pairings = Arms(survey, company, haul).pairings()
        self.favourite: Candidate | None = None  # the most profitable, if any makes a profit
        self._track = (1 << survey.map.border_count) - 1
        self._tree = _ArmTree(self.pairings)
        self._tolls: dict[Bundle, Sequence[int]] = {}
        self._hopes: list[int] = []  # for each pairing, a profit that none of its routes exceeds
        self._order: list[int] = []

    @property
    def top_profit(self) -> int:
        return self.favourite.profit if self.favourite else 0

    def charge(self, rates: Mapping[int, int]) -> None:
        self._tolls = self._tree.tolls(rates)
        least = {bundle: min(tolls) for bundle, tolls in self._tolls.items()}
        self._hopes = [
            PENCE * each.revenue - least[each.one] - least[each.other] for each in self.pairings
        ]
        self._order = sorted(range(len(self._hopes)), key=self._hopes.__getitem__, reverse=True)
        best = self.best(used=0)
        self.favourite = best if best and best.profit > 0 else None

    def best(self, used: int) -> Candidate | None:
        """The most profitable route that keeps off these borders."""
        return max(self._scan(-inf, used, rising=True), key=lambda one: one.profit, default=None)

    def within(self, slack: int) -> Iterator[Candidate]:
        """Every route whose profit is no more than `slack` below the top."""
        return self._scan(self.top_profit - slack, used=0, rising=False)

    def narrow(self, slack: int) -> None:
        """Forget the pairings that have no route within `slack`, ahead of the next charge."""
        floor, hoped = self.top_profit - slack, zip(self.pairings, self._hopes, strict=True)
        self.pairings = [pairing for pairing, hope in hoped if hope >= floor]
        if 2 * len(self.pairings) < self._tree.pairing_count:
            self._tree = _ArmTree(self.pairings)

    def _scan(self, floor: float, used: int, *, rising: bool) -> Iterator[Candidate]:
        for number in self._order:
            if self._hopes[number] < floor:
                return
            pairing = self.pairings[number]
            if pairing.departures & used:
                continue
            other_tolls = self._tolls[pairing.other]
            least = min(other_tolls)
            for one, toll in zip(pairing.one.arms, self._tolls[pairing.one], strict=True):
                left, claimed = PENCE * pairing.revenue - toll, one.claims | used
                if one.claims & used or left - least < floor:
                    continue
                for other, other_toll in zip(pairing.other.arms, other_tolls, strict=True):
                    if (profit := left - other_toll) >= floor and not other.claims & claimed:
                        borders = (one.claims | other.claims) & self._track
                        yield Candidate(profit, borders, self.haul, pairing, (one, other))
                        floor = profit + 1 if rising else floor


class Tolls:
    """A toll for each border, improved by subgradient steps."""

    def __init__(self) -> None:
        self.rates: dict[int, int] = {}
        self._trend: dict[int, float] = {}
        self._boldness = _BOLDNESS
        self._lowest_ceiling = inf
        self._best_rates = self.rates
        self._failures = 0

    def charge(self, fleet: Sequence[Catalogue]) -> int:
        """Price every route, and return the ceiling on what the fleet can earn."""
        for catalogue in fleet:
            catalogue.charge(self.rates)
        return sum(self.rates.values()) + sum(one.count * one.top_profit for one in fleet)

    def adjust(self, fleet: Sequence[Catalogue], ceiling: int, earned: int) -> None:
        """Raise the toll where several hauls want a border, and lower it where none does."""
        self._failures += 1
        if ceiling < self._lowest_ceiling:
            self._lowest_ceiling, self._best_rates, self._failures = ceiling, self.rates, 0
        elif self._failures % _PATIENCE == 0:
            self._boldness *= _SHRINK
        demand: Counter[int] = Counter()
        for one in fleet:
            if one.favourite:
                demand.update(dict.fromkeys(bits(one.favourite.borders), one.count))
        trend = {
            border: _MOMENTUM * self._trend.get(border, 0) + (1 - _MOMENTUM) * (demand[border] - 1)
            for border in demand | self._trend
        }
        self._trend = {at: pull for at, pull in trend.items() if pull > 0 or at in self.rates}
        size = self._boldness * (self._lowest_ceiling - earned)
        size /= max(sum(pull * pull for pull in self._trend.values()), 1 - _MOMENTUM)
        rates = {at: self.rates.get(at, 0) + round(size * pull) for at, pull in self._trend.items()}
        self.rates = {border: rate for border, rate in rates.items() if rate > 0}

    def restore_best(self) -> None:
        self.rates = self._best_rates
