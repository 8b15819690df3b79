"""Awards night, which ends a game: its picture, and its lines in the last message."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.game import Words
from bot.messages.controls import Button, Row
from bot.messages.text import bold
from bot.movie_maker.awards import awards
from bot.movie_maker.context import TableView
from bot.movie_maker.moments import Moment, moments
from bot.movie_maker.recap import Recap
from bot.movie_maker.summaries import film_title
from bot.tables.buttons import TableButton, review_button
from engine.core import Seat, Unreadable
from engine.core.phrases import Text, joined, listed, phrase
from engine.movie_maker import View
from engine.movie_maker import events as ev
from engine.movie_maker.names import card_name
from engine.movie_maker.state import Film
from engine.movie_maker.worth import leaders
from renders.lettering import printable
from renders.movie_maker.awards import Ceremony, Honour, draw_awards
from renders.movie_maker.props import credits_for, title_of
from renders.picture import Picture
from renders.results import verdict


def lines(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    recap, words = Recap(table.view, events), table.words
    name = partial(credit, words, [bold(name) for name in words.names], bold)
    heading, chosen = _moments(recap, words)

    def title(film: Film) -> str:
        return f"**{film_title(table, film)}**"

    told = [f"- {table.say(moment.sentence.told(name, title))}" for moment in chosen]
    given = awards(recap)
    honours = (
        phrase("{player}: {award}", player=name(row.seat), award=given[row.seat].title)
        for row in words.standings
    )
    return [
        *([f"### {table.say(heading)}", *told] if told else []),
        f"🏅 {table.say(joined(' · ', honours))}",
    ]


def buttons(table: TableView) -> Row:
    """The review, the scores in full, the chart and the posters are one tap away."""
    pictures = Button(table.say("More pictures"), TableButton.PAST_PICTURES.custom_id(table.ref()))
    return review_button(table.say, table.ref()), pictures


def picture(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if not words.standings:
        raise Unreadable("awards are given at the last move of a finished game")
    recap, edition = Recap(view, events), view.edition

    def title(film: Film) -> str:
        return words.written(film.title) or words.say(card_name(edition.cards[film.story]))

    printed = _ceremony(
        recap,
        words,
        credits_for(words.say, words.names),
        partial(
            printable,
            otherwise=words.say("another", context="in place of a name that cannot be drawn"),
        ),
        partial(title_of, words.say, edition, written=words.written),
    )
    return draw_awards(words.say, view, printed, _ceremony(recap, words, words.names, str, title))


def _ceremony(
    recap: Recap,
    words: Words,
    names: Sequence[str],
    show: Callable[[str], str],
    title: Callable[[Film], str],
) -> Ceremony:
    def quoted(film: Film) -> Text:
        return phrase("“{text}”", text=title(film))

    say = words.say

    heading, chosen = _moments(recap, words)
    given, name = awards(recap), partial(credit, words, names, show)
    honours = []
    for standing in words.standings:
        award = given[standing.seat]
        citation = say(award.cite(recap, standing.seat).told(name, quoted))
        honours.append(Honour(standing, say(award.title), citation, award.icon))
    return Ceremony(
        words.say(verdict(words.standings, names)),
        [name(seat) for seat in range(len(words.names))],
        say(heading),
        [(moment.icon, say(moment.sentence.told(name, quoted))) for moment in chosen],
        honours,
    )


def _moments(recap: Recap, words: Words) -> tuple[Text, list[Moment]]:
    """A heading and the moments. Play did not decide a win that an absence or a moderator did."""
    if is_won_by_play(recap.view, words):
        return phrase("How it was won"), moments(recap, _winners(words))
    return phrase("The big moments"), moments(recap, ())


def is_won_by_play(view: View, words: Words) -> bool:
    """Whether the result's winners are the richest producers."""
    return _winners(words) == {one.seat for one in leaders(view.edition, view.position.playing)}


def _winners(words: Words) -> set[Seat]:
    return {standing.seat for standing in words.standings if standing.won}


def credit(words: Words, names: Sequence[str], show: Callable[[str], str], seat: Seat) -> str:
    """The log names seats, so all who played one share the credit for what it did."""
    others = words.seat_sharers.get(seat)
    if not others:
        return names[seat]
    return words.say(
        "{player} (with {others})", player=names[seat], others=listed(map(show, others))
    )
