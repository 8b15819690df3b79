"""A film's premiere and its naming, as the story tells them."""

from bot.messages.text import plain
from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import film_title
from engine.core.words import money
from engine.movie_maker import events as ev
from engine.movie_maker.state import Film, WorkingTitle
from engine.movie_maker.worth import film_value


def lines(table: TableView, event: ev.MadeFilm | ev.NamedFilm | ev.NamedStory) -> list[str]:
    edition, producer = table.view.edition, table.name(event.seat)
    named = event.working_title if isinstance(event, ev.NamedStory) else event.film
    title, story = film_title(table, named), edition.cards[named.story].name
    match event:
        case ev.MadeFilm(_, film):
            _, _, man, woman = (edition.cards[card].name for card in film.cards)
            news = (
                f"🎬 {producer} makes **{title}**, starring {man} and {woman}. "
                f"It is worth {money(film_value(edition, film))}."
            )
        case ev.NamedFilm():
            news = f"🎬 {producer} bills the film of {story} as **{title}**."
        case ev.NamedStory():
            news = f"🎬 {producer} plans to film {story} as **{title}**."
    return [news, *_tagline(table, named)]


def _tagline(table: TableView, named: Film | WorkingTitle) -> list[str]:
    tagline = table.words.written(named.tagline)
    return [f"> “{plain(tagline)}”"] if tagline else []
