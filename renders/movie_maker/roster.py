"""The bill under the screen: each producer's cash, parts, films and worth."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engine.core import Seat
from engine.movie_maker.holdings import by_part
from engine.movie_maker.state import Over, Producer, View
from engine.movie_maker.worth import leaders
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.props import camera, figure
from renders.overprint import Overprint
from renders.palette import Ink, in_palette

HEADING = 34
# Columns, from the roster's left edge.
_NAME, _CASH, _PARTS, _FILMS, _WORTH = 80, 404, 448, 738, 946
_PART_PITCH = 54
_GAP = 6  # between rows
_FIGURE = 124  # the width kept for a sum of money
_CELL = 48  # the height kept for the films


def row_height(producers: int) -> int:
    return min(96, 384 // producers)


def draw_headings(canvas: Canvas, left: int, top: int) -> None:
    y = top + HEADING / 2
    canvas.text("PRODUCER", left + _NAME, y, Face.BILL, 26, Ink.SAND, "left")
    canvas.text("CASH", left + _CASH, y, Face.BILL, 26, Ink.SAND, "right")
    for number, drawing in enumerate((*icons.PARTS.values(), icons.location)):
        canvas.put(icons.icon(drawing, 34), left + _PARTS + number * _PART_PITCH, y - 2)
    canvas.text("FILMS", left + _FILMS, y, Face.BILL, 26, Ink.SAND)
    canvas.text("WORTH", left + _WORTH, y, Face.BILL, 26, Ink.SAND, "right")


def draw_rows(
    board: Overprint,
    view: View,
    names: Sequence[str],
    worths: Mapping[Seat, int],
    left: int,
    top: int,
    right: int,
) -> None:
    """`worths` has each producer who is still playing."""
    position = view.position
    ahead = leaders(view.edition, position.playing)
    # Once the game is over, the richest may not be its winner.
    if len(ahead) == len(position.producers) or isinstance(position.question, Over):
        ahead = []
    height = row_height(len(position.producers))
    tall = height - _GAP
    for producer in position.producers:
        row_top = top + HEADING + producer.seat * height
        y = row_top + tall / 2
        on_turn = producer.seat == position.turn and not isinstance(position.question, Over)
        ground = Ink.COAL if on_turn else Ink.BLACK
        board.put(_plate(producer.seat, right - left, tall, ground), (left + right) / 2, y)
        row, ink = board.over(ground), Ink.SLATE if producer.out else Ink.WHITE
        row.text(names[producer.seat], left + _NAME, y, Face.PLAIN, 36, ink, "left", 200)
        if producer.out:
            row.text(producer.out.upper(), left + _PARTS + 108, y, Face.BILL, 44, Ink.SILVER)
        else:
            _holdings(board, view, producer, left, y, ground)
            _worth(row, worths[producer.seat], left, y, leads=producer in ahead)


def _holdings(
    board: Overprint, view: View, producer: Producer, left: int, y: float, ground: str
) -> None:
    cash = figure(producer.cash)
    board.over(ground).text(cash, left + _CASH, y, Face.BILL, 48, Ink.GHOUL, "right", 116)
    counts = [len(cards) for cards in by_part(view.edition, producer.goods).values()]
    inks = (Ink.ORANGE, Ink.TEAL, Ink.SKY, Ink.PINK, Ink.GREEN)
    for number, (held, ink) in enumerate(
        zip([*counts, producer.goods.locations], inks, strict=True)
    ):
        board.put(_counter(held, ink, ground), left + _PARTS + number * _PART_PITCH, y)
    if films := len(producer.showing):
        prized = any(film.oscar for film in producer.showing)
        board.put(
            _films(films, icons.oscar if prized else icons.reel, ground), left + _FILMS + 8, y
        )


def _worth(row: Canvas, total: int, left: int, y: float, *, leads: bool) -> None:
    ink = Ink.GOLD if leads else Ink.WHITE
    wide = row.text(figure(total), left + _WORTH, y, Face.BILL, 50, ink, "right", _FIGURE)
    if leads:
        row.put(icons.icon(icons.crown, 46), left + _WORTH - wide - 27, y - 2)


@lru_cache(maxsize=40)
def _plate(seat: int, wide: int, tall: int, ground: str) -> Image.Image:
    """An empty row. One that is lighter than black has a bright edge too."""
    canvas = Canvas.blank(wide, tall, Ink.WINE)
    canvas.fill(Ink.BLACK if ground == Ink.BLACK else Ink.PAPER, 0, 0, wide, tall, 12)
    canvas.fill(ground, 3, 3, wide - 3, tall - 3, 9)
    canvas.put(camera(seat, min(64, tall - 6)), 41, tall / 2)
    return in_palette(canvas.image)


@lru_cache(maxsize=128)
def _counter(held: int, ink: str, ground: str) -> Image.Image:
    canvas = Canvas.blank(46, 44, ground)
    if held:
        canvas.fill(ink, 0, 0, 46, 44, 9)
        canvas.text(str(held), 23, 22, Face.PLAIN, 32, Ink.BLACK, room=42)
    else:
        canvas.fill(Ink.SLATE, 16, 20, 30, 24)
    return in_palette(canvas.image)


@lru_cache(maxsize=32)
def _films(films: int, drawing: icons.Drawing, ground: str) -> Image.Image:
    """The icon, and the count, which begins in the middle."""
    canvas = Canvas.blank(96, _CELL, ground)
    canvas.put(icons.icon(drawing, 44), 22, _CELL / 2)
    canvas.text(str(films), 48, _CELL / 2, Face.PLAIN, 34, Ink.WHITE, "left")
    return in_palette(canvas.image)
