"""Smooth shapes. Pillow draws hard edges, so a pen draws large and then reduces."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

OVERSAMPLE = 3


def around(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    """A point on a circle, clockwise from the top."""
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


class Pen:
    """Draws on a sheet that is `units` wide, whatever its size in pixels.

    A pen with an `outline` draws it round each filled shape, `weight` units wide.
    """

    def __init__(
        self,
        width: int,
        height: int | None = None,
        *,
        units: float = 100,
        ground: str | None = None,
        outline: str | None = None,
        weight: float = 3,
    ) -> None:
        size = (width * OVERSAMPLE, (height or width) * OVERSAMPLE)
        self._image = Image.new("RGBA", size, ground or (0, 0, 0, 0))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = size[0] / units
        self.outline = outline
        self.weight = weight

    def done(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLE)

    def box(
        self, ink: str, left: float, top: float, right: float, low: float, r: float = 0
    ) -> None:
        for fill, grow in self._coats(ink):
            corners = self._pixels((left - grow, top - grow, right + grow, low + grow))
            self._draw.rounded_rectangle(corners, (r + grow) * self._scale, fill)

    def frame(self, ink: str, width: float, corners: Sequence[float], r: float = 0) -> None:
        pixels = round(width * self._scale)
        self._draw.rounded_rectangle(self._pixels(corners), r * self._scale, None, ink, pixels)

    def disc(self, ink: str, x: float, y: float, radius: float, tall: float | None = None) -> None:
        for fill, grow in self._coats(ink):
            self._oval(fill, x, y, radius + grow, (tall or radius) + grow)

    def shape(self, ink: str, *points: float) -> None:
        if self.outline:
            self.line(self.outline, self.weight * 2, *points, *points[:2])
        self._draw.polygon(self._pixels(points), ink)

    def star(
        self, ink: str, x: float, y: float, radius: float, tips: int = 5, dip: float = 0.5
    ) -> None:
        corners = (
            around(x, y, radius * (dip if step % 2 else 1), step * 180 / tips)
            for step in range(tips * 2)
        )
        self.shape(ink, *(axis for corner in corners for axis in corner))

    def line(self, ink: str, width: float, *points: float) -> None:
        self._draw.line(self._pixels(points), ink, round(width * self._scale))
        for x, y in zip(points[::2], points[1::2], strict=True):
            self._oval(ink, x, y, width / 2, width / 2)

    def arc(
        self, ink: str, width: float, x: float, y: float, radius: float, start: int, end: int
    ) -> None:
        corners = (around(x, y, radius, degrees) for degrees in range(start, end + 1, 5))
        self.line(ink, width, *(axis for corner in corners for axis in corner))

    def rays(self, ink: str, x: float, y: float, count: int, length: float = 300) -> None:
        for ray in range(count):
            edges = (around(x, y, length, (ray + side) * 360 / count) for side in (-0.25, 0.25))
            self._draw.polygon(self._pixels((x, y, *(a for edge in edges for a in edge))), ink)

    def _coats(self, ink: str) -> list[tuple[str, float]]:
        return [(self.outline, self.weight), (ink, 0)] if self.outline else [(ink, 0)]

    def _oval(self, ink: str, x: float, y: float, wide: float, tall: float) -> None:
        self._draw.ellipse(self._pixels((x - wide, y - tall, x + wide, y + tall)), ink)

    def _pixels(self, units: Sequence[float]) -> list[float]:
        return [unit * self._scale for unit in units]
