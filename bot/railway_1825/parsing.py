"""Parsing the companies, hexes, cities, trains and routes that players type."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

from bot.messages.matching import folded, matching, pick
from bot.messages.text import quoted
from engine.core import Refused
from engine.core.phrases import Language, Template, either, phrase, sentences
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.names import round_name, train_name
from engine.railway_1825.survey import surveyed
from engine.railway_1825.timetables import Itinerary

BEST_RUN = "best"  # typed in place of routes
NO_RUN = "none"
NOW = phrase("now", context="the present round")

_PLACE = re.compile(r"\b([A-Z]{1,2}-?\d{1,2})(\.[CT]\d)?\b", re.ASCII)
_ROUND = re.compile(
    r"(?:(?P<stock>SR?|STOCK|SHARES?)|(?P<operating>OR?|OP|OPERATING))? *(?:ROUND)?[ #.-]*"
    r"(?P<number>\d{1,3})(?: *[.,:/ -] *(?P<within>\d))?",
    re.ASCII,
)
_EXAMPLE = phrase(
    "Give the hex of each stop, with commas between routes: `V20 V14, 3: V14 V10 V8`."
)
_MOST_ROUTES = 12


def without_note(typed: str) -> str:
    """Editing a command after taking a suggestion sends its label, which may end in brackets."""
    return typed.partition("(")[0].strip()


def read_company(view: View, typed: str) -> str:
    return read_certificate(view, typed, privates=False)


def read_certificate(view: View, typed: str, *, privates: bool = True) -> str:
    """A company or a private, by its initials or else its name."""
    names = {name: charter.name for name, charter in view.setup.charters.items()}
    names |= {name: private.name for name, private in view.setup.privates.items() if privates}
    unknown = (
        Template("{typed} is not a company or a private in this game.")
        if privates
        else Template("{typed} is not a company in this game.")
    )
    if matching(typed, names) or not matching(typed, list(names.values())):
        return pick(typed, {name: name for name in names}, unknown)
    return pick(typed, {full: name for name, full in names.items()}, unknown)


def read_hex(view: View, typed: str) -> str:
    """A coordinate, or the name of a place."""
    hexes = view.setup.map.hexes
    if (found := _PLACE.match(_normalise(typed))) and found[1] in hexes:
        return found[1]
    named = {map_hex.name: name for name, map_hex in hexes.items() if map_hex.name}
    return pick(
        typed,
        named,
        partial(
            Template("{typed} is not a place on this map, or a hex such as `{hex}`."),
            hex=next(iter(hexes)),
        ),
    )


def read_place(view: View, typed: str) -> str:
    """A hex or a company: by coordinate, initials or name, even if a little misspelt."""
    hexes, charters = view.setup.map.hexes, view.setup.charters
    coordinate = _PLACE.search(re.sub(r"^([A-Z]{1,2}) (?=\d)", r"\1", _normalise(typed)))
    if coordinate and coordinate[1] in hexes:
        return coordinate[1]
    places = {printed.name: hex_ for hex_, printed in hexes.items() if printed.name}
    companies = {charter.name: name for name, charter in charters.items()}
    spellings = {
        _squeezed(spelling): meant
        for name, meant in (places | companies | {name: name for name in charters}).items()
        for spelling in (name, name.partition(" Railway")[0])
    }
    if meant := spellings.get(_squeezed(without_note(typed))):
        return meant
    unknown = partial(
        Template("{typed} is not a place, a company or a hex of this map, such as `{hex}`."),
        hex=next(iter(places.values())),
    )
    for named in (places, companies):
        if matching(typed, named):
            return pick(typed, named, unknown)
    halves = {_squeezed(half): hex_ for name, hex_ in places.items() for half in name.split(" & ")}
    if close := get_close_matches(_squeezed(typed), halves, n=1, cutoff=0.8):
        return halves[close[0]]
    raise Refused(unknown(typed=quoted(typed)))


def read_round(say: Language, typed: str, rounds: Sequence[str]) -> str:
    """The round so far that `typed` names. A set of operating rounds stands for its last.

    >>> from engine.core.phrases import ENGLISH
    >>> rounds = ["SR1", "OR1.1", "SR2", "OR2.1", "OR2.2", "SR3"]
    >>> [read_round(ENGLISH, one, rounds) for one in ("sr 2", "2.1", "Operating round 2", "last")]
    ['SR2', 'OR2.1', 'OR2.2', 'OR2.2']
    """
    text, previous = without_note(_normalise(typed)), rounds[max(len(rounds) - 2, 0)]
    words = {"NOW": rounds[-1], "CURRENT": rounds[-1], "LAST": previous, "PREVIOUS": previous}
    words |= {"FIRST": rounds[0], "START": rounds[0]}
    shown = {_normalise(say(round_name(name))): name for name in rounds}
    shown[_normalise(say(NOW))] = rounds[-1]
    if word := shown.get(text) or words.get(text.removesuffix("ROUND").strip()):
        return word
    so_far = phrase("The game has gone from `SR1` to `{round}`.", round=rounds[-1])
    if not (found := _ROUND.fullmatch(text)) or (found["stock"] and found["within"]):
        problem = phrase(
            "{typed} is not a round. Write it like `SR2` or `OR2.1`.", typed=quoted(typed)
        )
        raise Refused(sentences(problem, so_far))
    number = int(found["number"])
    if found["within"]:
        wanted = f"OR{number}.{found['within']}"
    else:
        wanted = f"{'OR' if found['operating'] else 'SR'}{number}"
    if not (meant := [name for name in rounds if wanted in (name, name.partition(".")[0])]):
        raise Refused(sentences(phrase("This game has had no {round}.", round=wanted), so_far))
    return meant[-1]


def read_city(view: View, typed: str, likely: Sequence[str]) -> str:
    """A city such as `V20.c4`, or its hex if that leaves no doubt."""
    hex_, found = read_hex(view, typed), _PLACE.match(_normalise(typed))
    if found and found[2]:
        return hex_ + found[2].lower()
    cities = [city for city in likely if hex_of(city) == hex_]
    if len(cities) > 1:
        raise Refused("{hex} has several cities. Choose {cities}.", hex=hex_, cities=either(cities))
    return next(iter([*cities, *surveyed(view).layouts[hex_].cities]), hex_)


def read_train(say: Language, view: View, typed: str) -> str:
    """A type of train, by itself or as the reader is shown it."""
    shown = {_normalise(say(train_name(train))): train for train in view.setup.trains}
    return shown.get(_normalise(typed)) or _read_train_type(view, typed)


def _read_train_type(view: View, typed: str) -> str:
    name = without_note(_normalise(typed)).removesuffix("TRAIN").strip(" -")
    if name not in view.setup.trains:
        raise Refused("{typed} is not a train. Write it like `3` or `3T`.", typed=quoted(typed))
    return name


def read_tile(typed: str | None) -> str:
    """
    >>> read_tile("#57"), read_tile("57 (best run £40)"), read_tile(None)
    ('57', '57', '')
    """
    return without_note(typed or "").strip(" #")


def read_routes(view: View, typed: str) -> list[Itinerary]:
    if without_note(_normalise(typed)).lower() == NO_RUN:
        return []
    itineraries = []
    for part in filter(str.strip, re.split("[,;]", _normalise(typed))):
        trains, _, stops = part.rpartition(":")
        hexes = tuple(hex_ for hex_, _ in _PLACE.findall(stops))
        if len(hexes) < 2 or re.search(r"\w", _PLACE.sub("", stops)):
            raise Refused(
                sentences(phrase("{typed} is not a route.", typed=quoted(part)), _EXAMPLE)
            )
        train_names = tuple(_read_train_type(view, train) for train in trains.split("&") if trains)
        itineraries.append(Itinerary(hexes, train_names))
    if not 0 < len(itineraries) <= _MOST_ROUTES:
        raise Refused(sentences(phrase("{typed} is not a run.", typed=quoted(typed)), _EXAMPLE))
    return itineraries


def format_routes(routes: Sequence[Route]) -> str:
    """Routes in the form that `read_routes` parses."""
    return ", ".join(
        f"{'&'.join(route.trains)}: {' '.join(map(hex_of, route.stops))}" for route in routes
    )


def _squeezed(name: str) -> str:
    """
    >>> _squeezed("L&Y"), _squeezed("l and y"), _squeezed("The Great Western")
    ('ly', 'ly', 'greatwestern')
    """
    return "".join(word for word in folded(name).split() if word not in ("and", "the"))


def _normalise(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().upper()
