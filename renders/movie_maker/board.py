"""The board: the track round a picture palace."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from PIL import Image

from engine.core import Seat
from engine.core.words import brief, count
from engine.movie_maker.edition import Edition, Square
from engine.movie_maker.events import Event, Rolled
from engine.movie_maker.holdings import usable
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Over, View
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
_TICKET = 244  # the width of each count of what is left, on either side of the sign


def draw_board(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> Picture:
    """The position, with each roll among `events` marked, and the last shown on the screen."""
    position, printed = view.position, credits_for(names)
    board = Overprint(_palace(view.edition.board, len(names)))
    roster_top = _roster_top(len(names))
    sign_middle = (_SIGN_TOP + _SIGN_LOW) / 2
    for left, stock in ((_LEFT, position.locations_left), (_RIGHT - _TICKET, position.cards_left)):
        board.over(Ink.GOLD).text(str(stock), left + 50, sign_middle, Face.BILL, 84, Ink.CRIMSON)
    shown = screen.content(view, events, printed)
    screen.draw_scene(board.over(Ink.PAPER), view, shown, printed[shown.seat], *_screen(roster_top))
    worths = {one.seat: worth(view.edition, one).total for one in position.playing}
    roster.draw_rows(board, view, printed, worths, _LEFT, roster_top, _RIGHT)
    rolls = [event for event in events if isinstance(event, Rolled)]
    track.draw_pieces(board, view, rolls)
    told = shown if printed == list(names) else screen.content(view, events, names)
    return Picture.of("board", board.scanlines, _alt(view, names, worths, told, rolls))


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
    middle = (_SIGN_TOP + _SIGN_LOW) / 2
    marquee(canvas, _LEFT + _TICKET + 10, _SIGN_TOP, _RIGHT - _TICKET - 10, _SIGN_LOW)
    in_lights(canvas, "Movie Maker", SIZE / 2, middle, 56, 410)
    for left, words in ((_LEFT, "LOCATIONS LEFT"), (_RIGHT - _TICKET, "CARDS LEFT")):
        canvas.fill(Ink.GOLD, left, _SIGN_TOP, left + _TICKET, _SIGN_LOW, 14)
        for line, y in zip(words.split(), (middle - 20, middle + 20), strict=True):
            canvas.text(line, left + 96, y, Face.BILL, 40, Ink.BLACK, "left", _TICKET - 104)
    return canvas.image


def _alt(
    view: View,
    names: Sequence[str],
    worths: Mapping[Seat, int],
    shown: screen.ScreenContent,
    rolls: Sequence[Rolled],
) -> str:
    edition, position = view.edition, view.position
    rolled = f" rolled {sum(shown.dice)}" if shown.dice else ""
    card = f", {edition.cards[shown.exhibit].name}" if isinstance(shown.exhibit, str) else ""
    sentences = [
        f"Movie Maker board. {names[shown.seat]}{rolled}: {shown.title}{card}",
        *shown.lines,
        f"{count(position.cards_left, 'card')} left",
        f"{count(position.locations_left, 'location')} left",
    ]
    sentences += (
        f"{names[one.seat]}: on {edition.board[one.square].name}, {brief(one.cash)} cash, "
        f"{count(len(one.showing), 'film')}, worth {brief(worths[one.seat])}{_race(view, one.seat)}"
        for one in position.playing
    )
    if len(rolls) > 1:
        sentences += _landings(view, names, rolls)
    return " ".join(text if text[-1] in "?!" else f"{text}." for text in sentences)


def _landings(view: View, names: Sequence[str], rolls: Sequence[Rolled]) -> Iterator[str]:
    for seat, run in groupby(enumerate(rolls, start=1), lambda numbered: numbered[1].seat):
        squares = (f"({number}) {view.edition.board[roll.square].name}" for number, roll in run)
        yield f"{names[seat]} landed on {', '.join(squares)}"


def _race(view: View, seat: Seat) -> str:
    if isinstance(view.position.question, Over):
        return ""
    film = next_film(view.edition, usable(view.position, seat))
    distance = f"{film.lacking} short of" if film.lacking else "ready for"
    return f", {distance} a {roster.promised_worth(film)} film"
