"""The film-strip track: its squares, their owners, the cameras and the rolls just made."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine.core.phrases import Language
from engine.movie_maker.edition import Square, SquareKind
from engine.movie_maker.events import Rolled
from engine.movie_maker.names import short_square_name
from engine.movie_maker.state import View
from renders.canvas import Canvas
from renders.lettering import Face, wrapped
from renders.movie_maker import icons
from renders.movie_maker.layout import INSIDE, LANE, MARGIN, PITCH, SIZE, TILE, SquareBox, places
from renders.movie_maker.props import camera
from renders.overprint import Overprint, flattened
from renders.palette import SEAT_INKS, Ink
from renders.pen import Pen
from renders.props import dot

_BAND = 32  # the height of a square's name
_TALL_BAND = 66  # of one on two lines
_TIGHT_BAND = 52  # of two small lines, for a name that would be too small on one
_TALL = 160  # the height from which a square has room for that
_NEAR, _FAR = INSIDE - LANE // 2, SIZE - INSIDE + LANE // 2  # the middle of the lane
_MARKER = 64  # the width of a landing's number

# The size of the cameras on a corner square, and where they stand, by how many there are.
_CROWDS = {
    1: (82, [(0, -17)]),
    2: (64, [(-25, -26), (27, 0)]),
    3: (56, [(-27, -29), (29, -29), (0, 16)]),
    4: (56, [(-27, -28), (29, -28), (-27, 27), (29, 27)]),
    5: (47, [(-39, -26), (1, -26), (41, -26), (-20, 22), (22, 22)]),
    6: (47, [(-39, -26), (1, -26), (41, -26), (-39, 22), (1, 22), (41, 22)]),
}


def draw_strip(say: Language, canvas: Canvas, board: tuple[Square, ...]) -> None:
    """The parts that never change."""
    for at in range(MARGIN + PITCH // 8, SIZE - MARGIN, PITCH // 4):
        rows = [MARGIN // 2 + 1, SIZE - MARGIN // 2 - 1]
        if INSIDE < at < SIZE - INSIDE:
            rows += [INSIDE - LANE // 2 - 1, SIZE - INSIDE + LANE // 2 + 1]
        for row in rows:
            ink = Ink.SAND if row in rows[:2] else Ink.SLATE
            canvas.fill(ink, at - 7, row - 5, at + 7, row + 5, 3)
            canvas.fill(ink, row - 5, at - 7, row + 5, at + 7, 3)
    for square, place in zip(board, places(len(board)), strict=True):
        canvas.put(_tile(say, square, place.size), *place.centre)


def draw_pieces(say: Language, board: Overprint, view: View, rolls: Sequence[Rolled]) -> None:
    """The last of the rolls is traced. If there are several, each landing is numbered."""
    position, track = view.position, places(len(view.edition.board))
    crowds = defaultdict(list)
    for producer in position.playing:
        crowds[producer.square].append(producer.seat)
    for number, (square, place) in enumerate(zip(view.edition.board, track, strict=True)):
        if square.kind is SquareKind.COMPANY:
            owner, closed = position.owner(square.name), square.name in position.box.companies
            seat = owner.seat if owner else None
            board.put(_tile(say, square, place.size, number in crowds, seat, closed), *place.centre)
        elif number in crowds:
            board.put(_tile(say, square, place.size, occupied=True), *place.centre)
    if rolls:
        _trace(board, rolls[-1], track)
    for number, seats in crowds.items():
        _draw_cameras(board, seats, track[number])
    if len(rolls) > 1:
        _number_landings(board, rolls, track)


def _draw_cameras(board: Overprint, seats: Sequence[int], place: SquareBox) -> None:
    (x, y), (wide, tall) = place.centre, place.size
    size, spots = _CROWDS[len(seats)]
    size = round(size * min(wide, tall) / TILE)
    # On a tall square they keep together, and move up to clear the name's first line.
    y, tall = (y - _TALL_BAND // 2 + _BAND // 2, TILE) if tall >= _TALL else (y, tall)
    for seat, (dx, dy) in zip(seats, spots, strict=True):
        board.put(camera(seat, size), x + dx * wide // TILE, y + dy * tall // TILE)


@lru_cache(maxsize=768)
def _tile(
    say: Language,
    square: Square,
    size: tuple[int, int],
    occupied: bool = False,
    owner: int | None = None,
    closed: bool = False,
) -> Image.Image:
    """An occupied square goes dark, so that the cameras can be found at a glance."""
    wide, tall = size
    drawing, ground = icons.SQUARES[square.kind]
    name, room = _name(say, square, owner, closed), wide - 8
    type_size = min(round(27 * wide / TILE), 30)
    if tall >= _TALL:
        band, type_size = _TALL_BAND, 28
    elif len(wrapped(name, Face.BILL, type_size * 2 // 3, room)) > 1:
        band, type_size = _TIGHT_BAND, 23
    else:
        band = _BAND
    band_top = tall - band
    canvas = Canvas.blank(wide, tall, Ink.SLATE if closed else ground)
    if occupied:
        canvas.fill(Ink.COAL, 0, 0, wide, band_top)
    else:
        canvas.put(icons.icon(drawing, min(band_top - 6, wide - 14)), wide / 2, band_top / 2 + 2)
    ink = Ink.PAPER if closed else Ink.BLACK
    if owner is not None:
        colour, ink = SEAT_INKS[owner]
        canvas.fill(Ink.BLACK, 0, band_top - 3, wide, tall)
        canvas.fill(colour, 0, band_top, wide, tall)
    x, y = wide / 2, (band_top + tall) / 2
    if band == _BAND:
        canvas.text(name, x, y, Face.BILL, type_size, ink, room=room, whole=True)
    else:
        canvas.lines(name, x, y - 2, Face.BILL, type_size, ink, room, whole=True)
    return flattened(canvas.cut_out(10), Ink.BLACK)


def _name(say: Language, square: Square, owner: int | None, closed: bool) -> str:
    if closed:
        return say("CLOSED", context="of a company")
    name = say(short_square_name(square))
    name = name if square.kind is SquareKind.BEARER else name.upper()
    return name if owner is None else f"{owner + 1} · {name}"


def _trace(board: Overprint, roll: Rolled, track: Sequence[SquareBox]) -> None:
    """A ribbon along the inner sprockets, with a stud for each square counted."""
    ink, on_ink = SEAT_INKS[roll.seat]
    squares = range(roll.origin, roll.origin + sum(roll.dice) + 1)
    path = [_in_lane(track[square % len(track)]) for square in squares]
    bends = [point for point in path if set(point) <= {_NEAR, _FAR}]
    for colour, half in ((Ink.WHITE, 12), (ink, 9)):
        for (x1, y1), (x2, y2) in pairwise([path[0], *bends, path[-1]]):
            left, top = min(x1, x2) - half, min(y1, y2) - half
            board.fill(colour, left, top, max(x1, x2) + half, max(y1, y2) + half)
    board.put(dot(ink, 40, Ink.WHITE), *path[0])
    for point in path[1:-1]:
        board.put(_stud(on_ink, ink), *point)
    board.put(_spotlight(ink, track[roll.square].size), *track[roll.square].centre)


def _in_lane(place: SquareBox) -> tuple[int, int]:
    x, y = place.centre
    return min(_FAR, max(_NEAR, x)), min(_FAR, max(_NEAR, y))


def _number_landings(board: Overprint, rolls: Sequence[Rolled], track: Sequence[SquareBox]) -> None:
    """A numbered marker beside each square landed on. Those of one square stand in a row."""
    landings = defaultdict(list)
    for number, roll in enumerate(rolls, start=1):
        landings[roll.square].append(_marker(number, roll.seat))
    for square, markers in landings.items():
        x, y = _in_lane(track[square])
        pitch = min(_MARKER - 8, PITCH // len(markers) + 8)
        for place, marker in enumerate(markers):
            shift = (place - (len(markers) - 1) / 2) * pitch
            board.put(marker, *((x + shift, y) if y in (_NEAR, _FAR) else (x, y + shift)))


@lru_cache(maxsize=64)
def _marker(number: int, seat: int) -> Image.Image:
    """Round and white, so that its number is not taken for a seat's."""
    pen = Pen(_MARKER)
    for ink, radius in ((Ink.BLACK, 49), (SEAT_INKS[seat][0], 46), (Ink.WHITE, 35)):
        pen.disc(ink, 50, 50, radius)
    canvas = Canvas(pen.done())
    canvas.text(str(number), _MARKER / 2, _MARKER / 2, Face.PLAIN, 40, Ink.BLACK, room=38)
    return canvas.image


@lru_cache(maxsize=6)
def _stud(ink: str, ground: str) -> Image.Image:
    return flattened(dot(ink, 11), ground)


@lru_cache(maxsize=48)
def _spotlight(ink: str, around: tuple[int, int]) -> Image.Image:
    wide, tall = (side + 26 for side in around)
    pen = Pen(wide, tall, units=wide)
    pen.frame(Ink.WHITE, 14, (0, 0, wide - 0.4, tall - 0.4), 22)
    pen.frame(ink, 11, (3, 3, wide - 3.4, tall - 3.4), 19)
    return pen.done()
