"""Points and curves on a hex.

A point is a complex number: 0 is the middle of the hex, 1j is its southern corner, and
multiplying by `turn(n)` moves it n edges clockwise.
"""

import cmath
import math
from itertools import pairwise
from typing import TypeAlias

from engine.railway_1825.hexes import coordinates

Curve: TypeAlias = tuple[complex, ...]

APOTHEM = math.sqrt(3) / 2
_SEGMENTS = 14


def turn(edges: float) -> complex:
    return cmath.rect(1, edges * math.pi / 3)


def outward(edge: int) -> complex:
    """A step of length 1 towards an edge."""
    return turn(edge + 2)


def gate(edge: int) -> complex:
    """The middle of an edge, where track crosses it."""
    return APOTHEM * outward(edge)


def corner(edge: int) -> complex:
    """The corner at which an edge begins, going clockwise."""
    return turn(edge + 1.5)


def outline(size: float = 1) -> Curve:
    return tuple(size * corner(edge) for edge in range(7))


def middle(hex_: str) -> complex:
    """Where a hex is on the whole map."""
    row, column = coordinates(hex_)
    return complex(column * APOTHEM, row * 1.5)


def along(one: int, other: int, share: float) -> complex:
    """A point on the track between two edges: a straight, or an arc square to both."""
    start, end = gate(one), gate(other)
    if (other - one) % 6 == 3:
        return start + (end - start) * share
    pivot = 2 * start * end / (start + end)  # where the two edges, made longer, meet
    return pivot + (start - pivot) * ((end - pivot) / (start - pivot)) ** share


def sweep(one: int, other: int, share: float = 1) -> Curve:
    """The track from one edge towards another, or the first part of it."""
    return tuple(along(one, other, share * step / _SEGMENTS) for step in range(_SEGMENTS + 1))


def spur(edge: int, end: complex) -> Curve:
    """Track that leaves an edge squarely and bends to any point."""
    start = gate(edge)
    bend = start - outward(edge) * abs(end - start) * 0.45
    shares = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    return tuple((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares)


def spaced(curve: Curve, gap: float) -> list[tuple[complex, complex]]:
    """Points about `gap` apart along a curve, each with its heading. Half a gap ends each end."""
    length = sum(abs(b - a) for a, b in pairwise(curve))
    gap = length / max(1, round(length / gap))
    found, ahead = [], gap / 2
    for a, b in pairwise(curve):
        step = abs(b - a)
        while ahead < step:
            found.append((a + (b - a) * ahead / step, (b - a) / step))
            ahead += gap
        ahead -= step
    return found
