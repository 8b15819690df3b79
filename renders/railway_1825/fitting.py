"""Short lines of plain type that must fit their places, in a language of any length."""

from typing import NamedTuple

from renders.canvas import Align, Canvas
from renders.lettering import Face, width

_LEAST = 0.88  # of its size; plain type that is shrunk further cannot be read on a phone


class Line(NamedTuple):
    text: str
    x: float
    y: float
    ink: str
    room: int
    align: Align = "centre"


def put_lines(canvas: Canvas, size: int, *lines: Line) -> None:
    """Set lines that belong together: all in the narrow face, if any is too long for the plain."""
    face = Face.PLAIN
    if any(width(line.text, face, size) * _LEAST > line.room for line in lines):
        face, size = Face.BILL, size * 5 // 4
    for text, x, y, ink, room, align in lines:
        canvas.text(text, x, y, face, size, ink, align, room, whole=True)
