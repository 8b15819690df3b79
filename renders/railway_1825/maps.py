"""The whole map, and a close-up of one company's part of it."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from engine.core.words import count, listed, money
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.survey import surveyed
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import marks, ribbons
from renders.railway_1825.geometry import APOTHEM, middle
from renders.railway_1825.heading import draw_heading, heading_height
from renders.railway_1825.livery import inks
from renders.railway_1825.map_window import MapWindow

Runs: TypeAlias = Sequence[tuple[Route, int]]
"""Routes, each with its revenue."""

_MAP_RADIUS = 84
_KEY = 110  # the height of the line that explains its marks
_WIDTH = 1200
_RADII = (110, 84, 66, 54, 44)  # few, so that close-ups share their sprites
_READABLE = 84  # the least of them at which a coordinate's tag hides nothing
_CLOSE_MARGIN = 0.4
_SHORTEST, _TALLEST = 760, 1500
_LINES = 17  # a picture is as wide as this many lines of its legend are tall
_NEARBY = 2  # how many stops from its tokens a company's network is framed


def draw_map(view: View, routes: Runs = ()) -> Picture:
    board = view.position.board
    focus, extent = _bounds([*view.setup.map.hexes, *view.setup.map.fringe], margin=0.3)
    width, height = round(extent.real * _MAP_RADIUS), round(extent.imag * _MAP_RADIUS)
    foot = _legend_height(width, routes) + _KEY
    window = _page(view, focus, _MAP_RADIUS, (width, height), foot)
    _overlay(window, routes, _last_laid(view), _MAP_RADIUS)
    canvas = window.canvas
    draw_heading(canvas, view, "1825")
    _draw_legend(canvas, view, routes, foot)
    _draw_key(canvas)
    alt = [
        f"The 1825 map in {view.position.round}, with {count(len(board.tiles), 'tile')} laid.",
        *_fresh_alt(view, _last_laid(view)),
        *_routes_alt(view, routes),
        *(_tokens_alt(view, company) for company in dict(board.tokens)),
    ]
    return Picture.of("map", canvas.image, " ".join(alt), inks())


def draw_close_up(
    view: View,
    company: str,
    *,
    routes: Runs = (),
    hexes: Collection[str] = (),
    fresh: Collection[str] = (),
) -> Picture:
    run = [hex_ for route, _ in routes for hex_ in route.hexes]
    focus, extent = _bounds(hexes or [*run, *fresh] or _territory(view, company), _CLOSE_MARGIN)
    radius, height = _fit(extent)
    foot = _legend_height(_WIDTH, routes)
    window = _page(view, focus, radius, (_WIDTH, height), foot, hexes)
    for hex_ in hexes:
        window.mark(hex_, marks.border(radius))
    fresh = [hex_ for hex_ in fresh or _last_laid(view) if hex_ in window.hexes]
    _overlay(window, routes, fresh, radius)
    for hex_ in hexes:
        window.tag(hex_, radius * 2 // 5)
    canvas = window.canvas
    _draw_legend(canvas, view, routes, foot)
    name = view.setup.charters[company].name.removesuffix(" Company")
    title = f"Where {company} may build" if hexes else name.removesuffix(" Railway")
    draw_heading(canvas, view, title, company)
    alt = [
        f"The map around the {name}.",
        *([f"It may build on {listed(hexes)}."] if hexes else []),
        *_routes_alt(view, routes),
        *_fresh_alt(view, fresh),
        _tokens_alt(view, company),
    ]
    return Picture.of("close-up", canvas.image, " ".join(alt), inks())


def districts(hexes: Sequence[str]) -> list[Sequence[str]]:
    """These hexes in groups, each of which a close-up shows large enough to read on a phone."""
    _, extent = _bounds(hexes, _CLOSE_MARGIN)
    if _fit(extent)[0] >= _READABLE:
        return [hexes]
    across = extent.real / _WIDTH > extent.imag / _TALLEST
    along = {hex_: middle(hex_).real if across else middle(hex_).imag for hex_ in hexes}
    half = (min(along.values()) + max(along.values())) / 2
    first = [hex_ for hex_ in hexes if along[hex_] < half]
    return districts(first) + districts([hex_ for hex_ in hexes if hex_ not in first])


def _last_laid(view: View) -> list[str]:
    return [laid.hex for laid in view.position.board.tiles[-1:]]


def _territory(view: View, company: str) -> list[str]:
    """A company's tokens and the track near them, or else its home."""
    if not (tokens := view.position.board.tokens_of(company)):
        return [hex_of(home) for home in view.setup.charters[company].homes]
    entries = surveyed(view).network(company).entries
    near = (hex_ for (hex_, _), distance in entries.items() if distance <= _NEARBY)
    return [*map(hex_of, tokens), *near]


