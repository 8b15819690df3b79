"""The bill under the screen: each producer's cash, next film, films and worth."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engine.core import Seat
from engine.core.phrases import Language, Number
from engine.movie_maker.holdings import usable
from engine.movie_maker.race import NextFilm, next_film
from engine.movie_maker.state import Over, Producer, View
from engine.movie_maker.worth import leaders
from renders.canvas import Align, Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.props import camera, figure, why_out
from renders.overprint import Overprint
from renders.palette import Ink, in_palette

HEADING = 38
# Columns, from the roster's left edge.
_NAME, _CASH, _PARTS, _LOCATIONS, _PRIZE, _FILMS, _WORTH = 76, 352, 388, 598, 699, 792, 948
_PART_PITCH = 47
_GAP = 6  # between rows
_FIGURE = 116  # the width kept for a producer's worth
_CELL = 48  # the height of the films, and of each part of the next one
_PART_INKS = (Ink.ORANGE, Ink.TEAL, Ink.SKY, Ink.PINK)


def promised_worth(
    say: Language, film: NextFilm, written: Callable[[Language, int], str] = figure
) -> str:
    """What a next film is worth, with a plus while a card that it lacks could add to that."""
    return written(say, film.least_worth) + ("+" if film.parts_lacking else "")


def _tight_figure(say: Language, amount: int) -> str:
    """A figure for the roster, where a language's usual word for millions may be too wide."""
    if amount < 1_000_000:
        return figure(say, amount)
    millions = Number(amount // 10_000 / 100, 2)
    return say("£{millions}m", context="in the board's narrowest columns", millions=millions)


def row_height(producers: int) -> int:
    return min(96, 384 // producers)


def draw_headings(say: Language, canvas: Canvas, left: int, top: int) -> None:
    y = top + HEADING / 2
    headings: tuple[tuple[str, int, Align, int], ...] = (
        (say("PRODUCER"), _NAME, "left", 160),
        (say("CASH"), _CASH, "right", 104),
        (say("TOWARDS THE NEXT FILM"), (_PARTS + _PRIZE + 34) // 2, "centre", 360),
        (say("FILMS"), _FILMS, "centre", 88),
        # Translators: a narrow column's heading, for all that a producer owns.
        (say("WORTH"), _WORTH, "right", 104),
    )
    for heading, x, align, room in headings:
        canvas.text(heading, left + x, y, Face.BILL, 34, Ink.SAND, align, room, whole=True)


def draw_rows(
    say: Language,
    board: Overprint,
    view: View,
    names: Sequence[str],
    worths: Mapping[Seat, int],
    left: int,
    top: int,
    right: int,
) -> None:
    """`worths` has each producer who is still playing."""
    position = view.position
    ahead = leaders(view.edition, position.playing)
    # Once the game is over, the richest may not be its winner.
    if len(ahead) == len(position.producers) or isinstance(position.question, Over):
        ahead = []
    height = row_height(len(position.producers))
    tall = height - _GAP
    for producer in position.producers:
        row_top = top + HEADING + producer.seat * height
        y = row_top + tall / 2
        on_turn = producer.seat == position.turn and not isinstance(position.question, Over)
        ground = Ink.COAL if on_turn else Ink.BLACK
        board.put(_plate(producer.seat, right - left, tall, ground), (left + right) / 2, y)
        row, ink = board.over(ground), Ink.SLATE if producer.out else Ink.WHITE
        row.text(names[producer.seat], left + _NAME, y, Face.PLAIN, 36, ink, "left", 176)
        if out := why_out(producer):
            row.text(say(out).upper(), left + _LOCATIONS, y, Face.BILL, 44, Ink.SILVER)
        else:
            _holdings(say, board, view, producer, left, y, ground)
            _worth(say, board, worths[producer.seat], left, y, ground, leads=producer in ahead)


def _holdings(
    say: Language,
    board: Overprint,
    view: View,
    producer: Producer,
    left: int,
    y: float,
    ground: str,
) -> None:
    cash = _tight_figure(say, producer.cash)
    board.over(ground).text(cash, left + _CASH, y, Face.BILL, 46, Ink.GHOUL, "right", 96, True)
    if not isinstance(view.position.question, Over):
        film = next_film(view.edition, goods := usable(view.position, producer.seat))
        _next_film(say, board, film, goods.locations, left, y, ground)
    if films := len(producer.showing):
        prized = any(film.oscar for film in producer.showing)
        board.put(_films(films, icons.oscar if prized else icons.reel, ground), left + _FILMS, y)


def _next_film(
    say: Language,
    board: Overprint,
    film: NextFilm,
    locations: int,
    left: int,
    y: float,
    ground: str,
) -> None:
    """A row of slots that fills up as the film nears, and its worth, which is lit at the last."""
    for number, ((part, drawing), ink) in enumerate(
        zip(icons.PARTS.items(), _PART_INKS, strict=True)
    ):
        slot = _part_slot(drawing, None if part in film.parts_lacking else ink, ground)
        board.put(slot, left + _PARTS + number * _PART_PITCH, y)
    board.put(_locations_slot(locations, film.locations_lacking, ground), left + _LOCATIONS, y)
    ink = Ink.WHITE if film.story else Ink.SILVER
    if film.lacking <= 1:
        board.put(_glow(ground), left + _PRIZE, y)
        ground, ink = Ink.GOLD, Ink.BLACK
    worth = promised_worth(say, film, _tight_figure)
    board.over(ground).text(worth, left + _PRIZE, y, Face.BILL, 44, ink, room=98, whole=True)


def _worth(
    say: Language, board: Overprint, total: int, left: int, y: float, ground: str, *, leads: bool
) -> None:
    ink = Ink.GOLD if leads else Ink.WHITE
    worth = _tight_figure(say, total)
    board.over(ground).text(worth, left + _WORTH, y, Face.BILL, 50, ink, "right", _FIGURE, True)
    if leads:
        board.put(icons.icon(icons.crown, 46), left + 12, y - 18)


@lru_cache(maxsize=40)
def _plate(seat: int, wide: int, tall: int, ground: str) -> Image.Image:
    """An empty row. One that is lighter than black has a bright edge too."""
    canvas = Canvas.blank(wide, tall, Ink.WINE)
    canvas.fill(Ink.BLACK if ground == Ink.BLACK else Ink.PAPER, 0, 0, wide, tall, 12)
    canvas.fill(ground, 3, 3, wide - 3, tall - 3, 9)
    canvas.put(camera(seat, min(64, tall - 6)), 41, tall / 2)
    return in_palette(canvas.image)


def _slot(wide: int, ink: str | None, ground: str) -> Canvas:
    """A filled box, or with no ink a hollow one."""
    canvas = Canvas.blank(wide, _CELL, ground)
    canvas.fill(ink or Ink.SLATE, 0, 0, wide, _CELL, 9)
    if ink is None:
        canvas.fill(ground, 3, 3, wide - 3, _CELL - 3, 6)
    return canvas


@lru_cache(maxsize=16)
def _part_slot(drawing: icons.Drawing, ink: str | None, ground: str) -> Image.Image:
    """A hollow slot has only a faint drawing of the part that it lacks."""
    canvas = _slot(_PART_PITCH - 3, ink, ground)
    bare = canvas.image.copy()
    canvas.put(icons.icon(drawing, 42 if ink else 34), bare.width / 2, _CELL / 2)
    return in_palette(canvas.image if ink else Image.blend(bare, canvas.image, 0.3))


@lru_cache(maxsize=128)
def _locations_slot(held: int, lacking: int, ground: str) -> Image.Image:
    """The locations held, out of those needed while any are lacking."""
    canvas = _slot(88, None if lacking else Ink.GHOUL, ground)
    canvas.put(icons.icon(icons.location, 34), 20, _CELL / 2)
    text = f"{held}/{held + lacking}" if lacking else str(held)
    ink = Ink.WHITE if lacking else Ink.BLACK
    canvas.text(text, 61, _CELL / 2, Face.BILL, 44, ink, room=46, whole=True)
    return in_palette(canvas.image)


@lru_cache(maxsize=2)
def _glow(ground: str) -> Image.Image:
    return in_palette(_slot(106, Ink.GOLD, ground).image)


@lru_cache(maxsize=32)
def _films(films: int, drawing: icons.Drawing, ground: str) -> Image.Image:
    """The icon, and then the count."""
    canvas = Canvas.blank(72, _CELL, ground)
    canvas.put(icons.icon(drawing, 42), 23, _CELL / 2)
    canvas.text(str(films), 46, _CELL / 2, Face.BILL, 46, Ink.WHITE, "left", 26, whole=True)
    return in_palette(canvas.image)
