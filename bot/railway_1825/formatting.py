"""Formatting places, trains, routes and rounds for messages."""

from collections.abc import Sequence

from engine.core.words import listed
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.survey import surveyed
from renders.railway_1825.places import whereabouts


def place_name(view: View, where: str) -> str:
    """A hex, or a stop's hex, with its name or else the nearest: "V18 (west of London)"."""
    hex_, map_ = hex_of(where), view.setup.map
    name = map_.hexes[hex_].name
    return f"{hex_} {name}" if name else f"{hex_} ({whereabouts(map_, hex_)})"


def city_name(view: View, stop: str) -> str:
    """A city. Where its hex has several, it is told apart by where its track leads."""
    survey, hex_ = surveyed(view), hex_of(stop)
    layout = survey.layouts[hex_]
    edges = [edge for edge in layout.onward.get(stop, ()) if isinstance(edge, int)]
    if len(layout.cities) == 1 or not edges:
        return place_name(view, stop)
    return f"{place_name(view, stop)}, towards {survey.map.neighbours[hex_][edges[0]]}"


def route_trains(trains: Sequence[str]) -> str:
    """
    >>> route_trains(["3"]), route_trains(["2", "2"])
    ('3-train', 'two 2-trains')
    """
    return f"{trains[0]}-train" if len(trains) == 1 else f"two {trains[0]}-trains"


def train_list(trains: Sequence[str]) -> str:
    """
    >>> train_list([]), train_list(["3"]), train_list(["3", "2"])
    ('no train', 'a 3-train', 'trains 2 and 3')
    """
    if len(trains) > 1:
        return f"trains {listed(sorted(trains))}"
    return f"a {route_trains(trains)}" if trains else "no train"


def route_stops(view: View, route: Route) -> str:
    hexes = view.setup.map.hexes
    return " – ".join(hexes[hex_of(stop)].name or place_name(view, stop) for stop in route.stops)


def round_name(round_code: str) -> str:
    """
    >>> round_name("SR3"), round_name("OR3.2")
    ('Stock round 3', 'Operating round 3.2')
    """
    return f"{'Stock' if round_code.startswith('SR') else 'Operating'} round {round_code[2:]}"
