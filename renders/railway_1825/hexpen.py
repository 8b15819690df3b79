"""Drawing on one hex, in the points of `geometry`."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from renders.pen import Pen
from renders.railway_1825.geometry import APOTHEM, Curve, outline

CLEAR = "#00000000"  # rubs out what is under it


class HexPen:
    """`radius` is the pixels from the middle to a corner. The sheet has a `margin` all round."""

    def __init__(self, radius: int, ground: str | None = None, margin: float = 0.04) -> None:
        width, height = (2 * round(radius * (reach + margin)) for reach in (APOTHEM, 1))
        self._pen = Pen(width, height, units=width / radius, ground=ground)
        self._middle = complex(width, height) / 2 / radius

    def done(self) -> Image.Image:
        return self._pen.done()

    def line(self, ink: str, width: float, points: Iterable[complex]) -> None:
        self._pen.line(ink, width, *self._axes(points))

    def stroke(self, ink: str, width: float, curve: Curve) -> None:
        """A smooth curve as one shape, because a line shows a bump at each of its joints."""
        headings = (
            b - a for a, b in zip((curve[0], *curve), (*curve[1:], curve[-1]), strict=False)
        )
        sides = [heading / abs(heading) * width / 2 * 1j for heading in headings]
        left = [point + side for point, side in zip(curve, sides, strict=True)]
        right = [point - side for point, side in zip(curve, sides, strict=True)]
        self.shape(ink, left + right[::-1])
        for end in (curve[0], curve[-1]):
            self.disc(ink, end, width * 0.48)

    def shape(self, ink: str, points: Iterable[complex]) -> None:
        self._pen.shape(ink, *self._axes(points))

    def disc(self, ink: str, at: complex, radius: float) -> None:
        x, y = self._axes([at])
        self._pen.disc(ink, x, y, radius)

    def box(self, ink: str, at: complex, size: complex, r: float = 0) -> None:
        left, top, right, low = self._axes([at - size / 2, at + size / 2])
        self._pen.box(ink, left, top, right, low, r)

    def bar(self, ink: str, at: complex, heading: complex, length: float, width: float) -> None:
        """A rectangle whose length lies along `heading`."""
        corners = (complex(x * length, y * width) for x, y in ((1, 1), (1, -1), (-1, -1), (-1, 1)))
        self.shape(ink, (at + heading * one / 2 for one in corners))

    def _axes(self, points: Iterable[complex]) -> list[float]:
        placed = (point + self._middle for point in points)
        # Unrounded, a level line that lies between two rows of pixels would waver between them.
        return [round(axis, 6) for point in placed for axis in (point.real, point.imag)]


@lru_cache(maxsize=16)
def stencil(radius: int) -> Image.Image:
    """A hex's mask. It is hard-edged and a pixel too large, so that neighbours leave no seam."""
    pen = HexPen(radius)
    pen.shape("white", outline(1 + 1 / radius))
    return pen.done().getchannel("A").convert("1", dither=Image.Dither.NONE)
