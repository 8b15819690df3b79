"""Parsing the companies, hexes, cities, trains and routes that players type."""

import re
import unicodedata
from collections.abc import Sequence

from bot.messages.matching import matching, pick
from bot.messages.text import quoted
from engine.core import Refused
from engine.core.words import listed
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.survey import surveyed
from engine.railway_1825.timetables import Itinerary

_PLACE = re.compile(r"\b([A-Z]{1,2}-?\d{1,2})(\.[CT]\d)?\b", re.ASCII)
_EXAMPLE = "Give the hex of each stop, with commas between routes: `V20 V14, 3: V14 V10 V8`."
_MOST_ROUTES = 12


def read_company(view: View, typed: str) -> str:
    return read_certificate(view, typed, privates=False)


def read_certificate(view: View, typed: str, *, privates: bool = True) -> str:
    """A company or a private, by its initials or else its name."""
    names = {name: charter.name for name, charter in view.setup.charters.items()}
    names |= {name: private.name for name, private in view.setup.privates.items() if privates}
    what = "a company or a private in this game" if privates else "a company in this game"
    if matching(typed, names) or not matching(typed, list(names.values())):
        return pick(typed, {name: name for name in names}, what)
    return pick(typed, {full: name for name, full in names.items()}, what)


def read_hex(view: View, typed: str) -> str:
    """A coordinate, or the name of a place."""
    hexes = view.setup.map.hexes
    if (found := _PLACE.match(_normalise(typed))) and found[1] in hexes:
        return found[1]
    named = {map_hex.name: name for name, map_hex in hexes.items() if map_hex.name}
    return pick(typed, named, f"a place on this map, or a hex such as `{next(iter(hexes))}`")


def read_city(view: View, typed: str, likely: Sequence[str]) -> str:
    """A city such as `V20.c4`, or its hex if that leaves no doubt."""
    hex_, found = read_hex(view, typed), _PLACE.match(_normalise(typed))
    if found and found[2]:
        return hex_ + found[2].lower()
    cities = [city for city in likely if hex_of(city) == hex_]
    if len(cities) > 1:
        raise Refused(f"{hex_} has several cities. Choose {listed(cities, 'or')}.")
    return next(iter([*cities, *surveyed(view).layouts[hex_].cities]), hex_)


def read_train(view: View, typed: str) -> str:
    name = _normalise(typed).partition("(")[0].strip().removesuffix("TRAIN").strip(" -")
    if name not in view.setup.trains:
        raise Refused(f"{quoted(typed)} is not a train. Write it like `3` or `3T`.")
    return name


def read_routes(view: View, typed: str) -> list[Itinerary]:
    if _normalise(typed) == "NONE":
        return []
    itineraries = []
    for part in filter(str.strip, re.split("[,;]", _normalise(typed))):
        trains, _, stops = part.rpartition(":")
        hexes = tuple(hex_ for hex_, _ in _PLACE.findall(stops))
        if len(hexes) < 2 or re.search(r"\w", _PLACE.sub("", stops)):
            raise Refused(f"{quoted(part)} is not a route. {_EXAMPLE}")
        train_names = tuple(read_train(view, train) for train in trains.split("&") if trains)
        itineraries.append(Itinerary(hexes, train_names))
    if not 0 < len(itineraries) <= _MOST_ROUTES:
        raise Refused(f"{quoted(typed)} is not a run. {_EXAMPLE}")
    return itineraries


def format_routes(routes: Sequence[Route]) -> str:
    """Routes in the form that `read_routes` parses."""
    return ", ".join(
        f"{'&'.join(route.trains)}: {' '.join(map(hex_of, route.stops))}" for route in routes
    )


def _normalise(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().upper()
