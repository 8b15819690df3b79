"""A painted backdrop for each genre, 100 units square."""

from functools import lru_cache

from PIL import Image

from engine.movie_maker.edition import Scenery
from renders.palette import Ink
from renders.pen import Pen


@lru_cache(maxsize=12)
def backdrop(scenery: Scenery, size: int) -> Image.Image:
    sky, paint = _SCENES[scenery]
    pen = Pen(size, ground=sky)
    paint(pen)
    return pen.done().convert("RGB")


def _temple(pen: Pen) -> None:
    pen.rays(Ink.ORANGE, 50, 44, 16)
    pen.disc(Ink.GOLD, 50, 38, 30)
    pen.shape(Ink.CRIMSON, -14, 78, 8, 48, 30, 78)
    pen.shape(Ink.CRIMSON, 68, 78, 92, 42, 116, 78)
    pen.box(Ink.WINE, 26, 38, 74, 70)
    pen.shape(Ink.PAPER, 19, 34, 50, 19, 81, 34)
    pen.shape(Ink.BRASS, 33, 31.5, 50, 23.5, 67, 31.5)
    pen.box(Ink.SAND, 22, 34, 78, 39)
    for x in range(24, 76, 12):
        pen.box(Ink.PAPER, x - 0.5, 39, x + 4.5, 68)
    for step, ink in enumerate((Ink.SAND, Ink.PAPER, Ink.SAND)):
        pen.box(ink, 21 - step * 4, 68 + step * 3.4, 79 + step * 4, 72 + step * 3.4)
    pen.box(Ink.BRASS, 0, 78, 100, 100)


def _castle(pen: Pen) -> None:
    pen.rays(Ink.PAPER, 50, 60, 14)
    pen.disc(Ink.TEAL, 8, 92, 50, 24)
    pen.disc(Ink.TEAL, 96, 92, 50, 26)
    pen.box(Ink.SLATE, 24, 48, 76, 80)
    for x, top in ((22, 38), (50, 28), (78, 38)):
        pen.box(Ink.SILVER, x - 8, top, x + 8, 80)
        pen.shape(Ink.CRIMSON, x - 10.5, top, x, top - 15, x + 10.5, top)
        pen.line(Ink.BLACK, 0.8, x, top - 15, x, top - 23)
        pen.shape(Ink.GOLD, x, top - 23, x + 9, top - 20, x, top - 17)
        pen.box(Ink.NAVY, x - 2, top + 6, x + 2, top + 15, 2)
    for x in (32, 37, 60, 65):
        pen.box(Ink.SLATE, x, 44, x + 3, 49)
    pen.box(Ink.NAVY, 44.5, 60, 55.5, 86, 5.5)
    pen.disc(Ink.GREEN, 50, 102, 80, 26)


def _big_top(pen: Pen) -> None:
    pen.rays(Ink.SAND, 50, 52, 14)
    pen.line(Ink.BLACK, 0.9, 50, 20, 50, 8)
    pen.shape(Ink.BLUE, 50, 8, 62, 12, 50, 16)
    for stripe in range(7):
        ink, x = Ink.WHITE if stripe % 2 else Ink.RED, 15 + stripe * 10
        pen.box(Ink.PAPER if stripe % 2 else Ink.CRIMSON, x, 48, x + 10, 80)
        pen.shape(ink, 50, 18, x, 48, x + 10, 48)
        pen.disc(ink, x + 5, 48, 5, 4)
    pen.shape(Ink.WINE, 50, 55, 61, 80, 39, 80)
    for x, y, ink in ((10, 22, Ink.TEAL), (20, 13, Ink.RED), (88, 20, Ink.PLUM)):
        pen.line(Ink.BLACK, 0.5, x, y, x + 1, y + 18)
        pen.disc(ink, x, y, 5, 6)
    pen.box(Ink.TEAL, 0, 80, 100, 100)


def _stage(pen: Pen) -> None:
    pen.shape(Ink.PINK, 8, -4, 18, -4, 78, 84, 30, 84)
    pen.shape(Ink.PINK, 92, -4, 82, -4, 22, 84, 70, 84)
    for x, y, size in ((12, 44, 5), (88, 38, 6), (50, 9, 5), (84, 64, 4), (17, 68, 3)):
        pen.star(Ink.GOLD, x, y, size, 4, 0.35)
    pen.shape(Ink.BLACK, 42, 28, 68, 21, 68, 30, 42, 37)
    for x, y in ((36, 62), (59, 56)):
        pen.box(Ink.BLACK, x + 6, y - 33, x + 9, y)
        pen.disc(Ink.BLACK, x + 0.5, y, 8.5, 6.5)
    pen.box(Ink.WHITE, 0, 72, 100, 100)
    for key in range(1, 14):
        pen.line(Ink.BLACK, 0.5, key * 7.2, 72, key * 7.2, 100)
        if key % 7 not in (0, 3):
            pen.box(Ink.BLACK, key * 7.2 - 2, 72, key * 7.2 + 2, 84)


def _desert(pen: Pen) -> None:
    pen.box(Ink.RED, 0, 0, 100, 14)
    pen.box(Ink.RED, 0, 18, 100, 22)
    pen.box(Ink.RED, 0, 27, 100, 28.5)
    pen.disc(Ink.GOLD, 50, 48, 29)
    pen.shape(Ink.CRIMSON, -2, 78, -2, 44, 14, 44, 17, 60, 21, 52, 24, 52, 27, 68, 38, 78)
    pen.shape(Ink.CRIMSON, 64, 78, 75, 66, 78, 48, 94, 48, 97, 62, 102, 66, 102, 78)
    pen.box(Ink.BRASS, 0, 76, 100, 100)
    pen.line(Ink.BLACK, 7, 50, 31, 50, 84)
    pen.line(Ink.BLACK, 5, 38, 42, 38, 56, 41, 59, 50, 59)
    pen.line(Ink.BLACK, 5, 62, 37, 62, 49, 59, 52, 50, 52)
    pen.disc(Ink.BLACK, 50, 87, 18, 2.5)


def _graveyard(pen: Pen) -> None:
    pen.disc(Ink.PLUM, 50, 38, 42)
    pen.disc(Ink.GHOUL, 50, 38, 29)
    for x, y, size in ((50, 34, 1.0), (15, 16, 0.4), (86, 22, 0.5)):
        wing = ((0, -3), (2, -7), (4, -2), (12, -9), (23, -2), (16, -1), (14, 4), (8, 2), (0, 9))
        for side in (-size, size):
            pen.shape(Ink.BLACK, *(a for dx, dy in wing for a in (x + dx * side, y + dy * size)))
    pen.box(Ink.SLATE, 12, 62, 27, 90, 7)
    pen.box(Ink.SLATE, 58, 68, 69, 90, 5)
    pen.line(Ink.SILVER, 3.5, 84, 56, 81, 86)
    pen.line(Ink.SILVER, 3.5, 76, 64, 91, 66)
    pen.disc(Ink.BLACK, 50, 102, 85, 24)


_SCENES = {
    "temple": (Ink.RED, _temple),
    "castle": (Ink.SKY, _castle),
    "big-top": (Ink.GOLD, _big_top),
    "stage": (Ink.PLUM, _stage),
    "desert": (Ink.ORANGE, _desert),
    "graveyard": (Ink.NAVY, _graveyard),
}
