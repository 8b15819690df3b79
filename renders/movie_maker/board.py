"""The board: the track round a picture palace."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engine.core import Seat
from engine.core.words import brief, count
from engine.movie_maker.edition import Edition, Square
from engine.movie_maker.events import Event, Rolled
from engine.movie_maker.state import View
from engine.movie_maker.worth import worth
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import roster, screen, track
from renders.movie_maker.layout import INSIDE, SIZE
from renders.movie_maker.props import credits_for
from renders.overprint import Overprint
from renders.palette import Ink, in_palette
from renders.picture import Picture
from renders.png import Scanlines
from renders.props import in_lights, marquee

_LEFT, _RIGHT = INSIDE + 16, SIZE - INSIDE - 16
_SIGN_TOP, _SIGN_LOW = INSIDE + 14, INSIDE + 106
_TICKET = 214  # the width of the count of cards, beside the sign


def draw_board(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> Picture:
    """The position, with the roll among `events` traced and shown on the screen."""
    position, printed = view.position, credits_for(names)
    board = Overprint(_palace(view.edition.board, len(names)))
    roster_top = _roster_top(len(names))
    sign_middle = (_SIGN_TOP + _SIGN_LOW) / 2
    cards_left = str(position.cards_left)
    board.over(Ink.GOLD).text(cards_left, _RIGHT - 156, sign_middle, Face.BILL, 80, Ink.CRIMSON)
    shown = screen.content(view, events, printed)
    screen.draw_scene(board.over(Ink.PAPER), view, shown, printed[shown.seat], *_screen(roster_top))
    worths = {one.seat: worth(view.edition, one).total for one in position.playing}
    roster.draw_rows(board, view, printed, worths, _LEFT, roster_top, _RIGHT)
    roll = next((event for event in events if isinstance(event, Rolled)), None)
    track.draw_pieces(board, view, roll)
    told = shown if printed == list(names) else screen.content(view, events, names)
    return Picture.of("board", board.scanlines, _alt(view, names, worths, told))


def prepare_boards(edition: Edition, table_sizes: Iterable[int]) -> None:
    for producers in table_sizes:
        _palace(edition.board, producers)


def _roster_top(producers: int) -> int:
    return _RIGHT + 8 - roster.HEADING - roster.row_height(producers) * producers


def _screen(roster_top: int) -> tuple[int, int, int, int]:
    return _LEFT, _SIGN_LOW + 10, _RIGHT, roster_top - 8


@lru_cache(maxsize=20)
def _palace(board: tuple[Square, ...], producers: int) -> Scanlines:
    """Everything that stays still for a whole game."""
    canvas = Canvas(_frontage(board).copy())
    screen.draw_proscenium(canvas, *_screen(_roster_top(producers)))
    roster.draw_headings(canvas, _LEFT, _roster_top(producers))
    return Scanlines.of(in_palette(canvas.image))


@lru_cache(maxsize=2)
def _frontage(board: tuple[Square, ...]) -> Image.Image:
    """What is the same however many play."""
    canvas = Canvas.blank(SIZE, SIZE, Ink.BLACK)
    track.draw_strip(canvas, board)
    near, far = INSIDE, SIZE - INSIDE
    canvas.fill(Ink.WINE, near, near, far, far, 14)
    sign_right, middle = _RIGHT - _TICKET - 10, (_SIGN_TOP + _SIGN_LOW) / 2
    marquee(canvas, _LEFT, _SIGN_TOP, sign_right, _SIGN_LOW)
    in_lights(canvas, "Movie Maker", (_LEFT + sign_right) / 2, middle, 60, 600)
    canvas.fill(Ink.GOLD, _RIGHT - _TICKET, _SIGN_TOP, _RIGHT, _SIGN_LOW, 14)
    canvas.lines("CARDS LEFT", _RIGHT - 62, middle, Face.BILL, 36, Ink.BLACK, 90)
    return canvas.image


def _alt(
    view: View, names: Sequence[str], worths: Mapping[Seat, int], shown: screen.ScreenContent
) -> str:
    edition, position = view.edition, view.position
    rolled = f" rolled {sum(shown.dice)}" if shown.dice else ""
    card = f", {edition.cards[shown.exhibit].name}" if isinstance(shown.exhibit, str) else ""
    sentences = [
        f"Movie Maker board. {names[shown.seat]}{rolled}: {shown.title}{card}",
        *shown.lines,
        f"{count(position.cards_left, 'card')} left",
    ]
    sentences += (
        f"{names[one.seat]}: on {edition.board[one.square].name}, {brief(one.cash)} cash, "
        f"{count(len(one.showing), 'film')}, worth {brief(worths[one.seat])}"
        for one in position.playing
    )
    return " ".join(text if text[-1] in "?!" else f"{text}." for text in sentences)
