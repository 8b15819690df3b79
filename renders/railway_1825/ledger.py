"""What the market's pictures share. Each is a page: strips of one width, one below another."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from engine.core import Seat
from engine.railway_1825 import View, shares
from renders.canvas import Canvas
from renders.lettering import Face, flowed, label
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.livery import inks, token

WIDTH = 900
MARGIN = 20
SMALL = 25  # the least that can be read when a page is shrunk to a phone's width

_NOTE, _LEADING = 27, 36
_FIRST_COLUMN = 190  # its width, under a heading
_LONGEST_TAG = 190


def page(name: str, strips: Iterable[Canvas], alt: str) -> Picture:
    images = [strip.image for strip in strips]
    sheet = Image.new("RGB", (images[0].width, sum(image.height for image in images)))
    top = 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    return Picture.of(f"1825-{name}", sheet, alt, inks())


def masthead(width: int, title: str, *facts: str) -> Canvas:
    """A page's title, with a fact or two on the right."""
    strip = Canvas.blank(width, 104, Ink.NAVY)
    strip.fill(Ink.GOLD, 0, 98, width, 104)
    taken = strip.text(
        title, MARGIN, 49, Face.SHOW, 50, Ink.PAPER, "left", width * 11 // 20, whole=True
    )
    room = width - taken - 3 * MARGIN
    lines = (
        Line(fact, width - MARGIN, 49 + (at - (len(facts) - 1) / 2) * 38, Ink.WHITE, room, "right")
        for at, fact in enumerate(facts)
    )
    put_lines(strip, 28, *lines)
    return strip


def heading(width: int, title: str, *columns: tuple[str, int]) -> Canvas:
    """The head of a section. Each column is a caption and its right edge."""
    strip = Canvas.blank(width, 46, Ink.COAL)
    edges = [columns[0][1] - _FIRST_COLUMN if columns else width - MARGIN]
    edges += (right for _, right in columns)
    captions = (
        Line(caption, right, 23, Ink.PAPER, right - left - 12, "right")
        for (caption, right), left in zip(columns, edges, strict=False)
    )
    put_lines(
        strip, SMALL, Line(title, MARGIN, 23, Ink.PAPER, edges[0] - MARGIN, "left"), *captions
    )
    return strip


def row(width: int, height: int, ground: str = Ink.PAPER) -> Canvas:
    """An empty strip, ruled off from the next."""
    strip = Canvas.blank(width, height, ground)
    strip.fill(Ink.SAND, 0, height - 2, width, height)
    return strip


def notes(width: int, told: Iterable[str], ground: str = Ink.PAPER) -> Canvas:
    """Sentences, each from a new line."""
    room = width - 2 * MARGIN
    paragraphs = [flowed(sentence, Face.PLAIN, _NOTE, room) for sentence in told]
    height = sum(len(lines) * _LEADING + 8 for lines in paragraphs)
    strip, y = Canvas.blank(width, height + 16 if height else 0, ground), 30
    for lines in paragraphs:
        for line in lines:
            strip.text(line, MARGIN, y, Face.PLAIN, _NOTE, Ink.BLACK, "left")
            y += _LEADING
        y += 8
    return strip


def tag(strip: Canvas, text: str, left: int, y: int, ground: str, size: int = 28) -> int:
    """Set a word on a dark ground, and return where the next thing may begin."""
    right = left + tag_width(text, size)
    strip.fill(ground, left, y - size * 4 // 7, right, y + size * 4 // 7, 6)
    strip.text(
        text,
        (left + right) / 2,
        y,
        Face.BILL,
        size,
        Ink.WHITE,
        room=right - left - size // 2,
        whole=True,
    )
    return right + size // 5


def tag_width(text: str, size: int) -> int:
    return max(min(label(text, Face.BILL, size).width + size // 2, _LONGEST_TAG), size)


def badge(strip: Canvas, view: View, seat: Seat, x: float, y: float, size: int) -> None:
    """A player's place in the order of play, which tells apart names that begin alike."""
    place = view.position.seating.index(seat) + 1
    strip.put(dot(Ink.SLATE, size), x, y)
    strip.text(str(place), x, y, Face.PLAIN, size * 7 // 10, Ink.WHITE)


def emblem(view: View, company: str, size: int) -> Image.Image:
    """A company's token with a dark rim, without which the palest are lost on paper."""
    rimmed = dot(Ink.COAL, size).copy()
    rimmed.alpha_composite(token(company, view.setup.charters[company].colour, size - 4), (2, 2))
    return rimmed


@lru_cache(maxsize=4)
def star(size: int) -> Image.Image:
    pen = Pen(size)
    pen.star(Ink.GOLD, 50, 54, 50, dip=0.45)
    return pen.done()


def by_price(view: View) -> list[str]:
    """The companies that are trading, dearest first."""
    companies = view.position.companies
    trading = (name for name in companies if not companies[name].closed)
    return sorted(trading, key=lambda name: -companies[name].price)


def cost_of_starting(view: View, name: str) -> int:
    """The price of a director's certificate, at the lowest par allowed."""
    return view.setup.pars(name)[0] * 2 * view.setup.charters[name].share // 10


def short_of_floating(view: View, name: str) -> int:
    """The percentage of a started company that must still be bought before it floats."""
    company, charter = view.position.companies[name], view.setup.charters[name]
    if charter.train is None:
        return company.unsold - (100 - shares.FLOAT_PERCENT)
    owed = view.setup.trains[charter.train].price - company.cash
    return math.ceil(owed / shares.cost(company, "unsold", charter.share)) * charter.share
