"""The chart of each producer's chance of winning: a band each, as deep as that chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from string import ascii_uppercase

from engine.core.phrases import Language
from renders.canvas import Canvas
from renders.lettering import Face, flowed, wrapped
from renders.movie_maker.chart import spread
from renders.movie_maker.props import camera
from renders.palette import SEAT_INKS, Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import dot, in_lights, marquee

_WIDTH, _EDGE = 1200, 24
_NAMES, _LEFT, _RIGHT, _END = 44, 372, 1076, 1156  # across: the names, the rolls and the result
_TOP, _LOW = 344, 944
_PINS = _TOP - 52  # the height of the turning points' letters
_PANEL = _LOW + 76  # where the chart's panel ends
_LETTER, _PIECE = 68, 64
_MARKER, _SMALL_PRINT = 128, 46  # the height of each


@dataclass(frozen=True, slots=True)
class Marker:
    """A turning point, with one seat's chance before and after it."""

    roll: int
    sentence: str
    seat: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class OddsChart:
    """All but the alt text has only what the fonts can show."""

    verdict: str
    names: Sequence[str]
    chances: Sequence[Sequence[float]]  # by seat, before the first roll and after each
    markers: Sequence[Marker]
    small_print: Sequence[str]
    alt: str


def draw_odds(say: Language, chart: OddsChart) -> Picture:
    room = _WIDTH - 4 * _EDGE
    notes = [line for note in chart.small_print for line in flowed(note, Face.PLAIN, 34, room)]
    low = _PANEL + 16 + _MARKER * len(chart.markers)
    canvas = Canvas.blank(_WIDTH, low + _SMALL_PRINT * len(notes) + 36, Ink.WINE)
    marquee(canvas, _EDGE, 20, _WIDTH - _EDGE, 140)
    in_lights(canvas, say("Who Was Winning?"), _WIDTH / 2, 78, 74, 1080)
    canvas.fill(Ink.BLACK, _EDGE, 160, _WIDTH - _EDGE, _PANEL, 18)
    canvas.text(chart.verdict, _WIDTH / 2, 210, Face.PLAIN, 54, Ink.GOLD, room=room, whole=True)
    _bands(canvas, chart)
    _axis(say, canvas, len(chart.chances) - 1)
    if chart.markers:
        canvas.fill(Ink.PAPER, _EDGE, _PANEL + 16, _WIDTH - _EDGE, low, 18)
    for number, marker in enumerate(chart.markers):
        _marker(canvas, marker, number, _PANEL + 16 + number * _MARKER)
    for number, line in enumerate(notes):
        canvas.text(line, _WIDTH / 2, low + 40 + number * _SMALL_PRINT, Face.PLAIN, 34, Ink.SAND)
    return Picture.of("review", canvas.image, chart.alt)


