"""The map's geometry, and the track that a tile makes where it lies.

A hex is named by row and column, such as `V20`, and a stop by its hex and id, such as `V20.c4`.
Edges run clockwise from 0, the south-west.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import TypeAlias

from engine.core.portable import Portable
from engine.railway_1825.edition import Edition, Hex, Stop, Tile

End: TypeAlias = int | str
"""An end of a piece of track: an edge of its hex, or a stop."""

_STEPS = ((1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1))


def coordinates(hex_: str) -> tuple[int, int]:
    """
    >>> coordinates("B8"), coordinates("AA-1")
    ((1, 8), (26, -1))
    """
    column = hex_.lstrip(ascii_uppercase)
    letters = len(hex_) - len(column)
    return 26 * (letters - 1) + ascii_uppercase.index(hex_[letters - 1]), int(column)


def hex_of(stop: str) -> str:
    return stop.partition(".")[0]


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def bits(mask: int) -> Iterator[int]:
    """
    >>> list(bits(0b1010))
    [2, 8]
    """
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


@dataclass(frozen=True, slots=True)
class Layout:
    """A tile at its rotation on its hex."""

    tile: Tile
    stops: Mapping[str, Stop]
    onward: Mapping[End, tuple[End, ...]]  # from each end, where one piece of track leads
    edges: tuple[int, ...]

    @classmethod
    def of(cls, hex_: str, tile: Tile, rotation: int = 0) -> "Layout":
        onward: dict[End, tuple[End, ...]] = {}
        for piece in tile.track:
            one, other = (
                (end + rotation) % 6 if isinstance(end, int) else f"{hex_}.{end}" for end in piece
            )
            onward[one] = (*onward.get(one, ()), other)
            onward[other] = (*onward.get(other, ()), one)
        stops = {f"{hex_}.{name}": stop for name, stop in tile.stops.items()}
        return cls(tile, stops, onward, tuple(end for end in onward if isinstance(end, int)))

    @property
    def cities(self) -> list[str]:
        return [name for name, stop in self.stops.items() if stop.kind == "city"]

    @property
    def shape(self) -> frozenset[object]:
        """The track, whatever its stops are called."""
        ends = self.onward.items()
        plain = ((end, to) for end, tos in ends for to in tos if {type(end), type(to)} == {int})
        stops = ((stop, frozenset(self.onward.get(name, ()))) for name, stop in self.stops.items())
        return frozenset((*plain, *stops))

    def joins(self, one: End, other: End) -> bool:
        return other in self.onward.get(one, ())


class Map(Portable):
    """The hexes in play.

    The border between two hexes has one bit of an integer, so that a set of them is cheap.
    """

    def __init__(self, edition: Edition, parts: Set[str]) -> None:
        self._edition, self._parts = edition, parts
        sections = [section for section in edition.sections if section.applies(parts)]
        self.hexes: dict[str, Hex] = {}
        for section in sections:
            self.hexes = section.hexes | self.hexes
        self.fringe = {name for one in sections for name in one.fringe} - self.hexes.keys()
        self.printed = {
            name: Layout.of(name, edition.printed[hex_.printed])
            for name, hex_ in self.hexes.items()
        }
        self._layouts: dict[tuple[str, str, int], Layout] = {}

        names = {coordinates(name): name for name in [*self.hexes, *self.fringe]}
        bits: dict[frozenset[tuple[int, int]], int] = {}
        self.neighbours: dict[str, tuple[str | None, ...]] = {}
        self.borders: dict[str, tuple[int, ...]] = {}
        for name in self.hexes:
            row, column = here = coordinates(name)
            around = [(row + down, column + across) for down, across in _STEPS]
            self.neighbours[name] = tuple(names.get(there) for there in around)
            self.borders[name] = tuple(
                bits.setdefault(frozenset((here, there)), 1 << len(bits)) for there in around
            )
        self.border_count = len(bits)

    def builder(self) -> Callable[[], object]:
        return partial(Map, self._edition, self._parts)

    def layout(self, hex_: str, tile: str, rotation: int) -> Layout:
        key = hex_, tile, rotation
        if key not in self._layouts:
            self._layouts[key] = Layout.of(hex_, self._edition.tiles[tile], rotation)
        return self._layouts[key]
