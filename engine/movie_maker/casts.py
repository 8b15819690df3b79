"""Which films can be made from a set of goods, and which are best."""

from collections.abc import Iterator
from itertools import product

from engine.movie_maker.edition import STARS, Edition, Part
from engine.movie_maker.holdings import by_part
from engine.movie_maker.state import Film, Goods
from engine.movie_maker.worth import film_value


def filmable(edition: Edition, goods: Goods) -> dict[Part, list[str]] | None:
    """The cards that could go into a film now, or None if no film can be made."""
    if not goods.locations or len(goods.cards) < len(Part):
        return None
    parts = by_part(edition, goods)
    stories = parts[Part.STORY]
    parts[Part.STORY] = [one for one in stories if edition.genre(one).locations <= goods.locations]
    return parts if all(parts.values()) else None


def every_cast(edition: Edition, goods: Goods) -> Iterator[Film]:
    if parts := filmable(edition, goods):
        for story, director, man, woman in product(*parts.values()):
            yield Film(story, director, man, woman)


def best_casts(edition: Edition, goods: Goods) -> list[Film]:
    """The best cast for each story that can be filmed, the most valuable film first."""
    parts = filmable(edition, goods)
    if not parts:
        return []

    def best(part: Part, story: str) -> str:
        genre = edition.genre(story).id
        cards = (edition.cards[card] for card in parts[part])
        return max(cards, key=lambda card: (card.worth[genre], -card.face)).id

    films = []
    for story in parts[Part.STORY]:
        director, man, woman = (best(part, story) for part in (Part.DIRECTOR, *STARS))
        films.append(Film(story, director, man, woman))
    return sorted(films, key=lambda film: -film_value(edition, film))


def best_cast(edition: Edition, goods: Goods) -> Film | None:
    return next(iter(best_casts(edition, goods)), None)


def best_story(edition: Edition, goods: Goods) -> int:
    """The worth of the richest story among the goods, or 0."""
    stories = by_part(edition, goods)[Part.STORY]
    return max((edition.genre(story).worth for story in stories), default=0)


def missing(edition: Edition, goods: Goods) -> tuple[list[Part], int]:
    """The kinds of card that the next film lacks, and the locations for the easiest story."""
    parts = by_part(edition, goods)
    needed = min((edition.genre(story).locations for story in parts[Part.STORY]), default=0)
    return [part for part, cards in parts.items() if not cards], max(0, needed - goods.locations)
