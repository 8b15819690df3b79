"""A window on the map, with the tiles and tokens that lie there."""

from collections.abc import Collection, Iterable
from itertools import chain

from PIL import Image

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Template,
)
from engine.railway_1825 import View, track
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import coordinates, hex_of
from engine.railway_1825.state import Board
from engine.railway_1825.survey import survey
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.railway_1825 import marks, ribbons
from renders.railway_1825.captions import TAG_AT, TAG_SIZE, HexLabels, coordinate_at, number_at
from renders.railway_1825.geometry import APOTHEM
from renders.railway_1825.livery import GRID, SEA, SHALLOWS, token
from renders.railway_1825.plan import Design, Station, plan_of
from renders.railway_1825.tiles import RIM, put_tile

# Translators: on a hex, so as short as can be: the company's first token will go here.
_HOME = Template("{company} home")
# Translators: on a hex, so as short as can be: no other company may build here.
_ONLY = Template("{company} only")


def reservations(view: View) -> dict[str, str]:
    """The hexes on which only one company may build, and that company."""
    owners = ((hex_, track.reserved_for(view, hex_)) for hex_ in view.setup.reserved_hexes)
    return {hex_: company for hex_, company in owners if company}


class MapWindow:
    """`focus` is the point of the map in the middle of the window, and `radius` is even.

    If any hexes are `lit`, the others fade, and these leave room for a `tag`.
    """

    def __init__(
        self,
        say: Language,
        view: View,
        board: Board,
        focus: complex,
        radius: int,
        size: tuple[int, int],
        lit: Collection[str] = (),
    ) -> None:
        setup, self.canvas = view.setup, Canvas.blank(*size, SEA)
        self._setup, self._survey, self._radius = setup, survey(setup.map, board), radius
        self._spots = _spots([*setup.map.hexes, *setup.map.fringe], focus, radius, size)
        self.hexes = [hex_ for hex_ in setup.map.hexes if hex_ in self._spots]
        self._reserved = {
            hex_: company
            for hex_, company in reservations(view).items()
            if hex_ not in self._survey.laid
        }
        self._say, self._lit = say, lit
        self._notes = self._find_notes()
        self._draw_sea()
        for hex_ in self.hexes:
            self._draw_hex(hex_, faded=bool(lit) and hex_ not in lit)
        for hex_ in self.hexes:
            for edge in setup.map.hexes[hex_].blocked_edges:
                self.mark(hex_, marks.barrier(radius, edge))

    def mark(self, hex_: str, sprite: Image.Image) -> None:
        if hex_ in self._spots:
            self.canvas.put(sprite, *self._spots[hex_])

    def tag(self, hex_: str) -> None:
        """Name a hex in large type, above its stops."""
        marks.put_tag(self.canvas, hex_, *self._pixel(hex_, TAG_AT), int(self._radius * TAG_SIZE))

    def number_tiles(self) -> None:
        for hex_ in self.hexes:
            if laid := self._survey.laid.get(hex_):
                at = self._pixel(hex_, number_at(self._design(hex_), self._place(hex_)))
                marks.put_tag(self.canvas, laid.tile, *at, self._radius // 3, Ink.NAVY)

    def draw_route(self, route: Route, number: int) -> None:
        for hex_, used in ribbons.pieces(self._survey, route):
            if hex_ in self._spots:
                design, place = self._design(hex_), self._place(hex_)
                sprite, left, top = ribbons.ribbon(design, place, used, number, self._radius)
                x, y = self._spots[hex_]
                self.canvas.image.paste(sprite, (x + left, y + top), sprite)

    def highlight(self, company: str, city: str) -> None:
        """Pick out a token that is on the board."""
        station = self._stations(hex_of(city))[city]
        slot = station.slots[self._survey.occupants[city].index(company)]
        halo = marks.halo(self._token_size(station) // 2)
        self.canvas.put(halo, *self._pixel(hex_of(city), slot))

    def _draw_sea(self) -> None:
        map_, shore = self._setup.map, marks.shore(self._radius)
        for hex_ in map_.fringe:
            self.mark(hex_, marks.fringe(self._radius))
        for hex_ in self.hexes:
            if not all(neighbour in map_.hexes for neighbour in map_.neighbours[hex_]):
                self._tint(hex_, SHALLOWS, shore)

    def _tint(self, hex_: str, ink: str, mask: Image.Image) -> None:
        x, y = self._spots[hex_]
        self.canvas.image.paste(ink, (x - mask.width // 2, y - mask.height // 2), mask)

    def _draw_hex(self, hex_: str, *, faded: bool) -> None:
        design, radius = self._design(hex_), self._radius
        put_tile(self.canvas, design, self._place(hex_), radius, *self._spots[hex_])
        x, y = self._pixel(hex_, coordinate_at(design))
        self.canvas.text(hex_, x, y, Face.BILL, radius * 21 // 100, Ink.COAL)
        if faded:
            self._tint(hex_, SEA, marks.veil(radius))
        for city, station in self._stations(hex_).items():
            if station.stop.slots:
                self._fill_slots(city, station)

    def _fill_slots(self, city: str, station: Station) -> None:
        hex_, size = hex_of(city), self._token_size(station)
        slots = (self._pixel(hex_, slot) for slot in station.slots)
        for company, at in zip(self._survey.occupants.get(city, ()), slots, strict=False):
            self.canvas.put(token(company, self._setup.charters[company].colour, size), *at)
        kept = (company for company, home in self._survey.board.homes if home in (city, hex_))
        for company, at in zip(kept, slots, strict=False):
            room = size * 5 // 6
            self.canvas.text(company, *at, Face.BILL, size // 2, GRID, room=room, whole=True)

    def _find_notes(self) -> dict[str, str]:
        """Hexes that are a company's, in print or by rule, and homes with no city to letter."""
        board, charters = self._survey.board, self._setup.charters
        printed = (
            (hex_, f"({company})")
            for company, charter in charters.items()
            for hex_ in charter.reserved_hexes
            if hex_ not in self._survey.laid and hex_ not in map(hex_of, charter.homes)
        )
        homes = (
            (home, self._say(_HOME(company=company)))
            for company, home in board.homes
            if home in self._survey.layouts and not self._survey.layouts[home].cities
        )
        reserved = (
            (hex_, self._say(_ONLY(company=company))) for hex_, company in self._reserved.items()
        )
        return dict(chain(homes, reserved) if self._setup.printed_rules else chain(printed, homes))

    def _design(self, hex_: str) -> Design:
        laid = self._survey.laid.get(hex_)
        return Design.of(self._say, self._survey.layouts[hex_].tile, laid.rotation if laid else 0)

    def _place(self, hex_: str) -> HexLabels:
        printed, note = self._setup.map.hexes[hex_], self._notes.get(hex_, "")
        tagged = hex_ in self._lit
        if hex_ in self._survey.laid:
            return HexLabels(printed.name, note=note, tagged=tagged)
        owner = self._reserved.get(hex_)
        plate = self._setup.charters[owner].colour if owner else ""
        cost = self._say(money(printed.cost)) if printed.cost else ""
        return HexLabels(printed.name, cost, printed.terrain, note, plate, tagged)

    def _stations(self, hex_: str) -> dict[str, Station]:
        stations = plan_of(self._design(hex_)).stations
        return {f"{hex_}.{name}": station for name, station in stations.items()}

    def _token_size(self, station: Station) -> int:
        return 2 * round((station.radius - RIM / 2) * self._radius)

    def _pixel(self, hex_: str, point: complex) -> tuple[float, float]:
        x, y = self._spots[hex_]
        return x + point.real * self._radius, y + point.imag * self._radius


def _spots(
    hexes: Iterable[str], focus: complex, radius: int, size: tuple[int, int]
) -> dict[str, tuple[int, int]]:
    """The middle of each hex in the window. Steps are whole pixels, so that track meets."""
    (width, height), across, down = size, round(radius * APOTHEM), radius * 3 // 2
    left = round(focus.real / APOTHEM * across - width / 2)
    top = round(focus.imag * radius - height / 2)
    spots = {}
    for hex_ in hexes:
        row, column = coordinates(hex_)
        x, y = column * across - left, row * down - top
        if -radius < x < width + radius and -down < y < height + down:
            spots[hex_] = x, y
    return spots