def _bounds(hexes: Iterable[str], margin: float) -> tuple[complex, complex]:
    """The middle and the size of a box round these hexes."""
    points = [middle(hex_) for hex_ in hexes]
    across, down = [point.real for point in points], [point.imag for point in points]
    first, last = complex(min(across), min(down)), complex(max(across), max(down))
    return (first + last) / 2, last - first + 2 * complex(APOTHEM + margin, 1 + margin)


def _fit(extent: complex) -> tuple[int, int]:
    """The largest hexes at which a close-up holds this much, and its height."""
    largest = min(_WIDTH / extent.real, _TALLEST / extent.imag)
    radius = next((radius for radius in _RADII if radius <= largest), _RADII[-1])
    return radius, max(_SHORTEST, round(extent.imag * radius))


def _overlay(window: MapWindow, routes: Runs, fresh: Iterable[str], radius: int) -> None:
    for hex_ in fresh:
        window.mark(hex_, marks.brackets(radius))
    for number, (route, _) in enumerate(routes):
        window.draw_route(route, number)


def _page(
    view: View,
    focus: complex,
    radius: int,
    size: tuple[int, int],
    foot: int,
    lit: Collection[str] = (),
) -> MapWindow:
    """A window with room for a heading and a foot. Pasting it onto a page would take 30 MB more."""
    width, height = size
    head = heading_height(width)
    focus += 1j * (foot - head) / 2 / radius
    return MapWindow(
        view.setup, view.position.board, focus, radius, (width, head + height + foot), lit
    )


def _legend_height(width: int, routes: Runs) -> int:
    return math.ceil(width // _LINES * (len(routes) + 0.4)) if routes else 0


def _draw_legend(canvas: Canvas, view: View, routes: Runs, foot: int) -> None:
    width, height = canvas.image.size
    line = width // _LINES
    canvas.fill(Ink.BLACK, 0, height - foot, width, height)
    for number, (route, revenue) in enumerate(routes):
        y, size = height - foot + line * (number + 0.7), line * 7 // 10
        canvas.put(ribbons.swatch(number, line * 3 // 2), line * 1.4, y)
        canvas.text(_trains(route), line * 2.7, y, Face.BILL, size, Ink.WHITE, "left", line * 3)
        canvas.text(_way(view, route), line * 6, y, Face.BILL, size, Ink.SAND, "left", line * 9)
        canvas.text(money(revenue), width - line * 0.4, y, Face.BILL, size, Ink.GOLD, "right")


def _draw_key(canvas: Canvas) -> None:
    width, y = canvas.image.width, canvas.image.height - _KEY / 2
    canvas.put(marks.brackets(34), 70, y)
    key = (
        "Last tile laid   ·   Grey letters: a slot kept for a home token   ·   "
        "(Brackets): printed as a company’s hex, but anyone may build there"
    )
    canvas.text(key, 124, y, Face.BILL, 44, Ink.SAND, "left", width - 160, whole=True)


def _trains(route: Route) -> str:
    return f"{route.trains[0]}-train" if len(route.trains) == 1 else f"Two {route.trains[0]}-trains"


def _way(view: View, route: Route) -> str:
    return " to ".join(_name(view, route.hexes[end]) for end in (0, -1))


def _name(view: View, hex_: str) -> str:
    return view.setup.map.hexes[hex_].name or hex_


def _routes_alt(view: View, routes: Runs) -> list[str]:
    return [
        f"{_trains(route)}, {ribbons.pattern(number)} line: {_way(view, route)}, {money(revenue)}."
        for number, (route, revenue) in enumerate(routes)
    ]


def _fresh_alt(view: View, fresh: Collection[str]) -> list[str]:
    tiles = view.position.board.tiles
    laid = [f"tile {one.tile} on {one.hex}" for one in tiles if one.hex in fresh]
    return [f"Just laid: {listed(laid)}."] if laid else []


def _tokens_alt(view: View, company: str) -> str:
    if hexes := [hex_of(city) for city in view.position.board.tokens_of(company)]:
        return f"{company} has {count(len(hexes), 'token')}, on {listed(hexes)}."
    return f"{company} has no tokens on the map."
