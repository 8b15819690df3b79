"""What a producer's next two films need, so that advice never costs them a film.

Unlike `Outlook`, nothing here counts on luck: it looks only at the goods that are held.
"""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from itertools import combinations, permutations

from engine.movie_maker.edition import STARS, Card, Edition, Genre, Part
from engine.movie_maker.holdings import by_part
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Goods

FILMS_AHEAD = 2

_CREW = (Part.DIRECTOR, *STARS)

# The genre of each film to come. None stands for a film whose story is still to be found.
_Plan = tuple[Genre | None, ...]


def helps(edition: Edition, held: Goods, lot: Goods) -> bool:
    """Whether a lot could make either of the next two films richer, or bring it sooner."""
    if lot.companies:
        return True
    if lot.locations:
        return held.locations < max(_locations(edition, plan) for plan in _plans(edition, held))
    part = edition.cards[lot.cards[0]].part
    if len(by_part(edition, held)[part]) < FILMS_AHEAD:
        return True
    if part is Part.STORY:
        return _best_by_locations(edition, held + lot) != _best_by_locations(edition, held)
    before, after = (_cards(edition, goods, part) for goods in (held, held + lot))
    return any(_cast(after, plan) > _cast(before, plan) for plan in _plans(edition, held))


def stakes(edition: Edition, held: Goods) -> tuple[Goods, dict[Goods, int]]:
    """The goods that the next film would use, and what each single one of them adds to it.

    Its locations share its story's worth, since the story is no use without them.
    """
    story = next_film(edition, held).story
    genre, cards = (edition.genre(story), [edition.cards[story]]) if story else (None, [])
    for part in _CREW:
        cards += sorted(_cards(edition, held, part), key=lambda card: -_adds(card, genre))[:1]
    used = min(held.locations, genre.locations) if genre else 0
    adds = {Goods((card.id,)): _adds(card, genre) for card in cards}
    if genre and used:
        adds[Goods(locations=1)] = genre.worth // genre.locations
    return Goods(tuple(card.id for card in cards), locations=used), adds


def worth_of_next_two(edition: Edition, held: Goods) -> int:
    """What the goods would put into the best two films, if the rest were found."""
    return max(_worth(edition, held, plan) for plan in _plans(edition, held))


def _genres(edition: Edition, goods: Goods) -> list[Genre]:
    return [edition.genre(story) for story in by_part(edition, goods)[Part.STORY]]


def _cards(edition: Edition, goods: Goods, part: Part) -> list[Card]:
    return [edition.cards[card] for card in by_part(edition, goods)[part]]


def _plans(edition: Edition, goods: Goods) -> set[_Plan]:
    genres = sorted(_genres(edition, goods), key=lambda genre: genre.id)
    return set(combinations([*genres, *[None] * (FILMS_AHEAD - len(genres))], FILMS_AHEAD))


def _locations(edition: Edition, plan: _Plan) -> int:
    most = max(genre.locations for genre in edition.genres)
    return sum(genre.locations if genre else most for genre in plan)


def _best_by_locations(edition: Edition, goods: Goods) -> list[int]:
    """The worth of the best one or two films, for each number of locations from those held up."""
    plans = _plans(edition, goods) | {(genre,) for genre in _genres(edition, goods)}
    priced = [(_locations(edition, plan), _worth(edition, goods, plan)) for plan in plans]
    enough = max(goods.locations, _locations(edition, (None,) * FILMS_AHEAD))
    return [
        max((worth for needed, worth in priced if needed <= locations), default=0)
        for locations in range(goods.locations, enough + 1)
    ]


def _worth(edition: Edition, goods: Goods, plan: _Plan) -> int:
    stories = sum(genre.worth for genre in plan if genre)
    return stories + sum(_cast(_cards(edition, goods, part), plan) for part in _CREW)


def _cast(people: Sequence[Card], plan: _Plan) -> int:
    """The most that these people add to the films, one to each."""
    # Nobody is cast who is not among the best few for one of the films.
    best = {
        person.id: person
        for genre in plan
        for person in nlargest(len(plan), people, key=partial(_adds, genre=genre))
    }
    candidates = [*best.values(), *[None] * (len(plan) - len(best))]
    return max(
        sum(_adds(person, genre) for person, genre in zip(cast, plan, strict=True) if person)
        for cast in permutations(candidates, len(plan))
    )


def _adds(card: Card, genre: Genre | None) -> int:
    """What a card adds to a film, or on average to one whose story is not known."""
    return card.worth[genre.id] if genre else sum(card.worth.values()) // len(card.worth)
