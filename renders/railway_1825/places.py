"""Saying where a hex is by the places on the map."""

import cmath
import math
from functools import lru_cache

from engine.core.phrases import (
    Phrase,
    Template,
)
from engine.railway_1825.hexes import Map, coordinates
from renders.railway_1825.geometry import middle

_COMPASS = (
    Template("east of {place}"),
    Template("south-east of {place}"),
    Template("south of {place}"),
    Template("south-west of {place}"),
    Template("west of {place}"),
    Template("north-west of {place}"),
    Template("north of {place}"),
    Template("north-east of {place}"),
)
_AROUND = 2  # hexes, which a close-up shows whole in every direction


def whereabouts(map_: Map, hex_: str) -> Phrase:
    """The bearing of a hex with no name from the nearest place: "west of London"."""
    # Of places equally near, the larger is the easier to find.
    nearest = min(
        _named(map_), key=lambda place: (round(_gap(hex_, place), 3), -_size(map_, place))
    )
    eighths = round(cmath.phase(middle(hex_) - middle(nearest)) / (math.pi / 4))
    return _COMPASS[eighths](place=map_.hexes[nearest].name.partition(" & ")[0])


def around(map_: Map, hex_: str) -> list[str]:
    """A hex and the others that its close-up is sure to show."""
    return [other for other in map_.hexes if _steps(hex_, other) <= _AROUND]


@lru_cache(maxsize=16)
def landmarks(map_: Map, most: int) -> tuple[str, ...]:
    """As many of the largest places as leave room for others whose close-ups show the rest."""
    shows = {place: set(around(map_, place)) for place in _named(map_)}
    largest = sorted(shows, key=lambda place: -_size(map_, place))
    menus = (_completed(map_, shows, largest[:count]) for count in range(most, -1, -1))
    return next((menu for menu in menus if len(menu) <= most), tuple(largest[:most]))


def _completed(map_: Map, shows: dict[str, set[str]], first: list[str]) -> tuple[str, ...]:
    """These places, and a few more whose close-ups show what theirs do not."""
    chosen = list(first)
    unseen = set[str]().union(*shows.values()).difference(*(shows[place] for place in chosen))
    while unseen:
        best = max(shows, key=lambda place: (len(shows[place] & unseen), _size(map_, place)))
        chosen.append(best)
        unseen -= shows[best]
    return tuple(chosen)


def _named(map_: Map) -> list[str]:
    return [hex_ for hex_, printed in map_.hexes.items() if printed.name]


def _size(map_: Map, hex_: str) -> int:
    return sum(1 + stop.slots + stop.revenue for stop in map_.printed[hex_].stops.values())


def _gap(one: str, other: str) -> float:
    return abs(middle(one) - middle(other))


def _steps(one: str, other: str) -> int:
    """
    >>> _steps("V14", "V18"), _steps("V14", "T14"), _steps("V14", "U19")
    (2, 2, 3)
    """
    down, across = (abs(a - b) for a, b in zip(coordinates(one), coordinates(other), strict=True))
    return max(down, (down + across) // 2)
