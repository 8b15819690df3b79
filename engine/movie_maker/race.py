"""How far a producer is from their next film, and what that film would be worth."""

from dataclasses import dataclass
from functools import lru_cache

from engine.movie_maker.edition import Edition, Genre, Part
from engine.movie_maker.holdings import by_part
from engine.movie_maker.state import Goods


@dataclass(frozen=True, slots=True)
class NextFilm:
    story: str | None  # None while no story is held
    parts_lacking: tuple[Part, ...]
    locations_lacking: int
    locations_needed: int  # in all
    least_worth: int  # its completion value if the poorest cards fill the parts that it lacks

    @property
    def lacking(self) -> int:
        """How many more cards and locations the film takes: 0 if it can be made now."""
        return len(self.parts_lacking) + self.locations_lacking


@lru_cache(maxsize=512)
def next_film(edition: Edition, goods: Goods) -> NextFilm:
    """The film that the goods are nearest to making and, of those as near, the richest.

    Without a story, the locations are those of the easiest genre and the worth is that of the
    poorest. For a producer's own next film, pass `holdings.usable`.
    """
    held = by_part(edition, goods)
    parts_lacking = tuple(part for part, cards in held.items() if not cards)

    def film(story: str | None, genres: tuple[Genre, ...]) -> NextFilm:
        needed = min(genre.locations for genre in genres)
        worth = min(_least_worth(edition, held, genre) for genre in genres)
        return NextFilm(story, parts_lacking, max(0, needed - goods.locations), needed, worth)

    films = (film(story, (edition.genre(story),)) for story in held[Part.STORY])
    nearest = min(films, key=lambda film: (film.lacking, -film.least_worth), default=None)
    return nearest or film(None, edition.genres)


def _least_worth(edition: Edition, held: dict[Part, list[str]], genre: Genre) -> int:
    """A film of the genre with the best people held, and the edition's worst in the other parts."""
    worth = genre.worth
    for part, cards in held.items():
        if part is not Part.STORY:
            adds = (edition.cards[card].worth[genre.id] for card in cards)
            worth += max(adds) if cards else _least_added(edition, part, genre.id)
    return worth


@lru_cache(maxsize=256)
def _least_added(edition: Edition, part: Part, genre_id: str) -> int:
    cards = (card for card in edition.cards.values() if card.part is part)
    return min((card.worth[genre_id] for card in cards), default=0)
