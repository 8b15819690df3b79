"""The whole map, and close-ups of a place and of one company's part of it."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    Template,
    joined,
    listed,
    phrase,
    sentences,
)
from engine.railway_1825 import View
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.survey import surveyed
from renders import lettering
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import map_words, marks, places, ribbons
from renders.railway_1825.geometry import APOTHEM, middle
from renders.railway_1825.heading import draw_heading, heading_height
from renders.railway_1825.livery import inks
from renders.railway_1825.map_window import MapWindow
from renders.railway_1825.map_words import Runs

_MAP_RADIUS = 84
_KEY = 110  # the height of the line that explains its marks
_KEY_GAP = "   ·   "
_WIDTH = 1200
_RADII = (110, 84, 66, 54, 44)  # few, so that close-ups share their sprites
_PLACE_RADIUS = 132  # five hexes fill the width
_READABLE = 84  # the least of them at which a coordinate's tag hides nothing
_CLOSE_MARGIN = 0.4
_SHORTEST, _TALLEST = 760, 1500
_LINES = 17  # a picture is as wide as this many lines of its legend are tall
_NEARBY = 2  # how many stops from its tokens a company's network is framed

_THIS_ROUND = phrase("Laid in this round")
# Translators: before a list of the tiles whose numbers the map shows.
_NUMBERED = phrase("Numbered")
_MAP_NOW = Template(
    "The 1825 map in {round}, with {count} tile laid.",
    "The 1825 map in {round}, with {count} tiles laid.",
)
_MAP_THEN = Template(
    "The 1825 map at the end of {round}, with {count} tile laid.",
    "The 1825 map at the end of {round}, with {count} tiles laid.",
)
_PLACE_NOW = Template("The map around {hex}, {place}, in {round}.")
_PLACE_THEN = Template("The map around {hex}, {place}, at the end of {round}.")


@dataclass(frozen=True, slots=True)
class MapStyle:
    tile_numbers: bool = False
    round_over: bool = False  # the position is an earlier round's last


_PLAIN = MapStyle()


def draw_map(
    say: Language,
    view: View,
    routes: Runs = (),
    *,
    fresh: Collection[str] | None = None,
    style: MapStyle = _PLAIN,
) -> Picture:
    """The `fresh` hexes are ringed: by default, that of the last tile laid."""
    board, fresh = view.position.board, _last_laid(view) if fresh is None else fresh
    focus, extent = _bounds([*view.setup.map.hexes, *view.setup.map.fringe], margin=0.3)
    width, height = round(extent.real * _MAP_RADIUS), round(extent.imag * _MAP_RADIUS)
    foot = _legend_height(width, routes) + _KEY
    window = _page(say, view, focus, _MAP_RADIUS, (width, height), foot)
    _overlay(window, routes, fresh, _MAP_RADIUS, style)
    canvas, rings = window.canvas, _THIS_ROUND if style.round_over else phrase("Last laid")
    draw_heading(say, canvas, view, "1825", round_over=style.round_over)
    _draw_legend(say, canvas, view, routes, foot)
    _draw_key(say, canvas, view, rings)
    subject = _MAP_THEN if style.round_over else _MAP_NOW
    alt = sentences(
        subject(round=view.position.round, count=len(board.tiles)),
        map_words.tiles(view, rings, fresh),
        *map_words.routes(view, routes),
        *(map_words.tokens_of(view, company) for company in dict(board.tokens)),
        map_words.reserved(view, window.hexes),
        map_words.tiles(view, _NUMBERED, window.hexes if style.tile_numbers else ()),
    )
    return Picture.of("map", canvas.image, say(alt), inks())


def draw_place(
    say: Language, view: View, hex_: str, *, fresh: Collection[str] = (), style: MapStyle = _PLAIN
) -> Picture:
    """A close-up of one hex and those round it."""
    map_, radius = view.setup.map, _PLACE_RADIUS
    near = places.around(map_, hex_)
    focus, extent = _bounds(near, margin=0.1)
    window = _page(say, view, focus, radius, (_WIDTH, round(extent.imag * radius)), foot=0)
    window.mark(hex_, marks.border(radius))
    _overlay(window, (), fresh, radius, style)
    name = map_.hexes[hex_].name
    where = name or say(places.whereabouts(map_, hex_))
    draw_heading(say, window.canvas, view, name or f"{hex_}, {where}", round_over=style.round_over)
    subject = _PLACE_THEN if style.round_over else _PLACE_NOW
    track = map_words.tiles(view, phrase("Track", context="of a railway"), near)
    alt = sentences(
        subject(hex=hex_, place=where, round=view.position.round),
        map_words.tiles(view, _THIS_ROUND, set(fresh).intersection(near)),
        map_words.tokens_on(view, near),
        map_words.reserved(view, near),
        track or phrase("No tile has been laid here."),
    )
    return Picture.of("close-up", window.canvas.image, say(alt), inks())


def draw_close_up(
    say: Language,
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
    window = _page(say, view, focus, radius, (_WIDTH, height), foot, hexes)
    for hex_ in hexes:
        window.mark(hex_, marks.border(radius))
    fresh = [hex_ for hex_ in fresh if hex_ in window.hexes]
    _overlay(window, routes, fresh, radius, style)
    for hex_ in hexes:
        window.tag(hex_)
    canvas = window.canvas
    _draw_legend(say, canvas, view, routes, foot)
    name = view.setup.charters[company].name.removesuffix(" Company")
    title = name.removesuffix(" Railway")
    if hexes:
        title = say("Where {company} may build", company=company)
    draw_heading(say, canvas, view, title, company, round_over=style.round_over)
    alt = sentences(
        # Translators: {name} is a company's full name, such as Great Western Railway.
        phrase("The map around the {name}.", name=name),
        phrase("It may build on {hexes}.", hexes=listed(hexes)) if hexes else None,
        *map_words.routes(view, routes),
        map_words.tiles(view, phrase("Just laid"), fresh),
        map_words.tokens_of(view, company),
        map_words.reserved(view, window.hexes),
        map_words.tiles(view, _NUMBERED, window.hexes if style.tile_numbers else ()),
    )
    return Picture.of("close-up", canvas.image, say(alt), inks())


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
    say: Language,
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
        say, view, view.position.board, focus, radius, (width, head + height + foot), lit
    )


def _legend_height(width: int, routes: Runs) -> int:
    return math.ceil(width // _LINES * (len(routes) + 0.4)) if routes else 0


def _draw_legend(say: Language, canvas: Canvas, view: View, routes: Runs, foot: int) -> None:
    width, height = canvas.image.size
    line = width // _LINES
    canvas.fill(Ink.BLACK, 0, height - foot, width, height)
    for number, (route, revenue) in enumerate(routes):
        y, size = height - foot + line * (number + 0.7), line * 7 // 10
        canvas.put(ribbons.swatch(number, line * 3 // 2), line * 1.4, y)
        trains, ends = say(map_words.route_trains(route)), say(map_words.route_ends(view, route))
        canvas.text(trains, line * 2.7, y, Face.BILL, size, Ink.WHITE, "left", line * 3, whole=True)
        canvas.text(ends, line * 6, y, Face.BILL, size, Ink.SAND, "left", line * 9)
        canvas.text(say(money(revenue)), width - line * 0.4, y, Face.BILL, size, Ink.GOLD, "right")


def _draw_key(say: Language, canvas: Canvas, view: View, rings: Phrase) -> None:
    room, y = canvas.image.width - 160, canvas.image.height - _KEY / 2
    canvas.put(marks.brackets(34), 70, y)
    if view.setup.printed_rules:
        # Translators: quote the word that you use in "{company} only".
        reserved = say("“Only”: no other company may lay the first tile there")
    else:
        reserved = say("(Brackets): printed as a company’s hex, but anyone may build there")
    first = say(joined(_KEY_GAP, [rings, phrase("Grey letters: a slot kept for a home token")]))
    size, lines = 44, [first + _KEY_GAP + reserved]
    if lettering.width(lines[0], Face.BILL, 38) > room:
        size, lines = 38, [first, reserved]
    for number, line in enumerate(lines):
        down = (number - (len(lines) - 1) / 2) * 46
        canvas.text(line, 124, y + down, Face.BILL, size, Ink.SAND, "left", room, whole=True)
