"""The best slate: the films to make from a set of goods, all at once.

Stories of one genre are worth the same, so the search counts films by genre, and an edition has
six genres at most. Stored games are replayed, so the way that ties are broken must never change.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from engine.movie_maker.casts import filmable
from engine.movie_maker.edition import STARS, Card, Edition, Part
from engine.movie_maker.state import Film, Goods

_Slate: TypeAlias = tuple[str, ...]  # the genre of each film, sorted


def best_slate(edition: Edition, goods: Goods) -> list[Film]:
    """Of all ways to make one film or more, the one that adds most to the final score.

    Once the genres are chosen, directors, men and women are three separate assignments. A tie goes
    to the fewest films, and then to the stories that come first.
    """
    parts = filmable(edition, goods)
    if not parts:
        return []
    stories = parts[Part.STORY]
    slates = _Slates(edition, stories, goods.locations, most=min(map(len, parts.values())))
    crews = [
        _Crew(slates, [edition.cards[card] for card in parts[part]])
        for part in (Part.DIRECTOR, *STARS)
    ]
    bonus = edition.prices.company_bonus * len(goods.companies)
    story_gains = {
        genre.id: genre.worth - genre.face + bonus - genre.locations * edition.prices.location
        for genre in edition.genres
    }
    gains = {
        slate: sum(crew.gain(slate) for crew in crews) + sum(story_gains[one] for one in slate)
        for slate in slates.numbers
        if slate
    }
    most = max(gains.values())
    chosen = min(
        (slates.first_stories(slate) for slate, gain in gains.items() if gain == most),
        key=lambda some: (len(some), [stories.index(story) for story in some]),
    )
    directors, men, women = (crew.roles(chosen) for crew in crews)
    return [Film(story, directors[story], men[story], women[story]) for story in chosen]


class _Slates:
    """Every slate that some stories and locations allow, numbered."""

    def __init__(self, edition: Edition, stories: Sequence[str], locations: int, most: int) -> None:
        self.genre_of = {story: edition.genre(story).id for story in stories}
        needs = {genre.id: genre.locations for genre in edition.genres}
        spare: dict[_Slate, int] = {(): locations}
        for genre, held in sorted(Counter(self.genre_of.values()).items()):
            spare = {
                slate + (genre,) * films: left - films * needs[genre]
                for slate, left in spare.items()
                for films in range(min(held, most - len(slate), left // needs[genre]) + 1)
            }
        self.numbers = {slate: number for number, slate in enumerate(spare)}
        # For each genre: a slate's number, and that of the slate with one such film fewer.
        self.steps: dict[str, list[tuple[int, int]]] = {one: [] for one in self.genre_of.values()}
        for slate, number in self.numbers.items():
            for genre in dict.fromkeys(slate):
                at = slate.index(genre)
                self.steps[genre].append((number, self.numbers[slate[:at] + slate[at + 1 :]]))

    def number_of(self, stories: Sequence[str]) -> int:
        return self.numbers[tuple(sorted(self.genre_of[story] for story in stories))]

    def first_stories(self, slate: _Slate) -> list[str]:
        wanted, chosen = list(slate), []
        for story, genre in self.genre_of.items():
            if genre in wanted:
                wanted.remove(genre)
                chosen.append(story)
        return chosen


class _Crew:
    """The best way to give the films of each slate one of these people apiece."""

    def __init__(self, slates: _Slates, people: Sequence[Card]) -> None:
        self._slates, self._people = slates, people
        # Row n has each slate's best gain from the first n people alone.
        self._best = [[0, *[-math.inf] * (len(slates.numbers) - 1)]]
        for person in people:
            before = self._best[-1]
            row = before.copy()
            for genre, steps in slates.steps.items():
                gain = person.worth[genre] - person.face
                for slate, smaller in steps:
                    if before[smaller] + gain > row[slate]:
                        row[slate] = before[smaller] + gain
            self._best.append(row)

    def gain(self, slate: _Slate) -> float:
        return self._best[-1][self._slates.numbers[slate]]

    def roles(self, stories: Sequence[str]) -> dict[str, str]:
        """Who takes each story. In a tie, later people stay out, or else take later stories."""
        roles, left, number_of = {}, list(stories), self._slates.number_of
        for index, person in reversed(list(enumerate(self._people))):
            before, best = self._best[index], self._best[index + 1][number_of(left)]
            if before[number_of(left)] == best:
                continue
            for story in reversed(left):
                rest = [other for other in left if other != story]
                gain = person.worth[self._slates.genre_of[story]] - person.face
                if before[number_of(rest)] + gain == best:
                    roles[story], left = person.id, rest
                    break
        return roles
