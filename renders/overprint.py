"""Changing parts of a picture that is already in the palette."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image

from renders.canvas import Canvas, corner_of
from renders.palette import in_palette


class Overprint:
    """A copy of a still picture in mode P.

    Smooth edges can only be blended in full colour, which is slow to copy and to bring back to
    the palette. So only the regions that are drawn on make that trip.
    """

    def __init__(self, still: Image.Image) -> None:
        self.image = still.copy()

    @contextmanager
    def region(self, left: int, top: int, right: int, low: int) -> Iterator[Canvas]:
        """A canvas with the whole picture's coordinates. What falls outside the region is lost."""
        canvas = Canvas(self.image.crop((left, top, right, low)).convert("RGB"), (left, top))
        yield canvas
        self.image.paste(in_palette(canvas.image), (left, top))

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        """Place a sprite by its middle. One that is already in the palette needs no blending."""
        left, top = corner_of(sprite, x, y)
        if sprite.mode == "P":
            self.image.paste(sprite, (left, top))
            return
        with self.region(left, top, left + sprite.width, top + sprite.height) as canvas:
            canvas.put(sprite, x, y)

    def fill(self, ink: str, left: int, top: int, right: int, low: int) -> None:
        self.image.paste(_number_of(ink), (left, top, right, low))


def flattened(sprite: Image.Image, ground: str) -> Image.Image:
    """A sprite in the palette, as it looks on a plain ground."""
    canvas = Canvas.blank(*sprite.size, ground)
    canvas.put(sprite, sprite.width / 2, sprite.height / 2)
    return in_palette(canvas.image)


@lru_cache(maxsize=32)
def _number_of(ink: str) -> int:
    return in_palette(Image.new("RGB", (1, 1), ink)).tobytes()[0]
