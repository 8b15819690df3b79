"""The set of routes that earns a company the most, found exactly by branch and bound."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.railway_1825.actions import Route
from engine.railway_1825.arms import Arms, Haul, Pairing, joined
from engine.railway_1825.edition import Train
from engine.railway_1825.survey import Survey


class Timetable(NamedTuple):
    revenue: int = 0
    routes: tuple[Route, ...] = ()


def best_routes(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> Timetable:
    pairings: dict[Haul, list[Pairing]] = {}
    best = Timetable()
    for hauls in _line_ups(types, trains):
        for haul in hauls:
            if haul not in pairings:
                pairings[haul] = Arms(survey, company, haul).pairings()
        best = _Search(survey, hauls, pairings).beat(0, 0, best.revenue) or best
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
    """Gives each haul a route in turn, and remembers what the rest can do with the track left."""

    def __init__(
        self, survey: Survey, hauls: Sequence[Haul], pairings: Mapping[Haul, list[Pairing]]
    ) -> None:
        able = [haul for haul in hauls if pairings[haul]]
        self._hauls = sorted(able, key=lambda haul: -pairings[haul][0].revenue)
        self._pairings = [pairings[haul] for haul in self._hauls]
        self._track = (1 << survey.map.border_count) - 1
        self._solved: dict[tuple[int, int], Timetable] = {}
        self._at_most: dict[tuple[int, int], int] = {}

    def beat(self, first: int, used: int, target: int) -> Timetable | None:
        """The best that the hauls from `first` on can do off `used` track, if above `target`."""
        if first == len(self._hauls):
            return Timetable() if target < 0 else None
        key = first, used
        if key not in self._solved:
            if key in self._at_most and self._at_most[key] <= target:
                return None
            if (found := self._search(first, used, target)) is None:
                self._at_most[key] = target
                return None
            self._solved[key] = found
        solved = self._solved[key]
        return solved if solved.revenue > target else None

    def _search(self, first: int, used: int, target: int) -> Timetable | None:
        pairings, rest = self._pairings[first], first + 1
        # What the rest earn with this haul idle is the most that they can earn beside it.
        idle = self.beat(rest, used, target - pairings[0].revenue)
        if idle is None:
            return None
        best = idle if idle.revenue > target else None
        target = max(target, idle.revenue)
        for pairing in pairings:
            if pairing.revenue + idle.revenue <= target:
                break
            if pairing.departures & used:
                continue
            while found := self._improve(first, pairing, used, target):
                best, target = found, found.revenue
        return best

    def _improve(self, first: int, pairing: Pairing, used: int, target: int) -> Timetable | None:
        """The first of a pairing's routes with which the total is above `target`.

        Track is claimed a part at a time, to stop as soon as the rest are left too little.
        """
        rest, short = first + 1, target - pairing.revenue
        ones = [arm for arm in pairing.one if not arm.claims & used]
        others = [arm for arm in pairing.other if not arm.claims & used] if ones else []
        used |= pairing.departures
        if not others or not self.beat(rest, used, short):
            return None
        if len(ones) > len(others):
            ones, others = others, ones
        for one in ones:
            partners = [other for other in others if not other.claims & one.claims]
            taken = used | (one.claims & self._track)
            if not partners or not self.beat(rest, taken, short):
                continue
            for other in partners:
                if found := self.beat(rest, taken | (other.claims & self._track), short):
                    route = joined(self._hauls[first], pairing.base, one, other)
                    return Timetable(pairing.revenue + found.revenue, (route, *found.routes))
        return None
