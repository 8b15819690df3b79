"""The film-strip track: its squares, their owners, the cameras and the move just made."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine.core.words import brief
from engine.movie_maker.edition import Square, SquareKind
from engine.movie_maker.events import Rolled
from engine.movie_maker.state import View
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.props import camera
from renders.overprint import Overprint, flattened
from renders.palette import SEAT_INKS, Ink
from renders.pen import Pen
from renders.props import dot

SIDE = 10  # squares from one corner to the next
PITCH = 116
TILE = 110
MARGIN = 22  # the outer row of sprocket holes
LANE = 26  # the inner row, where a move is traced
SIZE = PITCH * (SIDE + 1) + 2 * MARGIN
INSIDE = MARGIN + PITCH + LANE

_SHORT_NAMES = {
    "Production Card": "Take a card",
    "Charity Performance": "Charity",
    "Box Office Flop": "Flop",
    "Retake Required": "Retake",
    "Publicity Break": "Publicity",
}

# The size of the cameras on a square, and where they stand, by how many there are.
_CROWDS = {
    1: (82, [(0, -17)]),
    2: (64, [(-25, -26), (27, 0)]),
    3: (56, [(-27, -29), (29, -29), (0, 16)]),
    4: (56, [(-27, -28), (29, -28), (-27, 27), (29, 27)]),
    5: (47, [(-39, -26), (1, -26), (41, -26), (-20, 22), (22, 22)]),
    6: (47, [(-39, -26), (1, -26), (41, -26), (-39, 22), (1, 22), (41, 22)]),
}


def centre(square: int) -> tuple[int, int]:
    """The track runs clockwise from the top left."""
    side, along = divmod(square % (4 * SIDE), SIDE)
    column, row = [(along, 0), (SIDE, along), (SIDE - along, SIDE), (0, SIDE - along)][side]
    return MARGIN + PITCH // 2 + column * PITCH, MARGIN + PITCH // 2 + row * PITCH


def draw_strip(canvas: Canvas, board: tuple[Square, ...]) -> None:
    """The parts that never change."""
    for at in range(MARGIN + PITCH // 8, SIZE - MARGIN, PITCH // 4):
        rows = [MARGIN // 2 + 1, SIZE - MARGIN // 2 - 1]
        if INSIDE < at < SIZE - INSIDE:
            rows += [INSIDE - LANE // 2 - 1, SIZE - INSIDE + LANE // 2 + 1]
        for row in rows:
            ink = Ink.SAND if row in rows[:2] else Ink.SLATE
            canvas.fill(ink, at - 7, row - 5, at + 7, row + 5, 3)
            canvas.fill(ink, row - 5, at - 7, row + 5, at + 7, 3)
    for number, square in enumerate(board):
        canvas.put(_tile(square), *centre(number))


def draw_pieces(board: Overprint, view: View, roll: Rolled | None) -> None:
    position = view.position
    crowds = defaultdict(list)
    for producer in position.playing:
        crowds[producer.square].append(producer.seat)
    for number, square in enumerate(view.edition.board):
        if square.kind is SquareKind.COMPANY:
            owner, closed = position.owner(square.name), square.name in position.box.companies
            tile = _tile(square, number in crowds, owner.seat if owner else None, closed)
            board.put(tile, *centre(number))
        elif number in crowds:
            board.put(_tile(square, occupied=True), *centre(number))
    if roll:
        _trace(board, roll)
    for number, seats in crowds.items():
        x, y = centre(number)
        size, places = _CROWDS[len(seats)]
        for seat, (dx, dy) in zip(seats, places, strict=True):
            board.put(camera(seat, size), x + dx, y + dy)


@lru_cache(maxsize=256)
def _tile(
    square: Square, occupied: bool = False, owner: int | None = None, closed: bool = False
) -> Image.Image:
    """An occupied square goes dark, so that the cameras can be found at a glance."""
    drawing, ground = icons.SQUARES[square.kind]
    canvas = Canvas.blank(TILE, TILE, Ink.SLATE if closed else ground)
    if occupied:
        canvas.fill(Ink.COAL, 0, 0, TILE, 78)
    else:
        canvas.put(icons.icon(drawing, 72), TILE / 2, 41)
    name = "Closed" if closed else _SHORT_NAMES.get(square.name, square.name)
    name = f"+{brief(square.amount)}" if square.kind is SquareKind.BEARER else name.upper()
    ink = Ink.PAPER if closed else Ink.BLACK
    if owner is not None:
        colour, ink = SEAT_INKS[owner]
        canvas.fill(Ink.BLACK, 0, 75, TILE, TILE)
        canvas.fill(colour, 0, 78, TILE, TILE)
        name = f"{owner + 1} · {name}"
    canvas.text(name, TILE / 2, 94, Face.BILL, 27, ink, room=TILE - 8)
    return flattened(canvas.cut_out(10), Ink.BLACK)


def _trace(board: Overprint, roll: Rolled) -> None:
    """A ribbon along the inner sprockets, with a stud for each square counted."""
    ink, on_ink = SEAT_INKS[roll.seat]
    near, far = INSIDE - LANE // 2, SIZE - INSIDE + LANE // 2
    squares = range(roll.origin, roll.origin + sum(roll.dice) + 1)
    path = [(min(far, max(near, x)), min(far, max(near, y))) for x, y in map(centre, squares)]
    bends = [point for point in path if set(point) <= {near, far}]
    for colour, half in ((Ink.WHITE, 12), (ink, 9)):
        for (x1, y1), (x2, y2) in pairwise([path[0], *bends, path[-1]]):
            left, top = min(x1, x2) - half, min(y1, y2) - half
            board.fill(colour, left, top, max(x1, x2) + half, max(y1, y2) + half)
    board.put(dot(ink, 40, Ink.WHITE), *path[0])
    for point in path[1:-1]:
        board.put(_stud(on_ink, ink), *point)
    board.put(_spotlight(ink), *centre(roll.square))


@lru_cache(maxsize=6)
def _stud(ink: str, ground: str) -> Image.Image:
    return flattened(dot(ink, 11), ground)


@lru_cache(maxsize=6)
def _spotlight(ink: str) -> Image.Image:
    size = TILE + 26
    pen = Pen(size, units=size)
    pen.frame(Ink.WHITE, 14, (0, 0, size - 0.4, size - 0.4), 22)
    pen.frame(ink, 11, (3, 3, size - 3.4, size - 3.4), 19)
    return pen.done()
