"""Whether routes may be run, and what they earn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from engine.core import Refused
from engine.core.phrases import Phrase, Template, listed
from engine.railway_1825.actions import Route
from engine.railway_1825.edition import Train
from engine.railway_1825.hexes import End, hex_of, opposite
from engine.railway_1825.survey import Survey


def check_routes(
    survey: Survey,
    company: str,
    types: Mapping[str, Train],
    trains: Sequence[str],
    routes: Sequence[Route],
) -> None:
    """Raise `Refused` unless a company with these trains may run all these routes at once."""
    if Counter(train for route in routes for train in route.trains) - Counter(trains):
        raise Refused(
            "Each train runs one route, and {company}'s are: {trains}.",
            company=company,
            trains=listed(trains),
        )
    used = 0
    for route in routes:
        train = _hauling(types, route)
        borders = check_track(survey, route)
        _check_stops(survey, company, train, route)
        if borders & used:
            raise Refused("Two of a company's trains may not use the same track in one turn.")
        used |= borders


def revenue(survey: Survey, company: str, types: Mapping[str, Train], route: Route) -> int:
    """What a legal route earns. Of more stops than its reach, a train is paid for the best."""
    train = _hauling(types, route)
    fares = {name: train.fare(survey.stop(name)) for name in route.stops}
    base = max((name for name in fares if survey.has_token(company, name)), key=fares.__getitem__)
    counted = [name for name in fares if name != base and train.counted(survey.stop(name))]
    unpaid = sorted((fares[name] for name in counted), reverse=True)[train.reach - 1 :]
    return sum(fares.values()) - sum(unpaid)


def place(survey: Survey, train: Train, stop: str) -> str:
    """What a route may visit only once: a stop's hex, or for a tank train each of two towns."""
    hex_ = hex_of(stop)
    return stop if train.tank and not survey.layouts[hex_].cities else hex_


def _hauling(types: Mapping[str, Train], route: Route) -> Train:
    match route.trains:
        case (train,):
            return types[train]
        case (first, second) if first == second and (pair := types[first].double_heads_as):
            return types[pair]
    raise Refused("A route is run by one train, or by two 2-trains double-heading.")


def check_track(survey: Survey, route: Route) -> int:
    """Follow a route along its hexes, and return the borders that it crosses."""
    if len(route.stops) < 2 or len(route.hexes) < 2:
        raise Refused("A route joins at least two stops.")
    if not all(map(survey.has_stop, route.stops)) or hex_of(route.stops[0]) != route.hexes[0]:
        raise Refused("A route begins at a stop, and names only stops that are on the map.")
    passed, borders = [route.stops[0]], 0
    at: End = route.stops[0]
    for hex_, following in pairwise(route.hexes):
        neighbours, layout = survey.map.neighbours[hex_], survey.layouts[hex_]
        if following not in neighbours or following not in survey.layouts:
            raise Refused("A route is continuous, but this one jumps from {hex}.", hex=hex_)
        edge = neighbours.index(following)
        if (border := survey.map.borders[hex_][edge]) & borders:
            raise Refused(
                "A route may not reverse or use track twice, as it does at {hex}.", hex=hex_
            )
        borders |= border
        if not layout.joins(at, edge):
            through = [
                one for one in layout.stops if layout.joins(at, one) and layout.joins(one, edge)
            ]
            if not through:
                raise Refused(
                    "A route follows track, and none leads that way through {hex}.", hex=hex_
                )
            passed += through
        at = opposite(edge)
    if not survey.layouts[route.hexes[-1]].joins(at, route.stops[-1]):
        raise Refused("A route follows track all the way to its last stop.")
    if passed != list(route.stops[:-1]):
        raise Refused(
            "A route includes every stop that it passes, in order: {stops}.", stops=listed(passed)
        )
    return borders


def _check_stops(survey: Survey, company: str, train: Train, route: Route) -> None:
    stops, interior = [survey.stop(name) for name in route.stops], route.stops[1:-1]
    if not any(survey.has_token(company, name) for name in route.stops):
        raise Refused("A route must include a city with {company}'s token.", company=company)
    if len({place(survey, train, name) for name in route.stops}) < len(stops):
        raise Refused("A route may visit only one stop in each hex.")
    for name in interior:
        if survey.blocks(company, name):
            raise Refused(
                "{city} is blocked by other companies: a route may only end there.", city=name
            )
    is_pair = len(route.trains) > 1
    if not train.ends_at_towns and not stops[0].kind == stops[-1].kind == "city":
        if is_pair:
            raise Refused("A double-header must start and end at a city.")
        raise Refused("A {train}-train must start and end at a city.", train=route.trains[0])
    length = sum(map(train.counted, stops))
    reach = train.reach + sum(survey.is_works_of(company, stop) for stop in interior)
    if length > reach and not train.express:
        raise Refused(_too_long(route, train, reach=reach, length=length))
    if is_pair and length < train.reach:
        raise Refused("A double-header runs to exactly {reach} stops.", reach=train.reach)


def _too_long(route: Route, train: Train, *, reach: int, length: int) -> Phrase:
    if len(route.trains) > 1:
        wording = Template("A double-header may visit {reach} stops, and this route has {length}.")
    elif train.counts == "cities":
        wording = Template("A {train}-train may visit {reach} cities, and this route has {length}.")
    else:
        wording = Template("A {train}-train may visit {reach} stops, and this route has {length}.")
    return wording(train=route.trains[0], reach=reach, length=length)
