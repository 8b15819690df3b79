"""The set of routes that earns a company the most, found exactly.

Trains compete only for track. So put a toll on each border, and let every train take its most
profitable route as if it were alone. Whatever the tolls are, no legal set of routes earns more
than those profits and all the tolls together: this is a Lagrangian relaxation. The finder raises
the tolls where trains collide until that ceiling is low, and then searches the few routes that
are profitable enough to come near it.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import gcd
from threading import Lock
from typing import NamedTuple

from engine.core import long_work
from engine.railway_1825.actions import Route
from engine.railway_1825.arms import Arms, Haul, joined
from engine.railway_1825.edition import Train
from engine.railway_1825.packing import pack
from engine.railway_1825.survey import Survey
from engine.railway_1825.tolls import PENCE, Candidate, Catalogue, Tolls

# These affect the speed, and never the revenue that is found.
_ADJUSTMENTS_PER_RIVAL = 15  # of the tolls
_FIRST_STRIDE = 2  # down from the ceiling, in the least amounts by which revenues differ
_SEARCHES_KEPT = 256
_FEW_TRAINS = 2
_QUICK_REACH = 13  # trains that go no further together are searched in a few milliseconds


class Timetable(NamedTuple):
    revenue: int = 0
    routes: tuple[Route, ...] = ()


@dataclass(slots=True)
class _Answer:
    lock: Lock = field(default_factory=Lock)
    timetable: Timetable | None = None


@lru_cache(maxsize=_SEARCHES_KEPT)
def _answer_to(*question: Hashable) -> _Answer:
    return _Answer()


def best_routes(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> Timetable:
    """Recent answers are kept, and a thread that asks during a search waits for that one."""
    board, trains = survey.board, tuple(sorted(trains))
    # Most tiles that fit a hex leave the same stops and legs, but tracing them all costs more
    # than a search for a few trains.
    track = board.tiles if len(trains) <= _FEW_TRAINS else survey.reached_stops(company)
    # A map belongs to one set-up, so it stands for the types of train too.
    question = survey.map, track, board.tokens, company, trains
    answer = _answer_to(*question)
    with answer.lock:
        if answer.timetable is None:
            job = partial(search, survey, company, types, trains)
            is_quick = reach(types, trains) <= _QUICK_REACH
            answer.timetable = job() if is_quick else long_work.result_of(question, job)
        return answer.timetable


def reach(types: Mapping[str, Train], trains: Sequence[str]) -> int:
    """How far the trains go together. One that counts only cities goes about twice as far."""
    fleet = (types[name] for name in trains)
    return sum(train.reach * (1 if train.counts == "stops" else 2) for train in fleet)


def can_earn(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str], amount: int
) -> bool:
    """Another train never earns less, and a few short ones are much quicker to search."""
    ordered = sorted(trains, key=lambda name: (types[name].express, types[name].reach))
    return any(
        best_routes(survey, company, types, ordered[:count]).revenue >= amount
        for count in range(len(ordered) + 1)
    )


def forget_searches() -> None:
    """Clear the cache of route searches, so that a benchmark can time them."""
    _answer_to.cache_clear()


def search(
    survey: Survey, company: str, types: Mapping[str, Train], trains: Sequence[str]
) -> Timetable:
    """Find the best routes as `best_routes` does, but without its cache."""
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
    # The lower the target, the more routes must be listed, so it comes down by doubling strides.
    target, stride = ceiling - ceiling % step + step, _FIRST_STRIDE * step
    while target > (least := _pence(best) + step):
        target, stride = max(target - stride, least), 2 * stride
        if found := pack(fleet, tolls.rates, target, step):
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
