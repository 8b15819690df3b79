"""The pieces that several pictures share: the slate, headshots, letters and marks."""

from functools import lru_cache

from PIL import Image

from data.casting import portrait
from engine.casting import LETTERS
from engine.casting.names import wording
from engine.core.phrases import Language
from renders.canvas import Canvas
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.pen import Pen

WIDTH = 1200
MARGIN = 24
STICKS = 132  # the height of the clapper


def speech(say: Language, text: str) -> str:
    return printable(text, "") or say("(see the chat)")


def side_ink(round_: int) -> Ink:
    return Ink.PINK if round_ % 2 else Ink.SKY


def slate(height: int, *, shut: bool) -> Canvas:
    """An empty clapperboard. It stands open until the placement is in the box."""
    canvas = Canvas.blank(WIDTH, height, Ink.BLACK)
    canvas.put(_sticks(shut), WIDTH / 2, STICKS / 2)
    return canvas


@lru_cache(maxsize=2)
def _sticks(shut: bool) -> Image.Image:
    pen = Pen(WIDTH, STICKS, units=WIDTH, ground=Ink.CRIMSON)
    thick = STICKS // 2 if shut else 42

    def stick(low: float, rise: float, lean: int) -> None:
        def strip(ink: str, left: float, right: float) -> None:
            corners = ((left, 0), (right, 0), (right + lean, thick), (left + lean, thick))
            pen.shape(
                ink, *(axis for x, up in corners for axis in (x, low - up - rise * x / WIDTH))
            )

        strip(Ink.COAL, -100, WIDTH + 100)
        for left in range(-30, WIDTH + 100, 160):
            strip(Ink.PAPER, left + max(0, -lean), left + max(0, -lean) + 80)

    stick(STICKS - thick, 0 if shut else 46, -40)
    stick(STICKS, 0, 40)
    pen.line(Ink.BLACK, 5, 0, STICKS - thick, WIDTH, STICKS - thick)
    pen.outline, pen.weight = Ink.BLACK, 4
    top = STICKS - 2 * thick + 10
    pen.shape(Ink.SILVER, 10, top, 52, top, 112, STICKS - 34, 112, STICKS - 8, 10, STICKS - 8)
    pen.outline = None
    for x, y in ((32, top + 20), (32, STICKS - 26), (90, STICKS - 26)):
        pen.disc(Ink.COAL, x, y, 7)
    return pen.done().convert("RGB")


@lru_cache(maxsize=64)
def headshot(name: str, ground: str, width: int) -> Image.Image:
    """A candidate's tile, four wide by five high."""
    size = (width, width * 5 // 4)
    with Image.open(portrait(name)) as drawing:
        face = drawing.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    tile = Canvas.blank(*size, ground)
    tile.put(face, size[0] / 2, size[1] / 2)
    return tile.cut_out(width // 18)


@lru_cache(maxsize=32)
def badge(face: int, size: int) -> Image.Image:
    """A face's letter on a disc."""
    pen = Pen(size, outline=Ink.BLACK, weight=5)
    pen.disc(Ink.GOLD, 50, 50, 44)
    canvas = Canvas(pen.done())
    canvas.text(LETTERS[face], size / 2, size / 2, Face.PLAIN, size * 6 // 10, Ink.BLACK)
    return canvas.image


@lru_cache(maxsize=8)
def verdict(right: bool, size: int) -> Image.Image:
    """A tick or a cross."""
    pen = Pen(size, outline=Ink.WHITE, weight=5)
    pen.disc(Ink.GREEN if right else Ink.RED, 50, 50, 44)
    if right:
        pen.line(Ink.WHITE, 12, 28, 52, 44, 68, 72, 34)
    else:
        pen.line(Ink.WHITE, 12, 33, 33, 67, 67)
        pen.line(Ink.WHITE, 12, 67, 33, 33, 67)
    return pen.done()


@lru_cache(maxsize=4)
def star(size: int) -> Image.Image:
    pen = Pen(size, outline=Ink.BLACK, weight=3)
    pen.star(Ink.GOLD, 50, 54, 46)
    return pen.done()


def question_strip(say: Language, canvas: Canvas, question: str, y: int) -> None:
    said, room = say(wording(question)), WIDTH - 2 * MARGIN
    canvas.lines(said, WIDTH / 2, y, Face.SHOW, 54, Ink.PAPER, room, whole=True)
