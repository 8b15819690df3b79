"""What is drawn over the map to point things out."""

from functools import lru_cache

from PIL import Image

from renders.canvas import Canvas
from renders.lettering import Face, width
from renders.palette import Ink
from renders.railway_1825.geometry import corner, outline, turn
from renders.railway_1825.hexpen import CLEAR, HexPen, stencil
from renders.railway_1825.livery import MARK, SHALLOWS, VEIL


@lru_cache(maxsize=8)
def shore(radius: int) -> Image.Image:
    """The mask of the shallows round a hex."""
    pen = HexPen(radius, margin=0.14)
    pen.line("white", 0.24, outline())
    return pen.done().getchannel("A")


@lru_cache(maxsize=8)
def fringe(radius: int) -> Image.Image:
    """A hex that track may point at, though it is not in play."""
    pen = HexPen(radius)
    pen.line(SHALLOWS, 0.04, outline(0.92))
    return pen.done()


@lru_cache(maxsize=8)
def veil(radius: int) -> Image.Image:
    """The mask that fades a hex."""
    return stencil(radius).convert("L").point(lambda level: round(level * VEIL))


@lru_cache(maxsize=8)
def barrier(radius: int, edge: int) -> Image.Image:
    pen = HexPen(radius, margin=0.1)
    for ink, thickness in ((Ink.WHITE, 0.17), (Ink.CRIMSON, 0.12)):
        pen.line(ink, thickness, (corner(edge), corner(edge + 1)))
    return pen.done()


@lru_cache(maxsize=8)
def brackets(radius: int, ink: str = Ink.RED) -> Image.Image:
    """A hex's corners, picked out. They leave its track and captions in view."""
    pen = HexPen(radius, margin=0.16)
    for coat, thickness in ((Ink.WHITE, 0.15), (ink, 0.095)):
        for edge in range(6):
            before, tip, after = (1.06 * corner(edge + step) for step in (-1, 0, 1))
            pen.line(coat, thickness, (tip + (before - tip) / 4, tip, tip + (after - tip) / 4))
    return pen.done()


@lru_cache(maxsize=8)
def border(radius: int) -> Image.Image:
    """A hex that may be built on."""
    pen = HexPen(radius, margin=0.06)
    pen.line(MARK, 0.09, outline(0.97))
    return pen.done()


@lru_cache(maxsize=8)
def halo(radius: int) -> Image.Image:
    """A burst round a token of this radius."""
    pen = HexPen(2 * radius)
    for ink, size in ((Ink.WHITE, 0.77), (MARK, 0.71)):
        pen.shape(ink, (size * (0.83 if tip % 2 else 1) * turn(tip / 4) for tip in range(24)))
    pen.disc(Ink.WHITE, 0, 0.53)
    pen.disc(CLEAR, 0, 0.48)
    return pen.done()


def put_tag(canvas: Canvas, text: str, x: float, y: float, size: int, ink: str = MARK) -> None:
    """Draw a tag on the map. In the default ink, `text` is the label of a button to press."""
    half, tall = width(text, Face.BILL, size) // 2 + size // 5, size // 2
    left, top, right, low = round(x) - half, round(y) - tall, round(x) + half, round(y) + tall
    canvas.fill(Ink.WHITE, left - 2, top - 2, right + 2, low + 2, size // 5 + 2)
    canvas.fill(ink, left, top, right, low, size // 5)
    canvas.text(text, x, y, Face.BILL, size, Ink.WHITE)
