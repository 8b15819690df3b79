"""Text about a producer: their films, what they still need, and the standings."""

from bot.messages.text import plain
from bot.movie_maker.context import SEAT_EMOJI, TableView
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Text, listed, phrase, plural, sentences
from engine.movie_maker import Edition, View, holdings
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import Part
from engine.movie_maker.last_turn import may_be_last_turn
from engine.movie_maker.names import card_name, describe, locations
from engine.movie_maker.race import NextFilm, next_film
from engine.movie_maker.state import Film, Producer, WorkingTitle
from engine.movie_maker.turns import next_seat
from engine.movie_maker.worth import film_value, pay_per_lap, worth

NEARLY = 2  # things lacking, at which a film is news
LAST_CARDS = 8  # left in the deck, at which the end is news

_LACKING = {
    # Translators: items of {lacking}, as in "Your next film needs a story and 2 locations."
    Part.STORY: phrase("a story", context="that a film lacks"),
    Part.DIRECTOR: phrase("a director", context="that a film lacks"),
    Part.MALE_STAR: phrase("a male star", context="that a film lacks"),
    Part.FEMALE_STAR: phrase("a female star", context="that a film lacks"),
}
_OUT = {
    "bankrupt": phrase("bankrupt", context="a producer's status"),
    "resigned": phrase("resigned", context="a producer's status"),
}


def film_title(table: TableView, film: Film | WorkingTitle) -> str:
    """A film's title for a message. Its producer may have written it, so it is escaped."""
    return plain(film_label(table, film))


def film_label(table: TableView, film: Film | WorkingTitle) -> str:
    """A film's title for a button, a menu or a suggestion, where markdown does nothing."""
    return table.say(film_name(table, film))


def film_name(table: TableView, film: Film | WorkingTitle) -> Text:
    """The title that its producer wrote, which no language changes, or else its story's."""
    written = table.words.written(film.title)
    return sentences(written) if written else card_name(table.view.edition.cards[film.story])


def value_and_income(edition: Edition, owner: Producer, film: Film) -> Text:
    value, lap = film_value(edition, film), pay_per_lap(edition, owner, film)
    # Translators: of a film, after its title and a colon. A lap is once round the board.
    return phrase("worth {worth}, pays {pay} a lap", worth=brief(value), pay=brief(lap))


def ready_film(view: View, seat: Seat) -> Film | None:
    return best_cast(view.edition, holdings.usable(view.position, seat))


def needs_text(view: View, seat: Seat) -> Text:
    """What the seat's next film still lacks and, once that is little, what it would be worth."""
    film = next_film(view.edition, holdings.usable(view.position, seat))
    if not film.lacking:
        return phrase("You have all that a film needs.")
    if is_nearly_a_film(view, seat):
        return phrase(
            "You need only {lacking} for a {worth} film.",
            lacking=lacking(film),
            worth=brief(film.least_worth),
        )
    return phrase("Your next film needs {lacking}.", lacking=lacking(film))


def is_nearly_a_film(view: View, seat: Seat) -> bool:
    film = next_film(view.edition, holdings.usable(view.position, seat))
    return film.story is not None and 0 < film.lacking <= NEARLY


def lacking(film: NextFilm) -> Text:
    wanted = [_LACKING[part] for part in film.parts_lacking]
    if film.locations_lacking:
        wanted.append(
            locations(film.locations_lacking)
            if film.story
            else phrase("locations", context="that a film lacks")
        )
    return listed(wanted)


def last_turn_lines(view: View) -> list[Text]:
    left = view.position.cards_left
    if not may_be_last_turn(view):
        return []
    if goes_again(view):
        return [
            plural(
                "⏳ With {count} card left, these two turns may be your last.",
                "⏳ With {count} cards left, these two turns may be your last.",
                left,
            )
        ]
    return [
        plural(
            "⏳ With {count} card left, this may be your last turn.",
            "⏳ With {count} cards left, this may be your last turn.",
            left,
        )
    ]


def goes_again(view: View) -> bool:
    """Whether the next turn is also the current producer's, since the order reverses."""
    return next_seat(view.options, view.position) == view.position.turn


def standings_text(table: TableView) -> str:
    edition, position = table.view.edition, table.view.position
    lines = [
        table.say(
            plural(
                "**Producers** ({count} card left)",
                "**Producers** ({count} cards left)",
                position.cards_left,
            )
        )
    ]
    for producer in sorted(
        position.producers, key=lambda producer: -worth(edition, producer).total
    ):
        status = (
            _OUT[producer.out]
            if producer.out
            else plural(
                "{cash} cash, {count} film, worth {worth}",
                "{cash} cash, {count} films, worth {worth}",
                len(producer.showing),
                cash=brief(producer.cash),
                worth=brief(worth(edition, producer).total),
            )
        )
        line = table.say("{player}: {status}", player=table.name(producer.seat), status=status)
        lines.append(f"{SEAT_EMOJI[producer.seat]} {line}")
    return "\n".join(lines + own_bid_lines(table))


def own_bid_lines(table: TableView) -> list[str]:
    view = table.view
    lots = ((bid, view.position.auction(bid.auction).lot) for bid in view.maximums)
    return [
        table.say(
            "🤫 Your secret maximum for {lot} is {maximum}.",
            lot=describe(view.edition, lot),
            maximum=brief(bid.amount),
        )
        for bid, lot in lots
    ]
