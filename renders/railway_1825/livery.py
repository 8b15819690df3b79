"""The companies' colours and tokens, and the palette that has them."""

from functools import cache, lru_cache

from PIL import Image, ImageColor

from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink, palette
from renders.props import dot


def ink_on(colour: str) -> Ink:
    """Black or white, whichever reads on this colour."""
    return Ink.BLACK if ImageColor.getcolor(colour, "L") > 140 else Ink.WHITE  # type: ignore[operator]


@lru_cache(maxsize=256)
def token(company: str, colour: str, size: int) -> Image.Image:
    """A company's lettered token, as a sprite."""
    canvas = Canvas(dot(colour, size).copy())
    room = size * 5 // 6
    canvas.text(
        company, size / 2, size / 2, Face.BILL, size * 3 // 5, ink_on(colour), room=room, whole=True
    )
    return canvas.image


@cache
def inks() -> Image.Image:
    """The palette for `Picture.of`."""
    return palette()
