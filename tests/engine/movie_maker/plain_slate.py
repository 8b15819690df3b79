"""A plain search of every set of stories, which defines the best slate and its ties.

`python -m tests.engine.movie_maker.plain_slate` times it beside the engine's, on the largest hand.
"""

import time
from collections.abc import Sequence
from random import Random

from engine.movie_maker import slates
from engine.movie_maker.casts import filmable
from engine.movie_maker.edition import STARS, Edition, Part
from engine.movie_maker.state import Film, Goods
from tests.engine.movie_maker.table import EDITION


def largest_edition(random, choices=20):
    """An edition of 64 cards. The fewer choices of a card's worth, the more ties."""
    edition = EDITION.model_dump(mode="json")
    genres = [genre["id"] for genre in edition["genres"]]

    def worth():
        return 100_000 * random.randint(1, choices)

    def more(cards, count):
        for number in range(count):
            card = dict(cards[number * 5 % len(cards)])
            name = "title" if "title" in card else "name"
            yield card | {"id": f"{card['id']}-2", name: f"{card[name]} II"}

    edition["stories"] += list(more(edition["stories"], 4))
    edition["directors"] += list(more(edition["directors"], 4))
    for half in (edition["stars"][:12], edition["stars"][12:]):
        edition["stars"] += list(more(half, 4))
    for star in edition["stars"]:
        star["worth"] = {genre: worth() for genre in genres}
    for genre in edition["genres"]:
        genre.update(locations=1, worth=10 * worth(), face=50_000)
    return Edition.model_validate(edition)


def best_slate(edition: Edition, goods: Goods) -> list[Film]:
    """Of all ways to make one film or more, the one that adds most to the final score.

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
    """For each set of stories that the locations allow, the best gain and who takes which."""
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


if __name__ == "__main__":
    largest = largest_edition(Random(0))
    hand = Goods(tuple(largest.cards), locations=16)
    for name, search in (("plain", best_slate), ("engine", slates.best_slate)):
        began = time.process_time()
        films = search(largest, hand)
        print(f"{name}: {len(films)} films in {time.process_time() - began:.3f} s")
