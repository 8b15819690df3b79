"""The board: the track round a picture palace."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from PIL import Image

from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Language, Phrase, Text, joined, phrase, plural, sentences
from engine.movie_maker.edition import Edition, Square
from engine.movie_maker.events import Event, Rolled
from engine.movie_maker.holdings import usable
from engine.movie_maker.names import card_name, square_name
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Over, Producer, View
from engine.movie_maker.worth import worth
from renders.canvas import Canvas
from renders.lettering import Face, wrapped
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


def draw_board(
    say: Language, view: View, names: Sequence[str], events: Sequence[Event] = ()
) -> Picture:
    """The position, with each roll among `events` marked, and the last shown on the screen."""
    position, printed = view.position, credits_for(say, names)
    board = Overprint(_palace(say, view.edition.board, len(names)))
    roster_top = _roster_top(len(names))
    sign_middle = (_SIGN_TOP + _SIGN_LOW) / 2
    for left, stock in ((_LEFT, position.locations_left), (_RIGHT - _TICKET, position.cards_left)):
        board.over(Ink.GOLD).text(str(stock), left + 50, sign_middle, Face.BILL, 84, Ink.CRIMSON)
    shown = screen.content(view, events, printed)
    screen.draw_scene(
        say, board.over(Ink.PAPER), view, shown, printed[shown.seat], *_screen(roster_top)
    )
    worths = {one.seat: worth(view.edition, one).total for one in position.playing}
    roster.draw_rows(say, board, view, printed, worths, _LEFT, roster_top, _RIGHT)
    rolls = [event for event in events if isinstance(event, Rolled)]
    track.draw_pieces(say, board, view, rolls)
    told = shown if printed == list(names) else screen.content(view, events, names)
    return Picture.of("board", board.scanlines, _alt(say, view, names, worths, told, rolls))


def prepare_boards(say: Language, edition: Edition, table_sizes: Iterable[int]) -> None:
    for producers in table_sizes:
        _palace(say, edition.board, producers)


def _roster_top(producers: int) -> int:
    return _RIGHT + 8 - roster.HEADING - roster.row_height(producers) * producers


def _screen(roster_top: int) -> tuple[int, int, int, int]:
    return _LEFT, _SIGN_LOW + 10, _RIGHT, roster_top - 8


@lru_cache(maxsize=30)
def _palace(say: Language, board: tuple[Square, ...], producers: int) -> Scanlines:
    """Everything that stays still for a whole game."""
    canvas = Canvas(_frontage(say, board).copy())
    screen.draw_proscenium(canvas, *_screen(_roster_top(producers)))
    roster.draw_headings(say, canvas, _LEFT, _roster_top(producers))
    return Scanlines.of(in_palette(canvas.image))


@lru_cache(maxsize=2)
def _frontage(say: Language, board: tuple[Square, ...]) -> Image.Image:
    """What is the same however many play."""
    canvas = Canvas.blank(SIZE, SIZE, Ink.BLACK)
    track.draw_strip(say, canvas, board)
    near, far = INSIDE, SIZE - INSIDE
    canvas.fill(Ink.WINE, near, near, far, far, 14)
    middle = (_SIGN_TOP + _SIGN_LOW) / 2
    marquee(canvas, _LEFT + _TICKET + 10, _SIGN_TOP, _RIGHT - _TICKET - 10, _SIGN_LOW)
    in_lights(canvas, "Movie Maker", SIZE / 2, middle, 56, 410)
    # Translators: on two short lines, beside how many there are.
    stocks = say("LOCATIONS LEFT"), say("CARDS LEFT")
    for left, words in zip((_LEFT, _RIGHT - _TICKET), stocks, strict=True):
        canvas.fill(Ink.GOLD, left, _SIGN_TOP, left + _TICKET, _SIGN_LOW, 14)
        lines = wrapped(words, Face.BILL, 40, room=0)
        for number, line in enumerate(lines):
            y = middle + 40 * number - 20 * (len(lines) - 1)
            canvas.text(line, left + 96, y, Face.BILL, 40, Ink.BLACK, "left", _TICKET - 104, True)
    return canvas.image


def _alt(
    say: Language,
    view: View,
    names: Sequence[str],
    worths: Mapping[Seat, int],
    shown: screen.ScreenContent,
    rolls: Sequence[Rolled],
) -> str:
    position, player = view.position, names[shown.seat]
    card = card_name(view.edition.cards[shown.exhibit]) if isinstance(shown.exhibit, str) else None
    scene = joined(", ", [shown.title, card])
    if shown.dice:
        opening: Text = phrase(
            "{player} rolled {total}: {square}", player=player, total=sum(shown.dice), square=scene
        )
    else:
        opening = phrase("{label}: {value}", label=player, value=scene)
    facts = [
        phrase("Movie Maker board"),
        opening,
        *shown.lines,
        plural("{count} card left", "{count} cards left", position.cards_left),
        plural("{count} location left", "{count} locations left", position.locations_left),
        *(_row(say, view, one, names[one.seat], worths[one.seat]) for one in position.playing),
        *(_landings(view, names, rolls) if len(rolls) > 1 else ()),
    ]
    return " ".join(fact if fact[-1] in "?!." else f"{fact}." for fact in map(say, facts))


def _row(say: Language, view: View, producer: Producer, name: str, total: int) -> Text:
    holdings = phrase(
        "{player}: on {square}, {cash} cash, {films}, worth {worth}",
        player=name,
        square=square_name(view.edition.board[producer.square]),
        cash=brief(producer.cash),
        films=plural("{count} film", "{count} films", len(producer.showing)),
        worth=brief(total),
    )
    return joined(", ", [holdings, _race(say, view, producer.seat)])


def _landings(view: View, names: Sequence[str], rolls: Sequence[Rolled]) -> Iterator[Text]:
    board = view.edition.board
    for seat, run in groupby(enumerate(rolls, start=1), lambda numbered: numbered[1].seat):
        squares = (
            sentences(f"({number})", square_name(board[roll.square])) for number, roll in run
        )
        yield phrase(
            "{player} landed on {squares}", player=names[seat], squares=joined(", ", squares)
        )


def _race(say: Language, view: View, seat: Seat) -> Phrase | None:
    if isinstance(view.position.question, Over):
        return None
    film = next_film(view.edition, usable(view.position, seat))
    prize = roster.promised_worth(say, film)
    if film.lacking:
        # Translators: last in a list of facts about a producer. It counts cards and locations.
        return phrase("{lacking} short of a {worth} film", lacking=film.lacking, worth=prize)
    # Translators: last in a list of facts about a producer, who has all that the film takes.
    return phrase("ready for a {worth} film", worth=prize)
