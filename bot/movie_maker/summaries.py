"""Text about a producer: their films, what they still need, and the standings."""

from bot.messages.text import plain
from bot.movie_maker.context import SEAT_EMOJI, TableView
from engine.core import Seat
from engine.core.words import brief, count, listed
from engine.movie_maker import Edition, View, holdings
from engine.movie_maker.casts import best_cast
from engine.movie_maker.last_turn import may_be_last_turn
from engine.movie_maker.race import NextFilm, next_film
from engine.movie_maker.state import Film, Producer, WorkingTitle
from engine.movie_maker.turns import next_seat
from engine.movie_maker.worth import film_value, pay_per_lap, worth

NEARLY = 2  # things lacking, at which a film is news
LAST_CARDS = 8  # left in the deck, at which the end is news


def film_title(table: TableView, film: Film | WorkingTitle) -> str:
    """A film's title for a message. Its producer may have written it, so it is escaped."""
    return plain(film_label(table, film))


def film_label(table: TableView, film: Film | WorkingTitle) -> str:
    """A film's title for a button, a menu or a suggestion, where markdown does nothing."""
    return table.words.written(film.title) or table.view.edition.cards[film.story].name


def value_and_income(edition: Edition, owner: Producer, film: Film) -> str:
    value, lap = film_value(edition, film), pay_per_lap(edition, owner, film)
    return f"worth {brief(value)}, pays {brief(lap)} a lap"


def ready_film(view: View, seat: Seat) -> Film | None:
    return best_cast(view.edition, holdings.usable(view.position, seat))


def needs_text(view: View, seat: Seat) -> str:
    """What the seat's next film still lacks and, once that is little, what it would be worth."""
    film = next_film(view.edition, holdings.usable(view.position, seat))
    if not film.lacking:
        return "You have all that a film needs."
    if is_nearly_a_film(view, seat):
        return f"You need only {lacking(film)} for a {brief(film.least_worth)} film."
    return f"Your next film needs {lacking(film)}."


def is_nearly_a_film(view: View, seat: Seat) -> bool:
    film = next_film(view.edition, holdings.usable(view.position, seat))
    return film.story is not None and 0 < film.lacking <= NEARLY


def lacking(film: NextFilm) -> str:
    wanted = [f"a {part}" for part in film.parts_lacking]
    if film.locations_lacking:
        wanted.append(count(film.locations_lacking, "location") if film.story else "locations")
    return listed(wanted)


def last_turn_lines(view: View) -> list[str]:
    left = count(view.position.cards_left, "card")
    if not may_be_last_turn(view):
        return []
    if goes_again(view):
        return [f"⏳ With {left} left, these two turns may be your last."]
    return [f"⏳ With {left} left, this may be your last turn."]


def goes_again(view: View) -> bool:
    """Whether the next turn is also the current producer's, since the order reverses."""
    return next_seat(view.options, view.position) == view.position.turn


def standings_text(table: TableView) -> str:
    edition, position = table.view.edition, table.view.position
    lines = [f"**Producers** ({count(position.cards_left, 'card')} left)"]
    for producer in sorted(
        position.producers, key=lambda producer: -worth(edition, producer).total
    ):
        status = producer.out or (
            f"{brief(producer.cash)} cash, {count(len(producer.showing), 'film')}, "
            f"worth {brief(worth(edition, producer).total)}"
        )
        lines.append(f"{SEAT_EMOJI[producer.seat]} {table.name(producer.seat)}: {status}")
    return "\n".join(lines + own_bid_lines(table.view))


def own_bid_lines(view: View) -> list[str]:
    lots = ((bid, view.position.auction(bid.auction).lot) for bid in view.maximums)
    return [
        f"🤫 Your secret maximum for {holdings.describe(view.edition, lot)} is {brief(bid.amount)}."
        for bid, lot in lots
    ]
