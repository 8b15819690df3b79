"""Routes other than the best: listing them, and finding those that a player has named."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import islice

from engine.core import Refused
from engine.core.phrases import listed
from engine.railway_1825 import earnings, routes
from engine.railway_1825.actions import Route, Run
from engine.railway_1825.arms import Arms, Haul, joined
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.state import View
from engine.railway_1825.survey import Survey, surveyed


@dataclass(frozen=True, slots=True)
class Itinerary:
    """A route as a player gives it: the hex of each stop, and any others that it should pass."""

    hexes: tuple[str, ...]
    trains: tuple[str, ...] = ()  # with none, whichever suit


def further_routes(view: View, running: Sequence[Route]) -> Iterator[tuple[Route, int]]:
    """The routes that an idle train could run beside these, with their revenues, best first."""
    survey = surveyed(view)
    used = sum(routes.check_track(survey, route) for route in running)
    by_haul = (_routes_of(view, haul, used) for haul in _idle_hauls(view, running))
    return merge(*by_haul, key=lambda found: -found[1])


def best_further_routes(view: View, running: Sequence[Route], most: int) -> list[tuple[Route, int]]:
    return list(islice(further_routes(view, running), most))


def resolve(view: View, itineraries: Sequence[Itinerary]) -> Run:
    """The run that follows these itineraries and earns the most, or `Refused` with why not."""
    survey, company, types = surveyed(view), view.turn.company, view.setup.trains
    if itineraries and not view.trains:
        raise Refused("{company} has no train.", company=company)
    runs: list[tuple[Route, ...]] = [()]
    for itinerary in itineraries:
        ways = list(_ways(survey, itinerary.hexes))
        if not ways:
            raise Refused(
                "No track joins stops on {hexes}, in that order and with no other stop between.",
                hexes=listed(itinerary.hexes),
            )
        refusal = Refused("There are more routes than {company} has trains.", company=company)
        longer = []
        for run in runs:
            idle = [haul.trains for haul in _idle_hauls(view, run)]
            # The last refusal is the one given, so the likeliest train is tried last.
            for trains in [itinerary.trains] if itinerary.trains else reversed(idle):
                for route in (Route(trains, *way) for way in ways):
                    try:
                        routes.check_routes(survey, company, types, view.trains, (*run, route))
                        longer.append((*run, route))
                    except Refused as refused:
                        refusal = refused
        if not (runs := longer):
            raise refusal
    return max(map(Run, runs), key=lambda run: sum(earnings.revenues(view, run)))


def _idle_hauls(view: View, running: Sequence[Route]) -> list[Haul]:
    """Longest first, and double-headers last."""
    types = view.setup.trains
    idle = Counter(view.trains) - Counter(train for route in running for train in route.trains)
    hauls = [Haul((name,), types[name]) for name in sorted(idle, key=lambda one: -types[one].reach)]
    for name, count in idle.items():
        if count > 1 and (runs_as := types[name].double_heads_as):
            hauls.append(Haul((name, name), types[runs_as]))
    return hauls


def _routes_of(view: View, haul: Haul, used: int) -> Iterator[tuple[Route, int]]:
    pairings = Arms(surveyed(view), view.turn.company, haul).pairings()
    seen = set()
    for pairing in sorted(pairings, key=lambda one: -one.revenue):
        if pairing.departures & used:
            continue
        others = [arm for arm in pairing.other.arms if not arm.claims & used]
        for one in (arm for arm in pairing.one.arms if not arm.claims & used):
            for other in (arm for arm in others if not arm.claims & one.claims):
                route = joined(haul, pairing.base, one, other)
                if (either_way := min(route.hexes, route.hexes[::-1])) not in seen:
                    seen.add(either_way)
                    yield route, pairing.revenue


_Way = tuple[tuple[str, ...], tuple[str, ...]]  # a route's hexes and stops


def _ways(survey: Survey, named: Sequence[str]) -> Iterator[_Way]:
    def onward(way: _Way, left: Sequence[str], borders: int) -> Iterator[_Way]:
        hexes, stops = way
        if not left:
            yield way
            return
        for leg in survey.legs(stops[-1]):
            passed = 0
            for hex_ in leg.hexes[:-1]:
                passed += passed + 1 < len(left) and left[passed] == hex_
            if left[passed] == hex_of(leg.stop) and not leg.borders & borders:
                further = (*hexes, *leg.hexes), (*stops, leg.stop)
                yield from onward(further, left[passed + 1 :], borders | leg.borders)

    if named and named[0] in survey.layouts:
        for stop in survey.layouts[named[0]].stops:
            yield from onward(((named[0],), (stop,)), named[1:], 0)
