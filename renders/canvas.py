"""Laying out a picture from cached sprites and labels."""

from functools import lru_cache
from typing import Literal

from PIL import Image

from renders.lettering import Face, flowed, label, wrapped
from renders.pen import Pen

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.18


class Canvas:
    """Sprites are placed by their middle, and text by the middle of its capitals."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def blank(cls, width: int, height: int, ink: str) -> "Canvas":
        return cls(Image.new("RGB", (width, height), ink))

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        corner = corner_of(sprite, x, y)
        self.image.paste(sprite, corner, sprite if sprite.mode == "RGBA" else None)

    def fill(self, ink: str, left: int, top: int, right: int, low: int, r: int = 0) -> None:
        mask = rounded(right - left, low - top, r) if r else None
        self.image.paste(ink, (left, top, right, low), mask)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        face: Face,
        size: int,
        ink: str,
        align: Align = "centre",
        room: int | None = None,
        whole: bool = False,
    ) -> int:
        """Set one line, and return its width."""
        line = label(text, face, size, room, whole)
        corner = round(x - line.width * _SHIFT[align]), round(y) - line.top
        self._print(ink, corner, line.mask)
        return line.width

    def lines(
        self,
        text: str,
        x: float,
        y: float,
        face: Face,
        size: int,
        ink: str,
        room: int,
        whole: bool = False,
    ) -> None:
        """Set text on one or two centred lines."""
        lines = wrapped(text, face, size, room)
        for number, line in enumerate(lines):
            offset = (number - (len(lines) - 1) / 2) * size * 1.02
            self.text(line, x, y + offset, face, size, ink, room=room, whole=whole)

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        face: Face,
        size: int,
        ink: str,
        room: tuple[int, int],
        align: Align = "centre",
    ) -> None:
        """Set lines, made smaller until the whole text fits in a width and a height."""
        wide, tall = room
        lines = flowed(text, face, size, wide)
        while len(lines) * size * _LEADING > tall:
            size = size * 9 // 10
            lines = flowed(text, face, size, wide)
        for number, line in enumerate(lines):
            self.text(
                line,
                x,
                y + (number - (len(lines) - 1) / 2) * size * _LEADING,
                face,
                size,
                ink,
                align,
            )

    def cut_out(self, r: int) -> Image.Image:
        """The canvas as a sprite with round corners."""
        sprite = self.image.convert("RGBA")
        sprite.putalpha(rounded(*sprite.size, r))
        return sprite

    def _print(self, ink: str, corner: tuple[int, int], mask: Image.Image) -> None:
        self.image.paste(ink, corner, mask)


def corner_of(sprite: Image.Image, x: float, y: float) -> tuple[int, int]:
    """The top left corner of a sprite whose middle is at a point."""
    wide, tall = sprite.size
    return round(x - wide / 2), round(y - tall / 2)


@lru_cache(maxsize=64)
def rounded(width: int, height: int, r: int) -> Image.Image:
    """The mask of a box with round corners."""
    pen = Pen(r * 2, units=2)
    pen.disc("white", 1, 1, 1)
    disc = pen.done().getchannel("A")
    mask = Image.new("L", (width, height), 255)
    for x, left in ((0, 0), (r, width - r)):
        for y, top in ((0, 0), (r, height - r)):
            mask.paste(disc.crop((x, y, x + r, y + r)), (left, top))
    return mask
