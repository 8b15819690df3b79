"""A film's premiere and its naming, as the story tells them."""

from bot.messages.text import plain
from bot.movie_maker.context import TableView
from bot.movie_maker.reviews import review
from bot.movie_maker.summaries import film_title
from engine.core.words import brief
from engine.movie_maker import events as ev
from engine.movie_maker.state import Film, WorkingTitle
from engine.movie_maker.worth import film_value


def lines(table: TableView, event: ev.MadeFilm | ev.NamedFilm | ev.NamedStory) -> list[str]:
    edition, producer = table.view.edition, table.name(event.seat)
    named = event.working_title if isinstance(event, ev.NamedStory) else event.film
    title, story = film_title(table, named), edition.cards[named.story].name
    tagline = _tagline(table, named)
    match event:
        case ev.MadeFilm(_, film):
            value = brief(film_value(edition, film))
            return [
                f"🎬 Premiere! {producer} presents **{title}**, worth **{value}**.",
                *tagline,
                f"📰 *{review(edition, film)}*",
            ]
        case ev.NamedFilm() if table.words.written(named.title):
            return [f"✍️ {producer} bills the film of {story} as **{title}**.", *tagline]
        case ev.NamedStory() if table.words.written(named.title):
            return [f"✍️ {producer} plans to film {story} as **{title}**.", *tagline]
        case _:
            return [f"✍️ {producer} orders a new poster for **{title}**.", *tagline]


def _tagline(table: TableView, named: Film | WorkingTitle) -> list[str]:
    tagline = table.words.written(named.tagline)
    return [f"> “{plain(tagline)}”"] if tagline else []