def _bands(canvas: Canvas, chart: OddsChart) -> None:
    """Each band starts as an equal share, which has room for its producer's name."""
    seats = len(chart.names)
    rows = [*chart.chances] * (2 if len(chart.chances) == 1 else 1)
    pitch = (_RIGHT - _LEFT) / (len(rows) - 1)
    columns = [_NAMES, _LEFT - 14, *(_LEFT + roll * pitch for roll in range(len(rows))), _END]
    edges = [
        [_TOP + (_LOW - _TOP) * share / sum(row) for share in accumulate(row, initial=0)]
        for row in ([1.0] * seats, [1.0] * seats, *rows, rows[-1])
    ]

    def edge(seat: int) -> list[float]:
        return [
            axis for x, heights in zip(columns, edges, strict=True) for axis in (x, heights[seat])
        ]

    pen = Pen(_WIDTH, _PANEL, units=_WIDTH)
    for seat in range(seats):
        pen.shape(SEAT_INKS[seat][0], *edge(seat), _END, _LOW, _NAMES, _LOW)
    for seat in range(1, seats):
        pen.line(Ink.BLACK, 4, *edge(seat))
    pins = [_LEFT + marker.roll * pitch for marker in chart.markers]
    letters = spread(pins, _LETTER + 6, _END - _LETTER // 2)
    for pin, letter in zip(pins, letters, strict=True):
        pen.line(Ink.PAPER, 4, letter, _PINS + 30, pin, _TOP - 4)
        for down in range(_TOP + 10, _LOW, 20):  # dotted, so that the swing shows through
            pen.disc(Ink.BLACK, pin, down, 5)
            pen.disc(Ink.PAPER, pin, down, 3)
    canvas.put(pen.done(), _WIDTH / 2, _PANEL / 2)
    for number, letter in enumerate(letters):
        _letter(canvas, number, letter, _PINS)
    for seat, name in enumerate(chart.names):
        y = (edges[0][seat] + edges[0][seat + 1]) / 2
        canvas.put(camera(seat, _PIECE), _NAMES + 42, y)
        _name(canvas, name, y, SEAT_INKS[seat][1])
        bands = [(x, row[seat], row[seat + 1]) for x, row in zip(columns, edges, strict=True)]
        if place := _roomiest(bands[2:-1], pins):
            canvas.put(camera(seat, _PIECE), *place)
        if bands[-1][2] - bands[-1][1] > 2 * _PIECE:
            canvas.put(camera(seat, _PIECE), (_RIGHT + _END) / 2 + 4, sum(bands[-1][1:]) / 2)


def _name(canvas: Canvas, name: str, y: float, ink: str) -> None:
    left, room = _NAMES + 84, _LEFT - _NAMES - 104
    lines = wrapped(name, Face.PLAIN, 40, room)
    for number, line in enumerate(lines):
        offset = (number - (len(lines) - 1) / 2) * 42
        canvas.text(line, left, y + offset, Face.PLAIN, 40, ink, "left", room)


def _roomiest(
    band: Sequence[tuple[float, float, float]], pins: Sequence[float]
) -> tuple[float, float] | None:
    """Where in a band its producer's piece has most room, if it fits anywhere clear of the pins."""
    reach, best, place = _PIECE * 0.6, _PIECE * 0.9, None
    for x, _, _ in band:
        is_clear = all(abs(x - pin) > reach for pin in pins)
        if is_clear and _LEFT + 3 * reach < x < _RIGHT - 4 * reach:
            near = [(top, low) for other, top, low in band if abs(other - x) <= reach]
            top, low = max(top for top, _ in near), min(low for _, low in near)
            if low - top > best:
                best, place = low - top, (x, (top + low) / 2)
    return place


def _axis(say: Language, canvas: Canvas, rolls: int) -> None:
    y = _LOW + 38
    heading, room = say("CHANCE OF WINNING"), _LEFT - _NAMES - _LETTER // 2
    canvas.text(heading, _NAMES, _PINS + 14, Face.BILL, 44, Ink.SAND, "left", room, True)
    canvas.text(say("FIRST ROLL"), _LEFT, y, Face.BILL, 42, Ink.SAND, "left")
    canvas.text(say("ROLL {number}", number=rolls), _RIGHT, y, Face.BILL, 42, Ink.SAND, "right")


def _letter(canvas: Canvas, number: int, x: float, y: float) -> None:
    canvas.put(dot(Ink.PAPER, _LETTER + 8, Ink.CRIMSON), x, y)
    canvas.text(ascii_uppercase[number], x, y, Face.PLAIN, 42, Ink.BLACK)


def _marker(canvas: Canvas, marker: Marker, number: int, top: int) -> None:
    y, left, right = top + _MARKER // 2, 132, _WIDTH - 2 * _EDGE
    if number:
        canvas.fill(Ink.SAND, 2 * _EDGE, top - 1, right, top + 2)
    _letter(canvas, number, 80, y)
    canvas.put(camera(marker.seat, _PIECE), right - 250, y)
    swing = f"{marker.before} → {marker.after}"
    canvas.text(swing, right, y, Face.BILL, 54, Ink.CRIMSON, "right", 208, whole=True)
    canvas.paragraph(
        marker.sentence,
        left,
        y,
        Face.PLAIN,
        40,
        Ink.BLACK,
        (right - 296 - left, _MARKER - 16),
        "left",
    )
