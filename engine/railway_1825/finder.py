"""The set of routes that earns a company the most, found exactly.

Trains compete only for track. So put a toll on each border, and let every train take its most
profitable route as if it were alone. Whatever the tolls are, no legal set of routes earns more
than those profits and all the tolls together: this is a Lagrangian relaxation. The finder raises
the tolls where trains collide until that ceiling is low, and then searches the few routes that
are profitable enough to come near it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from engine.railway_1825.actions import Route
from engine.railway_1825.arms import Arms, Haul, joined
from engine.railway_1825.edition import Train
from engine.railway_1825.packing import pack
from engine.railway_1825.survey import Survey
from engine.railway_1825.tolls import PENCE, Candidate, Catalogue, Tolls

_ADJUSTMENTS_PER_RIVAL = 20  # of the tolls; this affects the speed, and never the answer


class Timetable(NamedTuple):
    revenue: int = 0
    routes: tuple[Route, ...] = ()


def best_routes(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> Timetable:
    best: list[Candidate] = []
    for hauls in _line_ups(types, trains):
        fleet = [Catalogue(survey, company, haul, count) for haul, count in Counter(hauls).items()]
        best = _improve(best, [catalogue for catalogue in fleet if catalogue.pairings])
    routes = (joined(one.haul, one.pairing.base, *one.arms) for one in best)
    return Timetable(_pence(best) // PENCE, tuple(routes))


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


def _improve(best: list[Candidate], fleet: list[Catalogue]) -> list[Candidate]:
    """The best routes for this fleet, unless those given earn as much."""
    if not fleet:
        return best
    fleet.sort(key=lambda catalogue: -max(pairing.revenue for pairing in catalogue.pairings))
    step = PENCE * gcd(*{pairing.revenue for one in fleet for pairing in one.pairings})
    tolls = Tolls()
    for _ in range(1 + _ADJUSTMENTS_PER_RIVAL * (sum(one.count for one in fleet) - 1)):
        ceiling = tolls.charge(fleet)
        best = max(best, _in_turn(fleet), key=_pence)
        if (slack := ceiling - (_pence(best) // step + 1) * step) < 0:
            return best
        for catalogue in fleet:
            catalogue.narrow(slack)
        tolls.adjust(fleet, ceiling, _pence(best))
    tolls.restore_best()
    ceiling = tolls.charge(fleet)
    for target in range(ceiling - ceiling % step, _pence(best), -step):
        if found := pack(fleet, tolls.rates, ceiling - target):
            return found
    return best


def _in_turn(fleet: Sequence[Catalogue]) -> list[Candidate]:
    """A good set of routes: each haul takes the most profitable that the others have left."""
    chosen, used = [], 0
    for catalogue in fleet:
        for _ in range(catalogue.count):
            if candidate := catalogue.best(used):
                chosen.append(candidate)
                used |= candidate.borders
    return chosen


def _pence(candidates: Sequence[Candidate]) -> int:
    return PENCE * sum(candidate.pairing.revenue for candidate in candidates)
