"""Which films can be made from a set of goods, and which are best."""

from collections.abc import Iterator, Sequence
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


def best_slate(edition: Edition, goods: Goods) -> list[Film]:
    """The set of one or more films from these goods that adds most to the final score.

    Once the stories are chosen, directors, men and women are three separate assignments.
    """
    parts = filmable(edition, goods)
    if not parts:
        return []
    stories = parts[Part.STORY]
    crews = [
        _assignments(edition, stories, parts[part], goods.locations)
        for part in (Part.DIRECTOR, *STARS)
    ]
    bonus = edition.prices.company_bonus * len(goods.companies)

    def gain(chosen: frozenset[str]) -> int:
        genres = [edition.genre(story) for story in chosen]
        return sum(crew[chosen][0] for crew in crews) + sum(
            genre.worth - genre.face + bonus - genre.locations * edition.prices.location
            for genre in genres
        )

    slates = [chosen for chosen in crews[0] if chosen and all(chosen in crew for crew in crews)]
    best = max(slates, key=gain)
    directors, men, women = (crew[best][1] for crew in crews)
    return [Film(one, directors[one], men[one], women[one]) for one in stories if one in best]


def _assignments(
    edition: Edition, stories: Sequence[str], people: Sequence[str], locations: int
) -> dict[frozenset[str], tuple[int, dict[str, str]]]:
    """The best gain and who takes which story, for each set of stories that the locations allow."""
    best: dict[frozenset[str], tuple[int, dict[str, str]]] = {frozenset(): (0, {})}
    genres = {story: edition.genre(story) for story in stories}
    for person in people:
        card = edition.cards[person]
        for chosen, (gain, roles) in list(best.items()):
            spare = locations - sum(genres[story].locations for story in chosen)
            for story, genre in genres.items():
                if story in chosen or genre.locations > spare:
                    continue
                more, total = chosen | {story}, gain + card.worth[genre.id] - card.face
                if more not in best or total > best[more][0]:
                    best[more] = total, {**roles, story: person}
    return best
