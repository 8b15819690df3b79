"""A drawing for each kind of square and each part of a film, on a sheet 100 units square."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from engine.movie_maker.edition import Part, SquareKind
from renders.palette import Ink
from renders.pen import Pen, around

Drawing: TypeAlias = Callable[[Pen], None]


@lru_cache(maxsize=128)
def icon(drawing: Drawing, size: int) -> Image.Image:
    pen = Pen(size, outline=Ink.BLACK, weight=3.2 if size < 150 else 2.2)
    drawing(pen)
    return pen.done()


def ticket(pen: Pen) -> None:
    left = (6, 76, 6, 60, 13, 56, 13, 44, 6, 40, 6, 24)
    pen.shape(Ink.RED, *left, 94, 24, 94, 40, 87, 44, 87, 56, 94, 60, 94, 76)
    pen.outline = None
    pen.frame(Ink.PAPER, 2.5, (21, 31, 79, 69), 4)
    pen.star(Ink.GOLD, 50, 51, 15)


def clapperboard(pen: Pen) -> None:
    pen.box(Ink.COAL, 14, 44, 88, 88, 3)
    pen.shape(Ink.WHITE, 12, 42, 9, 27, 81, 10, 84, 25)
    pen.outline = None
    for step in range(3):
        x, y = 20 + step * 22, 24.4 - step * 5.2
        pen.shape(Ink.BLACK, x, y, x + 11, y - 2.6, x + 7, y + 14.5, x - 4, y + 17)
        pen.shape(Ink.WHITE, x + 2, 45, x + 14, 45, x + 20, 56, x + 8, 56)
    pen.line(Ink.PAPER, 3.5, 25, 68, 77, 68)
    pen.line(Ink.PAPER, 3.5, 25, 78, 58, 78)


def location(pen: Pen) -> None:
    pen.disc(Ink.ORANGE, 74, 26, 14)
    pen.shape(Ink.TEAL, 44, 84, 70, 44, 95, 84)
    pen.shape(Ink.GREEN, 5, 84, 39, 18, 73, 84)
    pen.outline = None
    pen.shape(Ink.WHITE, 39, 18, 51, 42, 44, 38, 38, 46, 33, 38, 27, 41)


def cinema(pen: Pen) -> None:
    pen.box(Ink.PAPER, 14, 34, 86, 90)
    pen.box(Ink.PAPER, 28, 22, 72, 56)
    pen.box(Ink.RED, 44, 7, 56, 54, 3)
    pen.box(Ink.GOLD, 7, 52, 93, 65, 3)
    pen.outline = None
    for x in (24, 43, 62):
        pen.box(Ink.COAL, x, 73, x + 14, 91)
    for x in range(15, 90, 10):
        pen.disc(Ink.CRIMSON, x, 58.5, 2.2)


def oscar(pen: Pen) -> None:
    pen.shape(Ink.GOLD, 36, 27, 64, 27, 62, 45, 56, 52, 54, 76, 46, 76, 44, 52, 38, 45)
    pen.disc(Ink.GOLD, 50, 14, 7.5, 9)
    pen.box(Ink.GOLD, 38, 76, 62, 81, 1)
    pen.box(Ink.COAL, 32, 84, 68, 94, 2)
    pen.line(Ink.BRASS, 2.5, 41, 36, 50, 44, 59, 36)
    pen.line(Ink.BRASS, 2.5, 50, 44, 50, 72)
    pen.outline = None
    for x, y, size in ((18, 30, 12), (82, 22, 10), (80, 58, 8)):
        pen.star(Ink.ORANGE, x, y, size, 4, 0.35)


def banknotes(pen: Pen) -> None:
    pen.shape(Ink.TEAL, 12, 32, 84, 15, 92, 54, 20, 71)
    pen.box(Ink.GREEN, 7, 38, 91, 84, 3)
    pen.outline = None
    pen.disc(Ink.PAPER, 49, 61, 19)
    pen.disc(Ink.PAPER, 18, 61, 4)
    pen.disc(Ink.PAPER, 80, 61, 4)
    pen.arc(Ink.BLACK, 3.6, 51, 55, 5.5, -90, 70)
    pen.line(Ink.BLACK, 3.6, 45.5, 55, 46, 66, 42, 71, 57, 71)
    pen.line(Ink.BLACK, 3.2, 41, 61, 52, 61)


def tomato(pen: Pen) -> None:
    pen.star(Ink.CRIMSON, 50, 53, 44, 9, 0.62)
    pen.disc(Ink.RED, 50, 55, 27, 24)
    pen.weight = 2
    pen.star(Ink.GREEN, 50, 35, 14, 5, 0.4)
    pen.arc(Ink.PAPER, 3.5, 50, 55, 18, 215, 270)


def angry_star(pen: Pen) -> None:
    pen.star(Ink.GOLD, 50, 54, 46, 5, 0.56)
    pen.line(Ink.BLACK, 4, 35, 41, 46, 47)
    pen.line(Ink.BLACK, 4, 65, 41, 54, 47)
    pen.arc(Ink.BLACK, 4, 50, 74, 11, -55, 55)
    pen.outline = None
    pen.disc(Ink.BLACK, 41, 53, 3.2)
    pen.disc(Ink.BLACK, 59, 53, 3.2)


def stage_door(pen: Pen) -> None:
    pen.box(Ink.CRIMSON, 10, 9, 56, 91, 2)
    pen.star(Ink.GOLD, 33, 33, 15)
    pen.shape(Ink.WHITE, 44, 58, 72, 58, 72, 46, 95, 66, 72, 86, 72, 74, 44, 74)


def again(pen: Pen) -> None:
    pen.arc(Ink.BLACK, 20, 50, 55, 31, 65, 355)
    pen.shape(Ink.ORANGE, 48, 5, 74, 24, 48, 43)
    pen.arc(Ink.ORANGE, 13.6, 50, 55, 31, 65, 360)


def empty_chair(pen: Pen) -> None:
    for ink, width in ((Ink.BLACK, 10), (Ink.BRASS, 4.5)):
        pen.line(ink, width, 22, 12, 22, 58, 70, 91)
        pen.line(ink, width, 70, 12, 70, 58, 22, 91)
    pen.box(Ink.NAVY, 20, 16, 72, 36)
    pen.box(Ink.NAVY, 15, 53, 77, 60, 2)
    _crossed_out(pen)


def heart(pen: Pen) -> None:
    for outline in (Ink.BLACK, None):
        pen.outline = outline
        pen.disc(Ink.RED, 31, 36, 22)
        pen.disc(Ink.RED, 69, 36, 22)
        pen.shape(Ink.RED, 14.5, 50.5, 50, 34, 85.5, 50.5, 50, 89)
    pen.arc(Ink.PAPER, 4.5, 31, 36, 13, -90, -10)


def flashbulb(pen: Pen) -> None:
    pen.star(Ink.WHITE, 68, 30, 27, 8, 0.5)
    pen.box(Ink.SLATE, 16, 40, 34, 52, 2)
    pen.box(Ink.COAL, 8, 48, 78, 90, 6)
    pen.disc(Ink.PAPER, 43, 69, 15)
    pen.disc(Ink.BLUE, 43, 69, 7)
    pen.disc(Ink.GOLD, 68, 30, 6)


def lost_location(pen: Pen) -> None:
    location(pen)
    pen.outline = Ink.BLACK
    _crossed_out(pen)


def newspaper(pen: Pen) -> None:
    pen.box(Ink.WHITE, 12, 12, 88, 88, 3)
    pen.outline = None
    pen.box(Ink.BLACK, 19, 19, 81, 33)
    pen.box(Ink.RED, 19, 40, 47, 81)
    pen.line(Ink.WHITE, 6, 33, 48, 33, 62)
    pen.disc(Ink.WHITE, 33, 73, 3.6)
    for y in (43, 55, 67, 79):
        pen.line(Ink.SLATE, 4, 55, y, 79, y)


def storm(pen: Pen) -> None:
    for x in (22, 36, 78):
        pen.line(Ink.BLUE, 5.5, x, 68, x - 7, 88)
    for outline in (Ink.BLACK, None):
        pen.outline = outline
        pen.disc(Ink.SLATE, 40, 30, 20)
        pen.disc(Ink.SLATE, 66, 34, 15)
        pen.box(Ink.SLATE, 8, 34, 92, 59, 12)
    pen.outline = Ink.BLACK
    pen.shape(Ink.GOLD, 54, 46, 67, 46, 60, 63, 69, 63, 48, 94, 53, 72, 44, 72)


def book(pen: Pen) -> None:
    pen.shape(Ink.ORANGE, 5, 26, 95, 26, 95, 84, 5, 84)
    pen.shape(Ink.PAPER, 50, 26, 32, 16, 13, 18, 13, 72, 32, 70, 50, 80)
    pen.shape(Ink.PAPER, 50, 26, 68, 16, 87, 18, 87, 72, 68, 70, 50, 80)
    for y in (34, 46, 58):
        pen.line(Ink.SLATE, 3.5, 22, y - 3, 41, y + 1)
        pen.line(Ink.SLATE, 3.5, 78, y - 3, 59, y + 1)


def megaphone(pen: Pen) -> None:
    pen.box(Ink.SILVER, 28, 56, 40, 86, 3)
    pen.shape(Ink.TEAL, 8, 40, 78, 12, 78, 84, 8, 58)
    pen.disc(Ink.PAPER, 80, 48, 12, 36)


def male_star(pen: Pen) -> None:
    pen.star(Ink.SKY, 50, 54, 48, 5, 0.6)
    pen.line(Ink.BLACK, 7, 36, 68, 37, 42, 50, 60, 63, 42, 64, 68)


def female_star(pen: Pen) -> None:
    pen.star(Ink.PINK, 50, 54, 48, 5, 0.6)
    pen.line(Ink.BLACK, 7, 43, 69, 43, 40, 61, 40)
    pen.line(Ink.BLACK, 7, 43, 54, 57, 54)


def reel(pen: Pen) -> None:
    pen.disc(Ink.SILVER, 50, 50, 43)
    pen.outline = None
    pen.disc(Ink.BLACK, 50, 50, 5)
    for spoke in range(5):
        pen.disc(Ink.BLACK, *around(50, 50, 25, spoke * 72), 11)


def crown(pen: Pen) -> None:
    pen.shape(Ink.GOLD, 16, 82, 7, 26, 32, 50, 50, 16, 68, 50, 93, 26, 84, 82)


def _crossed_out(pen: Pen) -> None:
    pen.disc(Ink.RED, 76, 72, 19)
    pen.line(Ink.WHITE, 6, 68, 64, 84, 80)
    pen.line(Ink.WHITE, 6, 84, 64, 68, 80)


PARTS: dict[Part, Drawing] = {
    Part.STORY: book,
    Part.DIRECTOR: megaphone,
    Part.MALE_STAR: male_star,
    Part.FEMALE_STAR: female_star,
}

# Each square's drawing and ground: pink is trouble, sand is luck.
SQUARES: dict[SquareKind, tuple[Drawing, Ink]] = {
    SquareKind.BOX_OFFICE: (ticket, Ink.GOLD),
    SquareKind.PRODUCTION_CARD: (clapperboard, Ink.PAPER),
    SquareKind.LOCATIONS: (location, Ink.GHOUL),
    SquareKind.COMPANY: (cinema, Ink.SKY),
    SquareKind.OSCAR: (oscar, Ink.SAND),
    SquareKind.BEARER: (banknotes, Ink.SAND),
    SquareKind.FLOP: (tomato, Ink.PINK),
    SquareKind.STAR_TROUBLE: (angry_star, Ink.PINK),
    SquareKind.STAR_WALKOUT: (stage_door, Ink.PINK),
    SquareKind.RETAKE: (again, Ink.PINK),
    SquareKind.DIRECTOR_LOSS: (empty_chair, Ink.PINK),
    SquareKind.CHARITY: (heart, Ink.SAND),
    SquareKind.PUBLICITY_BREAK: (flashbulb, Ink.SAND),
    SquareKind.LICENCE_LOST: (lost_location, Ink.PINK),
    SquareKind.BAD_PUBLICITY: (newspaper, Ink.PINK),
    SquareKind.BAD_WEATHER: (storm, Ink.PINK),
}
