"""What a player calls the things in the box. People's and companies' names are not translated."""

from collections.abc import Mapping

from engine.core.money import brief
from engine.core.phrases import (
    Listed,
    Phrase,
    Text,
    content,
    joined,
    listed,
    phrase,
    plural,
    sentences,
)
from engine.movie_maker.edition import Card, Edition, Genre, Part, Square, SquareKind
from engine.movie_maker.state import Goods

PARTS: Mapping[Part, Phrase] = {
    Part.STORY: phrase("story", context="kind of card"),
    Part.DIRECTOR: phrase("director", context="kind of card"),
    Part.MALE_STAR: phrase("male star", context="kind of card"),
    Part.FEMALE_STAR: phrase("female star", context="kind of card"),
}
PART_LABELS: Mapping[Part, Phrase] = {
    Part.STORY: phrase("Story", context="kind of card"),
    Part.DIRECTOR: phrase("Director", context="kind of card"),
    Part.MALE_STAR: phrase("Male star", context="kind of card"),
    Part.FEMALE_STAR: phrase("Female star", context="kind of card"),
}
_SHORT_SQUARES = {
    "Production Card": "Take a card",
    "Charity Performance": "Charity",
    "Box Office Flop": "Flop",
    "Retake Required": "Retake",
    "Publicity Break": "Publicity",
}


def card_name(card: Card) -> Text:
    return content("story", card.name) if card.genre else _as_written(card.name)


def billing(card: Card) -> Phrase:
    """A story's genre, a director's class, or the genres that a star is known for."""
    return content("class" if card.part is Part.DIRECTOR else "genre", card.billing)


def genre_name(genre: Genre) -> Phrase:
    return content("genre", genre.name)


def short_genre_name(genre: Genre) -> Phrase:
    return content("short genre", genre.short)


def square_name(square: Square) -> Text:
    is_company = square.kind is SquareKind.COMPANY
    return _as_written(square.name) if is_company else content("square", square.name)


def short_square_name(square: Square) -> Text:
    """What is printed on the square itself."""
    if square.kind is SquareKind.BEARER:
        return joined("", ["+", brief(square.amount)])
    if square.kind is SquareKind.COMPANY:
        return square_name(square)
    return content("short square", _SHORT_SQUARES.get(square.name, square.name))


def locations(count: int) -> Phrase:
    # Translators: a place to shoot a film. They are bought like cards, and are all alike.
    return plural("{count} location", "{count} locations", count)


def describe(edition: Edition, goods: Goods, cash: int = 0) -> Listed:
    return listed(itemise(edition, goods, cash))


def itemise(edition: Edition, goods: Goods, cash: int = 0) -> list[Text]:
    names = [card_name(edition.cards[card]) for card in goods.cards]
    names += map(_as_written, goods.companies)
    if goods.locations:
        names.append(locations(goods.locations))
    if cash > 0:
        names.append(brief(cash))
    return names


def _as_written(name: str) -> Text:
    """`say` would look up a bare string in the catalogues."""
    return sentences(name)
