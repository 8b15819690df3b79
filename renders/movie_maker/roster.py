"""The bill under the screen: each producer's cash, parts, films and worth."""

from collections.abc import Sequence

from engine.movie_maker.holdings import by_part
from engine.movie_maker.state import Over, Producer, View
from engine.movie_maker.worth import leaders, worth
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.props import camera, figure
from renders.palette import Ink

HEADING = 34
# Columns, from the roster's left edge.
_NAME, _CASH, _PARTS, _FILMS, _WORTH = 80, 404, 448, 738, 946
_PART_PITCH = 54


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
    canvas: Canvas, view: View, names: Sequence[str], left: int, top: int, right: int
) -> None:
    position = view.position
    ahead = leaders(view.edition, position.playing)
    if len(ahead) == len(position.producers):
        ahead = []
    height = row_height(len(position.producers))
    for producer in position.producers:
        row_top = top + HEADING + producer.seat * height
        low, y = row_top + height - 6, row_top + (height - 6) / 2
        if producer.seat == position.turn and not isinstance(position.question, Over):
            canvas.fill(Ink.PAPER, left, row_top, right, low, 12)
            canvas.fill(Ink.COAL, left + 3, row_top + 3, right - 3, low - 3, 9)
        else:
            canvas.fill(Ink.BLACK, left, row_top, right, low, 12)
        canvas.put(camera(producer.seat, min(64, height - 12)), left + 41, y)
        ink = Ink.SLATE if producer.out else Ink.WHITE
        canvas.text(names[producer.seat], left + _NAME, y, Face.PLAIN, 36, ink, "left", 200)
        if producer.out:
            canvas.text(producer.out.upper(), left + _PARTS + 108, y, Face.BILL, 44, Ink.SILVER)
        else:
            _holdings(canvas, view, producer, left, y, leads=producer in ahead)


def _holdings(
    canvas: Canvas, view: View, producer: Producer, left: int, y: float, *, leads: bool
) -> None:
    canvas.text(figure(producer.cash), left + _CASH, y, Face.BILL, 48, Ink.GHOUL, "right", 116)
    counts = [len(cards) for cards in by_part(view.edition, producer.goods).values()]
    inks = (Ink.ORANGE, Ink.TEAL, Ink.SKY, Ink.PINK, Ink.GREEN)
    for number, (held, ink) in enumerate(
        zip([*counts, producer.goods.locations], inks, strict=True)
    ):
        x, top = left + _PARTS + number * _PART_PITCH, round(y) - 22
        if held:
            canvas.fill(ink, x - 23, top, x + 23, top + 44, 9)
            canvas.text(str(held), x, y, Face.PLAIN, 32, Ink.BLACK, room=42)
        else:
            canvas.fill(Ink.SLATE, x - 7, top + 20, x + 7, top + 24)
    if films := len(producer.showing):
        prized = any(film.oscar for film in producer.showing)
        canvas.put(icons.icon(icons.oscar if prized else icons.reel, 44), left + _FILMS - 18, y)
        canvas.text(str(films), left + _FILMS + 8, y, Face.PLAIN, 34, Ink.WHITE, "left")
    total, ink = figure(worth(view.edition, producer).total), Ink.GOLD if leads else Ink.WHITE
    wide = canvas.text(total, left + _WORTH, y, Face.BILL, 50, ink, "right", 124)
    if leads:
        canvas.put(icons.icon(icons.crown, 46), left + _WORTH - wide - 27, y - 2)
