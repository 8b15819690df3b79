"""Where a tile's track and stops lie on its hex."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple, Self, TypeAlias

from engine.core.phrases import (
    Language,
    phrase,
)
from engine.railway_1825.edition import Stop, Tile
from engine.railway_1825.hexes import End
from renders.railway_1825.geometry import Curve, along, outward, spur, sweep, turn

Piece: TypeAlias = frozenset[End]
"""A piece of track, by its two ends. A stop is named within its hex, such as `c0`."""
Track: TypeAlias = tuple[tuple[End, End], ...]

_TOWN = 0.2
_CITY = {1: 0.31, 2: 0.28, 3: 0.265, 6: 0.25}  # a slot's radius, by how many share the hex
_CLEARANCE = 0.12
_SHARES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78)

# Translators: printed on a tile, in 8 letters at most: a railway's workshops.
_WORKS = phrase("WORKS")
# Translators: printed on a tile, in 8 letters at most: a very small station.
_WORDS = {"HALT": phrase("HALT")}  # other labels are codes, such as OO

# Cities that must stand aside, from track that passes them by or from each other.
_ASIDE: Mapping[Track, Mapping[str, complex]] = {
    ((2, "c0"), (5, "c1"), (2, 5)): {"c0": -0.5 + 0.04j, "c1": 0.5 - 0.04j},
    ((5, "c0"), (3, "c1"), (4, "c2")): {"c0": 0.13 + 0.47j, "c1": 0.13 - 0.47j, "c2": 0.47},
    ((1, "c0"), (1, 3), (0, 5)): {"c0": 0.36 + 0.04j},
    ((0, "c0"), (1, "c0"), (4, "c1"), (5, "c1"), (1, 4)): {"c0": -0.33 + 0.41j, "c1": 0.33 + 0.41j},
}


class Design(NamedTuple):
    """All that decides how a tile looks. Unlike a `Tile`, it can be the key of a cache."""

    colour: str
    label: str
    stops: tuple[tuple[str, Stop], ...]
    track: Track
    rotation: int

    @classmethod
    def of(cls, say: Language, tile: Tile, rotation: int = 0) -> Self:
        word = _WORKS if tile.works else _WORDS.get(tile.label)
        label = say(word) if word else tile.label
        return cls(tile.colour, label, tuple(tile.stops.items()), tile.track, rotation)


@dataclass(frozen=True, slots=True)
class Station:
    """A stop in its place. `heading` is that of the line through it, if there is only one."""

    stop: Stop
    at: complex
    radius: float
    heading: complex | None

    @property
    def slots(self) -> list[complex]:
        """The middle of each circle drawn. A town has one too."""
        if (count := self.stop.slots) < 2:
            return [self.at]
        first = -self.radius if count == 2 else -1.155j * self.radius
        return [self.at + 0.94 * first * turn(6 * slot / count) for slot in range(count)]


@dataclass(frozen=True, slots=True)
class TilePlan:
    stations: Mapping[str, Station]
    curves: Mapping[Piece, Curve]


class _Site(NamedTuple):
    """A place for a stop, with the track to it from each of its edges."""

    at: complex
    approaches: Mapping[int, Curve]


@lru_cache(maxsize=256)
def plan_of(design: Design) -> TilePlan:
    if design.rotation:
        return _turned(plan_of(design._replace(rotation=0)), design.rotation)
    stops = dict(design.stops)
    curves: dict[Piece, Curve] = {
        frozenset((one, other)): sweep(one, other)
        for one, other in design.track
        if isinstance(one, int) and isinstance(other, int)
    }
    slots = sum(stop.slots for stop in stops.values())
    city = _CITY[min((count for count in _CITY if count >= slots), default=max(_CITY))]
    radii = [city if stop.slots else _TOWN for stop in stops.values()]
    choices = product(*(_sites(design, name) for name in stops))
    sites = max(choices, key=lambda choice: _clearance(choice, radii, list(curves.values())))
    stations = {}
    for (name, stop), site, radius in zip(stops.items(), sites, radii, strict=True):
        stations[name] = Station(stop, site.at, radius, _heading(site))
        curves |= {frozenset((edge, name)): curve for edge, curve in site.approaches.items()}
    return TilePlan(stations, curves)


def _sites(design: Design, name: str) -> Iterator[_Site]:
    """The places where a stop could go, the most natural first."""
    ends = (end for piece in design.track if name in piece for end in piece)
    edges = [end for end in ends if isinstance(end, int)]
    stops = dict(design.stops)
    alone = len(stops) == 1 and len(edges) == len(design.track)

    def at(point: complex) -> _Site:
        return _Site(point, {edge: spur(edge, point) for edge in edges})

    if design.track in _ASIDE:
        yield at(_ASIDE[design.track][name])
    elif len(edges) == 2 and not (alone and stops[name].slots):
        one, other = edges
        for share in _SHARES:
            halves = {one: sweep(one, other, share), other: sweep(other, one, 1 - share)}
            yield _Site(along(one, other, share), halves)
    elif alone:
        yield at(0)
    elif not edges:
        yield at(0.36 * turn(3 + 6 * list(stops).index(name) / len(stops)))
    else:
        towards = sum(map(outward, edges))
        yield at(towards / (abs(towards) or 1) * (0.55 if len(stops) > 3 else 0.46))


def _clearance(sites: Sequence[_Site], radii: Sequence[float], through: list[Curve]) -> float:
    """The least room between a stop and anything that is not its own, up to what is enough."""
    placed = list(zip(sites, radii, strict=True))
    gaps = [abs(a.at - b.at) - r - s for (a, r), (b, s) in combinations(placed, 2)]
    for site, radius in placed:
        others = [curve for one in sites if one is not site for curve in one.approaches.values()]
        gaps += [abs(point - site.at) - radius for curve in through + others for point in curve]
        gaps += [abs(curve[0] - site.at) - radius + 0.06 for curve in site.approaches.values()]
    return min([_CLEARANCE, *gaps])


def _heading(site: _Site) -> complex | None:
    if len(site.approaches) not in (1, 2):
        return None
    *_, before, last = next(iter(site.approaches.values()))
    return (last - before) / abs(last - before)


def _turned(plan: TilePlan, rotation: int) -> TilePlan:
    spin = turn(rotation)

    def moved(piece: Piece) -> Piece:
        return frozenset((end + rotation) % 6 if isinstance(end, int) else end for end in piece)

    return TilePlan(
        {
            name: Station(one.stop, one.at * spin, one.radius, one.heading and one.heading * spin)
            for name, one in plan.stations.items()
        },
        {moved(piece): tuple(at * spin for at in curve) for piece, curve in plan.curves.items()},
    )
