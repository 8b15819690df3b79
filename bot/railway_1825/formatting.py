"""Places, trains, routes and phases, as messages name them."""

from collections.abc import Sequence

from engine.core.phrases import Text, joined, listed, phrase, plural
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.edition import Colour, Phase
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.names import train_name
from engine.railway_1825.survey import surveyed
from renders.railway_1825.places import whereabouts

_TILES: dict[Colour, Text] = {
    "yellow": phrase("yellow tiles"),
    "green": phrase("green tiles"),
    "brown": phrase("brown tiles"),
    "grey": phrase("grey tiles"),
}


def with_note(name: Text, note: Text) -> Text:
    """A name and a note in brackets. It has one form in every language, so it can be typed back."""
    return joined("", [name, " (", note, ")"])


def place_name(view: View, where: str) -> Text:
    """A hex, or a stop's hex, with its name or else the nearest: "V18 (west of London)"."""
    hex_, map_ = hex_of(where), view.setup.map
    name = map_.hexes[hex_].name
    return joined(" ", [hex_, name]) if name else with_note(hex_, whereabouts(map_, hex_))


def city_name(view: View, stop: str) -> Text:
    """A city. Where its hex has several, it is told apart by where its track leads."""
    survey, hex_, place = surveyed(view), hex_of(stop), place_name(view, stop)
    layout = survey.layouts[hex_]
    edges = [edge for edge in layout.onward.get(stop, ()) if isinstance(edge, int)]
    if len(layout.cities) == 1 or not edges:
        return place
    towards = survey.map.neighbours[hex_][edges[0]] or ""
    # Translators: one of several cities in a place, told apart by the hex that its track leads to.
    return phrase("{place}, towards {hex}", place=place, hex=towards)


def route_trains(trains: Sequence[str]) -> Text:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> ENGLISH(route_trains(["3"])), ENGLISH(route_trains(["2", "2"]))
    ('3-train', 'two 2-trains')
    """
    return phrase("two {train}-trains", train=trains[0]) if trains[1:] else train_name(trains[0])


def train_list(trains: Sequence[str]) -> Text:
    """A company's trains, as an item that stands alone.

    >>> from engine.core.phrases import ENGLISH
    >>> [ENGLISH(train_list(trains)) for trains in ([], ["3"], ["3", "2"])]
    ['no train', 'a 3-train', 'trains 2 and 3']
    """
    if not trains:
        return phrase("no train")
    # Translators: {trains} is a type of train, or a list of types.
    return plural("a {trains}-train", "trains {trains}", len(trains), trains=listed(sorted(trains)))


def route_stops(view: View, route: Route) -> Text:
    hexes = view.setup.map.hexes
    return joined(
        " – ", (hexes[hex_of(stop)].name or place_name(view, stop) for stop in route.stops)
    )


def phase_terms(phase: Phase) -> Text:
    """A phase's newest tiles, its train limit and its number of operating rounds."""
    limit = phrase("no train limit")
    if most := phase.train_limit:
        limit = plural("at most {count} train each", "at most {count} trains each", most)
    rounds = plural("{count} operating round", "{count} operating rounds", phase.operating_rounds)
    return joined(", ", [_TILES[phase.colours[-1]], limit, rounds])
