"""The colours of the map and of the companies, their tokens, and the palette that has them."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TypeAlias

from PIL import Image, ImageColor

from data.railway_1825 import default_edition
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.props import dot

Levels: TypeAlias = tuple[int, ...]

# As with `Ink`, each level is a multiple of 4.
GROUNDS = {
    "open": "#e8ecd0",
    "yellow": "#fce04c",
    "green": "#70c070",
    "brown": "#d0905c",
    "grey": "#c4ccd8",
    "fixed": "#b4a898",
}
SEA = Ink.NAVY
SHALLOWS = "#385090"
GRID = "#786c60"
MARK = "#d81080"
ROUTE_INKS = (Ink.BLUE, MARK, Ink.ORANGE, Ink.PLUM, Ink.TEAL, Ink.RED)
VEIL = 0.33  # how far a hex that is beside the point fades into the sea


def ink_on(colour: str) -> Ink:
    """Black or white, whichever reads on this colour."""
    red, green, blue = _levels(colour)
    return Ink.BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else Ink.WHITE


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
    """The palette for `Picture.of`: each flat colour, and steps between those that meet."""
    companies = [charter.colour for charter in default_edition().charters.values()]
    grounds = GROUNDS.values()
    accents = (Ink.GOLD, Ink.CRIMSON, Ink.GREEN, Ink.RED, Ink.BLUE, Ink.NAVY, MARK)
    veiled = [_mix(_levels(colour), _levels(SEA), VEIL) for colour in (*grounds, Ink.WHITE, GRID)]
    colours = [
        *map(_levels, (*Ink, *grounds, SHALLOWS, GRID, MARK, *companies)),
        *veiled,
        *(_mix(colour, _levels(Ink.BLACK), 0.5) for colour in veiled),
        *_blends([Ink.WHITE, Ink.PAPER], Ink.BLACK, 7),
        *_blends([*grounds, Ink.SAND, Ink.GOLD, Ink.SKY], Ink.BLACK, 4),
        *_blends(grounds, Ink.WHITE, 2),
        *_blends(accents, Ink.PAPER, 3),
        *_blends([*ROUTE_INKS, Ink.GREEN, Ink.CRIMSON], Ink.BLACK, 2),
        *_blends([SHALLOWS, Ink.GOLD, Ink.SKY], SEA, 3),
        *(step for colour in companies for step in _blends([colour], ink_on(colour), 3)),
    ]
    image = Image.new("P", (1, 1))
    image.putpalette([level for colour in dict.fromkeys(colours) for level in colour])
    return image


def _levels(colour: str) -> Levels:
    return ImageColor.getrgb(colour)[:3]


def _blends(colours: Iterable[str], ground: str, steps: int) -> Iterator[Levels]:
    for colour in colours:
        for step in range(1, steps + 1):
            yield _mix(_levels(colour), _levels(ground), step / (steps + 1))


def _mix(one: Levels, other: Levels, share: float) -> Levels:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
