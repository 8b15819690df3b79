"""What is in the box: the board, the cards and every number."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self, cast

from pydantic import AfterValidator, Field, model_validator

from engine.core.content import Content
from engine.core.errors import Invalid
from engine.core.phrases import phrase

MOST_ROLLS = 8  # in a long turn


def _plain(name: str) -> str:
    """Names go into messages as they are, so they may hold nothing that Discord acts on."""
    if not any(map(str.isalnum, name)) or re.search(r"[\\*_~`|<>\[\]@{}\x00-\x1f]|://", name):
        marks = "\\ * _ ~ ` | < > [ ] { } @"
        raise Invalid(phrase("a name needs a letter or digit, and none of {marks}", marks=marks))
    return name


Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,39}$")]
Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_plain)]
# Whole thousands, so that halves and tenths are whole pounds.
Pounds = Annotated[int, Field(gt=0, le=100_000_000, multiple_of=1_000, strict=True)]
Count = Annotated[int, Field(ge=1, le=99, strict=True)]
Scenery = Literal["temple", "castle", "big-top", "stage", "desert", "graveyard"]


class Part(StrEnum):
    """The four kinds of production card. A film takes one of each."""

    STORY = "story"
    DIRECTOR = "director"
    MALE_STAR = "male star"
    FEMALE_STAR = "female star"


STARS = (Part.MALE_STAR, Part.FEMALE_STAR)


class SquareKind(StrEnum):
    BOX_OFFICE = "box-office"
    PRODUCTION_CARD = "production-card"
    LOCATIONS = "locations"
    COMPANY = "company"
    OSCAR = "oscar"
    BEARER = "bearer"
    FLOP = "flop"
    STAR_TROUBLE = "star-trouble"
    STAR_WALKOUT = "star-walkout"
    RETAKE = "retake"
    DIRECTOR_LOSS = "director-loss"
    CHARITY = "charity"
    PUBLICITY_BREAK = "publicity-break"
    LICENCE_LOST = "licence-lost"
    BAD_PUBLICITY = "bad-publicity"
    BAD_WEATHER = "bad-weather"


class Square(Content):
    """A company is known by its square's name. `amount` is units on offer or pounds paid."""

    kind: SquareKind
    name: Name
    amount: Annotated[int, Field(ge=0, le=100_000_000, strict=True)] = 0

    @model_validator(mode="after")
    def _has_its_amount(self) -> Self:
        if self.kind is SquareKind.LOCATIONS and self.amount not in (1, 2):
            raise Invalid(phrase("a locations square needs an amount of 1 or 2"))
        if self.kind is SquareKind.BEARER and not self.amount:
            raise Invalid(phrase("a bearer square needs an amount"))
        return self


class Genre(Content):
    id: Id
    name: Name
    short: Annotated[str, Field(min_length=1, max_length=4)]
    worth: Pounds
    locations: Count
    face: Pounds
    scenery: Scenery


class Listed(Content):
    """A card as an edition lists it. One with `producers` is a further card: see `supply`."""

    id: Id
    name: Name
    # Left out while empty, so that an edition without further cards is stored as it always was.
    producers: Annotated[Literal[5, 6] | None, Field(exclude_if=lambda value: not value)] = None


class Story(Listed):
    genre: Id


class Director(Listed):
    billing: Name
    worth: Pounds
    face: Pounds


class Star(Listed):
    sex: Literal["male", "female"]
    billing: Name
    worth: dict[Id, Pounds]
    face: Pounds


class Prices(Content):
    starting_cash: Pounds
    location: Pounds
    company: Pounds
    company_bonus: Pounds
    rent: Pounds
    rent_per_film: Pounds
    oscar: Pounds
    star_trouble: Pounds
    retake: Pounds
    charity: Pounds
    publicity_break: Pounds
    bad_publicity: Pounds
    bad_weather: Pounds
    loan_fee: Pounds
    bid_step: Pounds


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """Any production card. `worth` is what it adds to a film, by the genre's id."""

    id: str
    name: str
    part: Part
    billing: str
    face: int
    worth: Mapping[str, int]
    genre: Genre | None = None


