"""The set of routes that earns a company the most, found exactly by branch and bound."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from engine.railway_1825.actions import Route
from engine.railway_1825.arms import Arms, Haul, Pairing, joined
from engine.railway_1825.edition import Train
from engine.railway_1825.survey import Survey

_ANY_RANK = 1 << 29


class Timetable(NamedTuple):
    revenue: int = 0
    routes: tuple[Route, ...] = ()


def best_routes(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> Timetable:
    arms: dict[Haul, Arms] = {}
    best = Timetable()
    for hauls in _line_ups(types, trains):
        fleet = [arms.setdefault(haul, Arms(survey, company, haul)) for haul in hauls]
        best = _Search(survey, fleet).beat(0, 0, _ANY_RANK, best.revenue) or best
    return best


def can_run(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> bool:
    line_ups = _line_ups(types, trains)
    return any(Arms(survey, company, haul).has_route() for hauls in line_ups for haul in hauls)


def _line_ups(types: Mapping[str, Train], trains: Sequence[str]) -> Iterator[list[Haul]]:
    """The trains running singly, and then with each number of pairs double-heading."""
    hauls = [Haul((name,), types[name]) for name in trains]
    yield hauls
    for name, count in Counter(trains).items():
        if runs_as := types[name].double_heads_as:
            for _ in range(count // 2):
                hauls = [*hauls, Haul((name, name), types[runs_as])]
                for _ in range(2):
                    hauls.remove(Haul((name,), types[name]))
                yield hauls


class _Search:
    """Gives each haul a route in turn, and remembers what the rest can do with the track left.

    Within a family, routes are handed out in order of rank, so no set of them is tried twice.
    """

    def __init__(self, survey: Survey, fleet: Sequence[Arms]) -> None:
        families: dict[Hashable, list[Arms]] = {}
        able = (arms for arms in fleet if arms.pairings)
        for arms in sorted(able, key=lambda one: (-one.pairings[0].revenue, -one.haul.type.reach)):
            families.setdefault(arms.family, []).append(arms)
        self._fleet = [arms for family in families.values() for arms in family]
        self._followed = [one.family == other.family for one, other in pairwise(self._fleet)]
        self._followed.append(False)
        self._track = (1 << survey.map.border_count) - 1
        self._solved: dict[tuple[int, int, int], Timetable] = {}
        self._at_most: dict[tuple[int, int, int], int] = {}

    def beat(self, first: int, used: int, rank: int, target: int) -> Timetable | None:
        """The best that the hauls from `first` on can do off `used` track, if above `target`.

        The first of them takes no route above `rank`.
        """
        if first == len(self._fleet):
            return Timetable() if target < 0 else None
        key = first, used, rank
        if key not in self._solved:
            if key in self._at_most and self._at_most[key] <= target:
                return None
            if (found := self._search(first, used, rank, target)) is None:
                self._at_most[key] = target
                return None
            self._solved[key] = found
        solved = self._solved[key]
        return solved if solved.revenue > target else None

    def _search(self, first: int, used: int, rank: int, target: int) -> Timetable | None:
        pairings = (
            pairing
            for pairing in self._fleet[first].pairings
            if not pairing.departures & used and pairing.rank <= rank
        )
        top = next(pairings, None)
        # What the rest earn with this haul idle is the most that they can earn beside it.
        passed_on = rank if self._followed[first] else _ANY_RANK
        idle = self.beat(first + 1, used, passed_on, target - (top.revenue if top else 0))
        if idle is None or top is None:
            return idle
        best = idle if idle.revenue > target else None
        target = max(target, idle.revenue)
        for pairing in chain([top], pairings):
            if pairing.revenue + idle.revenue <= target:
                break
            while found := self._improve(first, pairing, used, target):
                best, target = found, found.revenue
        return best

    def _improve(self, first: int, pairing: Pairing, used: int, target: int) -> Timetable | None:
        """The first of a pairing's routes with which the total is above `target`.

        Track is claimed a part at a time, to stop as soon as the rest are left too little.
        """
        ones = [arm for arm in pairing.one if not arm.claims & used]
        others = [arm for arm in pairing.other if not arm.claims & used] if ones else []
        if not others:
            return None
        rest, short = first + 1, target - pairing.revenue
        rank = pairing.rank if self._followed[first] else _ANY_RANK
        used |= pairing.departures
        if not self.beat(rest, used, rank, short):
            return None
        if len(ones) > len(others):
            ones, others = others, ones
        for one in ones:
            partners = [other for other in others if not other.claims & one.claims]
            taken = used | (one.claims & self._track)
            if not partners or not self.beat(rest, taken, rank, short):
                continue
            for other in partners:
                if found := self.beat(rest, taken | (other.claims & self._track), rank, short):
                    route = joined(self._fleet[first].haul, pairing.base, one, other)
                    return Timetable(pairing.revenue + found.revenue, (route, *found.routes))
        return None
