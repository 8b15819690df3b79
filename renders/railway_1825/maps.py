"""The whole map, and close-ups of a place and of one company's part of it."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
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
from renders.railway_1825 import marks, places, ribbons
from renders.railway_1825.geometry import APOTHEM, middle
from renders.railway_1825.heading import draw_heading, heading_height
from renders.railway_1825.livery import inks
from renders.railway_1825.map_window import MapWindow, reservations

Runs: TypeAlias = Sequence[tuple[Route, int]]
"""Routes, each with its revenue."""

_MAP_RADIUS = 84
_KEY = 110  # the height of the line that explains its marks
_WIDTH = 1200
_RADII = (110, 84, 66, 54, 44)  # few, so that close-ups share their sprites
_PLACE_RADIUS = 132  # five hexes fill the width
_READABLE = 84  # the least of them at which a coordinate's tag hides nothing
_CLOSE_MARGIN = 0.4
_SHORTEST, _TALLEST = 760, 1500
_LINES = 17  # a picture is as wide as this many lines of its legend are tall
_NEARBY = 2  # how many stops from its tokens a company's network is framed


@dataclass(frozen=True, slots=True)
class MapStyle:
    tile_numbers: bool = False
    round_over: bool = False  # the position is an earlier round's last


_PLAIN = MapStyle()


def draw_map(
    view: View, routes: Runs = (), *, fresh: Collection[str] | None = None, style: MapStyle = _PLAIN
) -> Picture:
    """The `fresh` hexes are ringed: by default, that of the last tile laid."""
    board, fresh = view.position.board, _last_laid(view) if fresh is None else fresh
    focus, extent = _bounds([*view.setup.map.hexes, *view.setup.map.fringe], margin=0.3)
    width, height = round(extent.real * _MAP_RADIUS), round(extent.imag * _MAP_RADIUS)
    foot = _legend_height(width, routes) + _KEY
    window = _page(view, focus, _MAP_RADIUS, (width, height), foot)
    _overlay(window, routes, fresh, _MAP_RADIUS, style)
    canvas, rings = window.canvas, "Laid in this round" if style.round_over else "Last laid"
    draw_heading(canvas, view, "1825", round_over=style.round_over)
    _draw_legend(canvas, view, routes, foot)
    _draw_key(canvas, view, rings)
    alt = [
        f"The 1825 map {_when(view, style)}, with {count(len(board.tiles), 'tile')} laid.",
        *_tiles_alt(view, rings, fresh),
        *_routes_alt(view, routes),
        *(_tokens_alt(view, company) for company in dict(board.tokens)),
        *_reserved_alt(view, window.hexes),
        *_tiles_alt(view, "Numbered", window.hexes if style.tile_numbers else ()),
    ]
    return Picture.of("map", canvas.image, " ".join(alt), inks())


def draw_place(
    view: View, hex_: str, *, fresh: Collection[str] = (), style: MapStyle = _PLAIN
) -> Picture:
    """A close-up of one hex and those round it."""
    map_, radius = view.setup.map, _PLACE_RADIUS
    near = places.around(map_, hex_)
    focus, extent = _bounds(near, margin=0.1)
    window = _page(view, focus, radius, (_WIDTH, round(extent.imag * radius)), foot=0)
    window.mark(hex_, marks.border(radius))
    _overlay(window, (), fresh, radius, style)
    where = places.whereabouts(map_, hex_)
    title = where if map_.hexes[hex_].name else f"{hex_}, {where}"
    draw_heading(window.canvas, view, title, round_over=style.round_over)
    tokens = [
        f"{company} on {_name(view, hex_of(city))}"
        for company, city in view.position.board.tokens
        if hex_of(city) in near
    ]
    alt = [
        f"The map around {hex_}, {where}, {_when(view, style)}.",
        *_tiles_alt(view, "Laid in this round", set(fresh).intersection(near)),
        *([f"Tokens: {listed(tokens)}."] if tokens else []),
        *_reserved_alt(view, near),
        *(_tiles_alt(view, "Track", near) or ["No tile has been laid here."]),
    ]
    return Picture.of("close-up", window.canvas.image, " ".join(alt), inks())


def draw_close_up(
    view: View,
    company: str,
    *,
    routes: Runs = (),
    hexes: Collection[str] = (),
    fresh: Collection[str] = (),
    style: MapStyle = _PLAIN,
) -> Picture:
    """A company's part of the map. `fresh` are the hexes on which it has just built."""
    run = [hex_ for route, _ in routes for hex_ in route.hexes]
    focus, extent = _bounds(hexes or [*run, *fresh] or _territory(view, company), _CLOSE_MARGIN)
    radius, height = _fit(extent)
    foot = _legend_height(_WIDTH, routes)
    window = _page(view, focus, radius, (_WIDTH, height), foot, hexes)
    for hex_ in hexes:
        window.mark(hex_, marks.border(radius))
    fresh = [hex_ for hex_ in fresh if hex_ in window.hexes]
    _overlay(window, routes, fresh, radius, style)
    for hex_ in hexes:
        window.tag(hex_)
    canvas = window.canvas
    _draw_legend(canvas, view, routes, foot)
    name = view.setup.charters[company].name.removesuffix(" Company")
    title = f"Where {company} may build" if hexes else name.removesuffix(" Railway")
    draw_heading(canvas, view, title, company, round_over=style.round_over)
    alt = [
        f"The map around the {name}.",
        *([f"It may build on {listed(hexes)}."] if hexes else []),
        *_routes_alt(view, routes),
        *_tiles_alt(view, "Just laid", fresh),
        _tokens_alt(view, company),
        *_reserved_alt(view, window.hexes),
        *_tiles_alt(view, "Numbered", window.hexes if style.tile_numbers else ()),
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


def _overlay(
    window: MapWindow, routes: Runs, fresh: Iterable[str], radius: int, style: MapStyle
) -> None:
    for hex_ in fresh:
        window.mark(hex_, marks.brackets(radius))
    for number, (route, _) in enumerate(routes):
        window.draw_route(route, number)
    if style.tile_numbers:
        window.number_tiles()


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
    return MapWindow(view, view.position.board, focus, radius, (width, head + height + foot), lit)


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


def _draw_key(canvas: Canvas, view: View, rings: str) -> None:
    width, y = canvas.image.width, canvas.image.height - _KEY / 2
    canvas.put(marks.brackets(34), 70, y)
    reserved = "(Brackets): printed as a company’s hex, but anyone may build there"
    if view.setup.printed_rules:
        reserved = "“Only”: no other company may lay the first tile there"
    key = f"{rings}   ·   Grey letters: a slot kept for a home token   ·   {reserved}"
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


def _when(view: View, style: MapStyle) -> str:
    return f"{'at the end of' if style.round_over else 'in'} {view.position.round}"


def _tiles_alt(view: View, caption: str, hexes: Collection[str]) -> list[str]:
    tiles = view.position.board.tiles
    laid = [f"tile {one.tile} on {one.hex}" for one in tiles if one.hex in hexes]
    return [f"{caption}: {listed(laid)}."] if laid else []


def _reserved_alt(view: View, hexes: Collection[str]) -> list[str]:
    kept = [f"{hex_} for {name}" for hex_, name in reservations(view).items() if hex_ in hexes]
    return [f"Reserved: {listed(kept)}."] if kept else []


def _tokens_alt(view: View, company: str) -> str:
    if hexes := [hex_of(city) for city in view.position.board.tokens_of(company)]:
        return f"{company} has {count(len(hexes), 'token')}, on {listed(hexes)}."
    return f"{company} has no tokens on the map."