class Edition(Content):
    name: Name
    oscars: Count
    locations: Count
    short_deal: Annotated[int, Field(ge=1, le=10, strict=True)]
    long_turn: Annotated[int, Field(ge=2, le=MOST_ROLLS, strict=True)] = 6  # rolls
    prices: Prices
    board: Annotated[tuple[Square, ...], Field(min_length=28, max_length=48)]
    genres: Annotated[tuple[Genre, ...], Field(min_length=1, max_length=6)]
    stories: Annotated[tuple[Story, ...], Field(min_length=1, max_length=22)]
    directors: Annotated[tuple[Director, ...], Field(min_length=1, max_length=22)]
    stars: Annotated[tuple[Star, ...], Field(min_length=2, max_length=44)]

    def __hash__(self) -> int:
        return hash((self.name, self.locations, len(self.stars)))

    @classmethod
    def read(cls, stored: object) -> Self:
        """Equal editions are one object, which a cache knows without comparing every card."""
        return cast(Self, _first_equal(super().read(stored)))

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        genres = {genre.id: genre for genre in self.genres}
        cards = []
        for story in self.stories:
            genre = genres[story.genre]
            worth = {genre.id: genre.worth}
            cards.append(
                Card(story.id, story.name, Part.STORY, genre.name, genre.face, worth, genre)
            )
        for one in self.directors:
            worth = dict.fromkeys(genres, one.worth)
            cards.append(Card(one.id, one.name, Part.DIRECTOR, one.billing, one.face, worth))
        for star in self.stars:
            part = Part.MALE_STAR if star.sex == "male" else Part.FEMALE_STAR
            cards.append(Card(star.id, star.name, part, star.billing, star.face, star.worth))
        return {card.id: card for card in cards}

    @cached_property
    def companies(self) -> tuple[str, ...]:
        return tuple(square.name for square in self.board if square.kind is SquareKind.COMPANY)

    def genre(self, story: str) -> Genre:
        genre = self.cards[story].genre
        if genre is None:
            raise KeyError(f"{story} is not a story")
        return genre

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        genres = {genre.id for genre in self.genres}
        for story in self.stories:
            if story.genre not in genres:
                raise Invalid(
                    phrase(
                        "{story} has the unknown genre {genre}", story=story.id, genre=story.genre
                    ),
                    "stories",
                )
        for star in self.stars:
            if star.worth.keys() != genres:
                raise Invalid(
                    phrase("{star} needs a worth for each genre, and no others", star=star.id),
                    "stars",
                )
        listed = (*self.stories, *self.directors, *self.stars)
        ids, titles = [entry.id for entry in listed], [entry.name for entry in listed]
        for names in (ids, [genre.id for genre in self.genres], [*titles, *self.companies]):
            if twice := [name for name, times in Counter(names).items() if times > 1]:
                raise Invalid(phrase("{name} appears twice", name=twice[0]))
        for field in ("stories", "directors"):
            if all(entry.producers for entry in getattr(self, field)):
                raise Invalid(phrase("a film needs one, so leave `producers` off some"), field)
        if {star.sex for star in self.stars if not star.producers} != {"male", "female"}:
            raise Invalid(phrase("a film needs a male and a female star"), "stars")
        if self.board[0].kind is not SquareKind.BOX_OFFICE:
            raise Invalid(phrase("the first square must be the box office"), "board")
        if not any(square.kind is SquareKind.PRODUCTION_CARD for square in self.board):
            raise Invalid(phrase("with no production-card square the game cannot end"), "board")
        if min(genre.locations for genre in self.genres) > self.locations:
            raise Invalid(phrase("there are too few for any film"), "locations")
        if not any(square.kind is SquareKind.LOCATIONS for square in self.board):
            raise Invalid(phrase("with no locations square no film can be made"), "board")
        if len(self.companies) > 8:
            raise Invalid(phrase("there can be 8 companies at most"), "board")
        if 6 * self.short_deal >= sum(not entry.producers for entry in listed):
            raise Invalid(phrase("dealing to six players would leave no deck"), "short_deal")
        return self


@lru_cache(maxsize=16)
def _first_equal(edition: Edition) -> Edition:
    return edition
