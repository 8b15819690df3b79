"""The words of the bundled editions that are shown through `content`."""

from collections.abc import Iterator

from data import casting, movie_maker
from engine.casting.names import looks, wording
from engine.core.phrases import Phrase, Text
from engine.movie_maker import names
from engine.movie_maker.edition import Part
from scripts.translations.source import Found

_STORY = "The title of a film in the genre {}. Make it a good title, with no comma or ampersand."
_GENRE = "A genre of film, as a label that stands alone."
_SHORT_GENRE = "The genre {}, cut short for a narrow column on a card."
_CLASS = "How good a film director is, as a label on their card."
_SQUARE = "A square on the board. Its longest word should have 14 letters at most."
_SHORT_SQUARE = "The square {}, as it is printed on the board, where there is little room."
_QUESTION = "A player answers it as a face of either sex would, so it must suit both."
_LOOKS = "A portrait, for somebody who cannot see it."


def phrases() -> Iterator[Found]:
    yield from dict.fromkeys((*_of_movie_maker(), *_of_casting()))


def _of_movie_maker() -> Iterator[Found]:
    edition = movie_maker.default_edition()

    def found(words: Text, longest: int, note: str) -> Iterator[Found]:
        return _found("movie_maker", words, longest, note)

    for square in edition.board:
        yield from found(names.square_name(square), 28, _SQUARE)
        yield from found(names.short_square_name(square), 15, _SHORT_SQUARE.format(square.name))
    for genre in edition.genres:
        yield from found(names.short_genre_name(genre), 4, _SHORT_GENRE.format(genre.name))
    for card in edition.cards.values():
        yield from found(names.card_name(card), 32, _STORY.format(card.billing))
        yield from found(names.billing(card), 20, _CLASS if card.part is Part.DIRECTOR else _GENRE)


def _of_casting() -> Iterator[Found]:
    edition = casting.default_edition()
    for card in edition.cards:
        for question in card:
            yield from _found("casting", wording(question), 80, _QUESTION)
    for tile in edition.tiles:
        for candidate in (tile.actress, tile.actor):
            yield from _found("casting", looks(candidate), 96, _LOOKS)


def _found(game: str, words: Text, longest: int, note: str) -> Iterator[Found]:
    """A name that is shown as it is written is no phrase."""
    if isinstance(words, Phrase):
        path = f"data/{game}/edition.toml"
        yield Found(path, words.message, words.context, longest=longest, note=note)
