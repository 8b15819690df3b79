"""The picture palace's trimmings, for any game: bulbs, sunbursts and the marquee."""

from functools import lru_cache

from PIL import Image

from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.pen import Pen


@lru_cache(maxsize=32)
def dot(ink: str, size: int, edge: str | None = None) -> Image.Image:
    pen = Pen(size, outline=edge, weight=10)
    pen.disc(ink, 50, 50, 39 if edge else 49)
    return pen.done()


@lru_cache(maxsize=16)
def sunburst(width: int, height: int, ground: str, rays: str) -> Image.Image:
    pen = Pen(width, height, ground=ground)
    pen.rays(rays, 50, 50 * height / width, 16)
    return pen.done().convert("RGB")


def marquee(canvas: Canvas, left: int, top: int, right: int, low: int) -> None:
    """An empty sign, edged with bulbs."""
    canvas.fill(Ink.GOLD, left, top, right, low, 16)
    canvas.fill(Ink.CRIMSON, left + 3, top + 3, right - 3, low - 3, 13)
    gaps = (right - left - 32) // 24
    for bulb in range(gaps + 1):
        x = left + 16 + bulb * (right - left - 32) / gaps
        for y in (top + 12, low - 12):
            canvas.put(dot(Ink.GOLD if bulb % 2 else Ink.PAPER, 10), x, y)


def in_lights(canvas: Canvas, text: str, x: float, y: float, size: int, room: int) -> None:
    """A title with a shadow."""
    drop = max(2, size // 16)
    canvas.text(text, x + drop, y + drop, Face.SHOW, size, Ink.BLACK, room=room, whole=True)
    canvas.text(text, x, y, Face.SHOW, size, Ink.PAPER, room=room, whole=True)
