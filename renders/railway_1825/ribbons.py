"""Routes, drawn along the track. Each has a pattern of its own as well as a colour."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from PIL import Image, ImageChops

from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import End
from engine.railway_1825.survey import Survey
from renders.palette import Ink
from renders.railway_1825.captions import HexLabels, captions
from renders.railway_1825.geometry import Curve, spaced, turn
from renders.railway_1825.hexpen import CLEAR, HexPen, stencil
from renders.railway_1825.livery import ROUTE_INKS
from renders.railway_1825.plan import Design, Piece, plan_of

Pattern: TypeAlias = Literal["plain", "dotted", "barred", "lined", "dashed", "studded"]

_PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
_WIDTH = 0.22


def pattern(number: int) -> Pattern:
    """The pattern of the route with this number, which changes when the inks come round again."""
    return _PATTERNS[(number + number // len(ROUTE_INKS)) % len(_PATTERNS)]


def pieces(survey: Survey, route: Route) -> Iterator[tuple[str, tuple[Piece, ...]]]:
    """The hexes of a route, each with the track that the route uses there.

    It goes by edges, which upgrades keep, so a route can be drawn on a later board than its own.
    """
    for index, hex_ in enumerate(route.hexes):
        layout, neighbours = survey.layouts[hex_], survey.map.neighbours[hex_]
        beside = (*route.hexes[:index][-1:], *route.hexes[index + 1 :][:1])
        edges = [neighbours.index(other) for other in beside]
        if len(edges) == 2 and layout.joins(*edges):
            yield hex_, (_piece(*edges),)
        else:
            stop = next(one for one in layout.stops if all(layout.joins(one, at) for at in edges))
            yield hex_, tuple(_piece(stop, edge) for edge in edges)


@lru_cache(maxsize=160)
def ribbon(
    design: Design, place: HexLabels, used: tuple[Piece, ...], number: int, radius: int
) -> tuple[Image.Image, int, int]:
    """A route's way over one hex, trimmed, with where its corner is from the hex's middle."""
    plan, pen = plan_of(design), HexPen(radius)
    _draw(pen, [plan.curves[piece] for piece in used], number)
    for name, station in plan.stations.items():
        if station.stop.slots:
            pen.line(CLEAR, 2 * station.radius - 0.02, [*station.slots, station.slots[0]])
        elif any(name in piece for piece in used):
            pen.disc(Ink.WHITE, station.at, 0.19)
            pen.disc(Ink.BLACK, station.at, 0.15)
    for caption in captions(design, place):
        rounding = caption.box.imag / (2 if caption.kind == "value" else 4)
        pen.box(CLEAR, caption.at, caption.box, rounding)
    sprite = pen.done()
    sprite.putalpha(ImageChops.darker(sprite.getchannel("A"), stencil(radius).convert("L")))
    left, top, _, _ = box = sprite.getbbox() or (0, 0, 1, 1)
    return sprite.crop(box), left - sprite.width // 2, top - sprite.height // 2


@lru_cache(maxsize=12)
def swatch(number: int, radius: int) -> Image.Image:
    pen = HexPen(radius)
    _draw(pen, [(-0.5, 0.5)], number)
    sprite = pen.done()
    return sprite.crop(sprite.getbbox())


def _piece(*ends: End) -> Piece:
    return frozenset(end.partition(".")[2] if isinstance(end, str) else end for end in ends)


def _draw(pen: HexPen, curves: Sequence[Curve], number: int) -> None:
    coats = (Ink.WHITE, _WIDTH + 0.06), (ROUTE_INKS[number % len(ROUTE_INKS)], _WIDTH)
    for ink, width in coats:
        for curve in curves:
            pen.stroke(ink, width, curve)
    for curve in curves:
        match pattern(number):
            case "plain":
                pass
            case "dotted":
                for at, _ in spaced(curve, 0.22):
                    pen.disc(Ink.WHITE, at, 0.06)
            case "barred":
                for at, heading in spaced(curve, 0.2):
                    pen.bar(Ink.BLACK, at, heading, 0.065, _WIDTH)
            case "lined":
                pen.stroke(Ink.WHITE, 0.06, curve)
            case "dashed":
                for at, heading in spaced(curve, 0.36):
                    pen.bar(Ink.WHITE, at, heading, 0.22, 0.08)
            case "studded":
                for at, heading in spaced(curve, 0.3):
                    pen.bar(Ink.BLACK, at, heading * turn(0.75), 0.13, 0.13)
