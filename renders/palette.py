"""The inks that every picture is printed in.

Pictures are flat colour, so a fixed palette of these inks and their blends loses nothing that
the eye can see, and makes a PNG several times quicker to encode and smaller to send.
"""

from enum import StrEnum
from functools import cache

from PIL import Image, ImageColor


class Ink(StrEnum):
    """The palette. Levels are multiples of 4, because Pillow looks colours up in steps of 4."""

    BLACK = "#18101c"
    COAL = "#2c2430"
    SLATE = "#5c5060"
    SILVER = "#b8b0b8"
    WHITE = "#fcfcfc"
    PAPER = "#fcf4dc"
    SAND = "#ecd8a8"
    GOLD = "#f8c038"
    BRASS = "#b88428"
    ORANGE = "#f08030"
    RED = "#dc3830"
    CRIMSON = "#9c1c28"
    WINE = "#541020"
    PINK = "#f8a0b8"
    PLUM = "#7c4898"
    NAVY = "#203060"
    BLUE = "#3070d8"
    SKY = "#a0d4ec"
    TEAL = "#18908c"
    GREEN = "#389848"
    GHOUL = "#b4dc98"


SKINS = ("#fcdcb8", "#ecb888", "#d08c5c", "#b06c3c", "#8c5c40")

# Each seat's colour, and the ink that reads on it. Discord has a round emoji of each.
SEAT_INKS = (
    (Ink.RED, Ink.WHITE),
    (Ink.BLUE, Ink.WHITE),
    (Ink.GOLD, Ink.BLACK),
    (Ink.GREEN, Ink.WHITE),
    (Ink.PLUM, Ink.WHITE),
    (Ink.WHITE, Ink.BLACK),
)


@cache
def palette() -> Image.Image:
    """Every ink, and the steps from it to black and to paper that smooth edges need."""
    inks = [ImageColor.getrgb(ink) for ink in (*Ink, *SKINS)]
    blends = [
        tuple(round(a + (b - a) * step / 5) for a, b in zip(ink, ground, strict=True))
        for ground in (ImageColor.getrgb(Ink.BLACK), ImageColor.getrgb(Ink.PAPER))
        for ink in inks
        for step in range(1, 5)
    ]
    image = Image.new("P", (1, 1))
    image.putpalette([level for colour in dict.fromkeys(inks + blends) for level in colour])
    return image


def in_palette(image: Image.Image, inks: Image.Image | None = None) -> Image.Image:
    """An RGB image in mode P, each pixel the nearest colour of `inks` or of our own palette."""
    return image.quantize(palette=inks or palette(), dither=Image.Dither.NONE)
