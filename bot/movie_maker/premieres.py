"""A film's premiere and its naming, as the story tells them."""

from bot.messages.text import plain
from bot.movie_maker.context import TableView
from bot.movie_maker.reviews import review
from bot.movie_maker.summaries import film_title
from engine.core.money import brief
from engine.movie_maker import events as ev
from engine.movie_maker.names import card_name
from engine.movie_maker.state import Film, WorkingTitle
from engine.movie_maker.worth import film_value


def lines(table: TableView, event: ev.MadeFilm | ev.NamedFilm | ev.NamedStory) -> list[str]:
    edition, producer = table.view.edition, table.name(event.seat)
    named = event.working_title if isinstance(event, ev.NamedStory) else event.film
    title, story = film_title(table, named), card_name(edition.cards[named.story])
    tagline = _tagline(table, named)
    match event:
        case ev.MadeFilm(_, film):
            value = brief(film_value(edition, film))
            return [
                table.say(
                    "🎬 Premiere! {player} presents **{film}**, worth **{value}**.",
                    player=producer,
                    film=title,
                    value=value,
                ),
                *tagline,
                f"📰 *{review(edition, film, table.say)}*",
            ]
        case ev.NamedFilm() if table.words.written(named.title):
            return [
                table.say(
                    "✍️ {player} bills the film of {story} as **{film}**.",
                    player=producer,
                    story=story,
                    film=title,
                ),
                *tagline,
            ]
        case ev.NamedStory() if table.words.written(named.title):
            return [
                table.say(
                    "✍️ {player} plans to film {story} as **{film}**.",
                    player=producer,
                    story=story,
                    film=title,
                ),
                *tagline,
            ]
        case _:
            return [
                table.say(
                    "✍️ {player} orders a new poster for **{film}**.", player=producer, film=title
                ),
                *tagline,
            ]


def _tagline(table: TableView, named: Film | WorkingTitle) -> list[str]:
    tagline = table.words.written(named.tagline)
    return ["> " + table.say("“{text}”", text=plain(tagline))] if tagline else []
