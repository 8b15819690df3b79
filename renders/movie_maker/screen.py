"""The cinema screen in the middle of the board, which shows what is going on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from engine.core import Seat
from engine.core.phrases import Language, Phrase, Text, phrase
from engine.movie_maker import Edition
from engine.movie_maker import events as ev
from engine.movie_maker.names import square_name
from engine.movie_maker.state import Over, ToBuy, ToRoll, UnderAuction, View
from renders.canvas import Canvas, corner_of
from renders.lettering import Face, label
from renders.movie_maker import captions, icons
from renders.movie_maker.cards import card_front
from renders.movie_maker.props import camera, die
from renders.overprint import flattened, shape_of
from renders.palette import Ink
from renders.pen import Pen
from renders.props import dot

CURTAIN = 44
_EXHIBIT = 300  # the width kept for the card or drawing
_ROLL_OR_ANSWER = ev.Rolled | ev.Bought | ev.Declined | ev.Paid | ev.SitsOut | ev.Lost | ev.WonOscar


@dataclass(frozen=True, slots=True)
class ScreenContent:
    seat: Seat
    dice: tuple[int, ...]
    title: Text
    lines: Sequence[Phrase]
    exhibit: str | icons.Drawing  # a card's id, or a drawing


def content(view: View, events: Sequence[ev.Event], names: Sequence[str]) -> ScreenContent:
    """The last roll among these events and how it came out, or else how things stand."""
    position, board = view.position, view.edition.board
    rolls = [place for place, event in enumerate(events) if isinstance(event, ev.Rolled)]
    events = events[rolls[-1] :] if rolls else events
    # A message may begin with the answer to a roll that an earlier one told of.
    if events and isinstance(first := events[0], _ROLL_OR_ANSWER):
        square = board[position.producers[first.seat].square]
        return ScreenContent(
            first.seat,
            first.dice if isinstance(first, ev.Rolled) else (),
            square_name(square),
            captions.happenings(view, first.seat, events, names),
            captions.card_at_stake(events) or icons.SQUARES[square.kind][0],
        )
    square = board[position.producers[position.turn].square]
    exhibit: str | icons.Drawing = icons.SQUARES[square.kind][0]
    match position.question:
        case Over():
            wrap = phrase("That’s a wrap!")
            return ScreenContent(position.turn, (), phrase("The End"), [wrap], icons.oscar)
        case ToRoll():
            title = phrase("Curtain Up!") if position.turn_number == 1 else phrase("Action!")
            return ScreenContent(
                position.turn, (), title, [phrase("Roll the dice")], icons.clapperboard
            )
        case ToBuy(goods) if goods.cards:
            exhibit = goods.cards[0]
        case UnderAuction():
            exhibit = position.drawn_lots[-1].lot.cards[0]
        case _:
            pass
    lines = [asked] if (asked := captions.open_question(view)) else []
    return ScreenContent(position.turn, (), square_name(square), lines, exhibit)


def draw_proscenium(canvas: Canvas, left: int, top: int, right: int, low: int) -> None:
    """The blank screen between its curtains."""
    wide, tall = right - left, low - top
    pen = Pen(wide, tall, units=wide, ground=Ink.PAPER)
    pen.rays(Ink.WHITE, wide - CURTAIN - _EXHIBIT / 2, tall / 2, 20, wide)
    for fold in range(4, -1, -1):
        ink = Ink.RED if fold % 2 else Ink.CRIMSON
        # Each fold is gathered at a tie two thirds of the way down.
        spread = [(1.3 - 0.85 * (y / 20) ** 2, y / 30) for y in range(21)] + [(0.8, 1)]
        for edge, way in ((0, 1), (wide, -1)):
            reach = way * CURTAIN * (fold + 1) / 5
            points = (axis for out, y in spread for axis in (edge + reach * out, y * tall))
            pen.shape(ink, edge, 0, *points, edge, tall)
    for edge in (0, wide):
        pen.line(Ink.GOLD, 9, edge - 20, tall * 2 / 3, edge + 20, tall * 2 / 3)
    for swag in range(13):
        pen.disc(Ink.GOLD, swag * wide / 12, 0, wide / 24 + 3, 20)
        pen.disc(Ink.CRIMSON, swag * wide / 12, 0, wide / 24, 16)
    canvas.put(Canvas(pen.done()).cut_out(14), (left + right) / 2, (top + low) / 2)


@lru_cache(maxsize=96)
def _card_on_screen(
    say: Language, edition: Edition, card_id: str
) -> tuple[Image.Image, Image.Image]:
    """A card and its mask. Kept in the palette, at a third of the memory."""
    card = card_front(say, edition, card_id)
    return flattened(card, Ink.PAPER), shape_of(card)


def draw_scene(
    say: Language,
    canvas: Canvas,
    view: View,
    shown: ScreenContent,
    name: str,
    left: int,
    top: int,
    right: int,
    low: int,
) -> None:
    middle = (top + low) / 2 + 8
    exhibit_x = right - CURTAIN - _EXHIBIT / 2
    if isinstance(shown.exhibit, str):
        card, shape = _card_on_screen(say, view.edition, shown.exhibit)
        canvas.image.paste(card, corner_of(card, exhibit_x, middle), shape)
    else:
        canvas.put(dot(Ink.SAND, 280), exhibit_x, middle)
        canvas.put(icons.icon(shown.exhibit, 216), exhibit_x, middle)

    room = right - left - 2 * CURTAIN - _EXHIBIT - 36
    x = left + CURTAIN + 16 + room / 2
    y = middle - 146
    dice_width = 80 * len(shown.dice) + (14 if shown.dice else 0)
    name_room = room - 96 - dice_width
    name_width = label(name, Face.PLAIN, 52, name_room).width
    start = x - (96 + name_width + dice_width) / 2
    canvas.put(camera(shown.seat, 88), start + 42, y - 4)
    canvas.text(name, start + 96, y, Face.PLAIN, 52, Ink.BLACK, "left", name_room)
    for number, pips in enumerate(shown.dice):
        canvas.put(die(pips, 76), start + 96 + name_width + 54 + number * 80, y)

    canvas.lines(say(shown.title), x, middle - 14, Face.SHOW, 68, Ink.CRIMSON, room, whole=True)
    lines = shown.lines[-3:]
    size = 58 if len(lines) < 3 else 42
    for number, line in enumerate(lines):
        offset = (number - (len(lines) - 1) / 2) * size
        y = middle + 128 + offset
        canvas.text(say(line), x, y, Face.BILL, size, Ink.BLACK, room=room, whole=True)
