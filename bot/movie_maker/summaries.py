"""Text about a producer: their films, what they still need, and the standings."""

from bot.messages.text import plain
from bot.movie_maker.context import SEAT_EMOJI, TableView
from engine.core import Seat
from engine.core.words import brief, count, listed
from engine.movie_maker import Edition, Goods, View, holdings
from engine.movie_maker.casts import best_cast, missing
from engine.movie_maker.state import Film, Producer, WorkingTitle
from engine.movie_maker.worth import film_value, pay_per_lap, worth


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
    """What the seat's next film still lacks."""
    if ready_film(view, seat):
        return "You have all that a film needs."
    return f"Your next film needs {lacking(view.edition, holdings.usable(view.position, seat))}."


def lacking(edition: Edition, goods: Goods) -> str:
    parts, locations = missing(edition, goods)
    wanted = [f"a {part}" for part in parts]
    if locations:
        wanted.append(count(locations, "more location" if goods.locations else "location"))
    elif not goods.locations:
        wanted.append("locations")
    return listed(wanted)


def last_cards_lines(view: View) -> list[str]:
    left = view.position.cards_left
    near = left <= len(view.position.producers)
    return [f"-# Only {count(left, 'card')} left in the deck."] if near else []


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
