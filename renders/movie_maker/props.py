"""The pieces that several pictures share: names, money, cameras and dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from engine.core.money import brief
from engine.core.phrases import Language, Phrase, phrase
from engine.movie_maker.edition import Edition
from engine.movie_maker.names import card_name
from engine.movie_maker.state import Film, Producer
from renders.canvas import Canvas
from renders.lettering import Face, printable, printable_names
from renders.palette import SEAT_INKS, Ink
from renders.pen import Pen

Written: TypeAlias = Callable[[int | None], str | None]
"""What a player wrote, by its number."""

_OUT = {
    "bankrupt": phrase("bankrupt", context="in place of a player's score"),
    "resigned": phrase("resigned", context="in place of a player's score"),
}
_PIPS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}


def credits_for(say: Language, names: Sequence[str]) -> list[str]:
    return printable_names(say, names, lambda number: phrase("Producer {number}", number=number))


def why_out(producer: Producer) -> Phrase | None:
    return _OUT[producer.out] if producer.out else None


def nothing_written(number: int | None) -> None:
    return None


def title_of(say: Language, edition: Edition, film: Film, written: Written) -> str:
    """A film's own title if it has one that can be printed, and otherwise its story's."""
    return printable(written(film.title) or "", say(card_name(edition.cards[film.story])))


@lru_cache(maxsize=1024)
def figure(say: Language, amount: int) -> str:
    """Money for a narrow column, rounded down.

    >>> from engine.core.phrases import ENGLISH
    >>> [figure(ENGLISH, amount) for amount in (750_000, 6_500_000, 12_349_000)]
    ['£750k', '£6.5m', '£12.34m']
    """
    step = 10_000 if amount >= 1_000_000 else 1_000 if amount >= 1_000 else 1
    return say(brief(amount - amount % step))


@lru_cache(maxsize=64)
def camera(seat: int, size: int) -> Image.Image:
    """A producer's piece. The double edge makes it stand out on any ground."""
    ink, numeral = SEAT_INKS[seat]
    pen = Pen(size)
    for pen.outline, pen.weight in ((Ink.WHITE, 7.5), (Ink.BLACK, 4)):
        pen.shape(ink, 68, 58, 92, 46, 92, 84, 68, 72)
        pen.disc(ink, 24, 24, 14)
        pen.disc(ink, 55, 24, 14)
        pen.box(ink, 9, 38, 70, 91, 8)
    pen.outline = None
    pen.disc(Ink.BLACK, 24, 23, 4.5)
    pen.disc(Ink.BLACK, 55, 23, 4.5)
    canvas = Canvas(pen.done())
    canvas.text(str(seat + 1), size * 0.395, size * 0.645, Face.PLAIN, round(size * 0.55), numeral)
    return canvas.image


@lru_cache(maxsize=12)
def die(pips: int, size: int) -> Image.Image:
    pen = Pen(size, outline=Ink.BLACK, weight=5)
    pen.box(Ink.WHITE, 6, 6, 94, 94, 15)
    pen.outline = None
    for pip in _PIPS[pips]:
        pen.disc(Ink.BLACK, 27 + pip % 3 * 23, 27 + pip // 3 * 23, 9)
    return pen.done()
