"""Finding what an edition says that would make no difference to play."""

from collections.abc import Iterator
from operator import attrgetter

from engine.core.errors import at
from engine.core.phrases import Text, phrase
from engine.movie_maker.edition import Edition, Square, SquareKind

_TAKE_AN_AMOUNT = (SquareKind.LOCATIONS, SquareKind.BEARER)

# The fields that count only on a board that has every one of these squares.
_SQUARES_NEEDED = {
    "oscars": (SquareKind.OSCAR,),
    "prices.oscar": (SquareKind.OSCAR,),
    "prices.company": (SquareKind.COMPANY,),
    "prices.company_bonus": (SquareKind.COMPANY,),
    "prices.rent": (SquareKind.COMPANY,),
    "prices.rent_per_film": (SquareKind.COMPANY,),
    "prices.star_trouble": (SquareKind.STAR_TROUBLE,),
    "prices.retake": (SquareKind.RETAKE,),
    "prices.charity": (SquareKind.CHARITY,),
    "prices.publicity_break": (SquareKind.PUBLICITY_BREAK, SquareKind.CHARITY),
    "prices.bad_publicity": (SquareKind.BAD_PUBLICITY,),
    "prices.bad_weather": (SquareKind.BAD_WEATHER,),
}


def ignored_fields(edition: Edition, original: Edition) -> Iterator[Text]:
    """A line for each ignored field: its name, why it is ignored and what to do instead.

    Every price must be given, so one is named only if it differs from the `original` that the
    file was copied from. Taking a square off the board is then no mistake.
    """
    yield from _on_squares(edition)
    yield from _in_genres(edition)
    kinds = {square.kind for square in edition.board}
    for field, needed in _SQUARES_NEEDED.items():
        missing = [kind for kind in needed if kind not in kinds]
        if missing and attrgetter(field)(edition) != (usual := attrgetter(field)(original)):
            problem = phrase(
                "play would ignore it, as the board has no {kind} square. "
                "Add one, or put it back to {value}",
                kind=missing[0],
                value=f"{usual:_}",
            )
            yield at(field, problem)


def _on_squares(edition: Edition) -> Iterator[Text]:
    for number, square in enumerate(edition.board):
        if square.amount and square.kind not in _TAKE_AN_AMOUNT:
            yield at(f"board.{number}.amount", _ignored_amount(square))
        if number and square.kind is SquareKind.BOX_OFFICE:
            problem = phrase(
                "play would ignore a second box office, as only the first square pays. "
                "Give {square} another kind",
                square=square.name,
            )
            yield at(f"board.{number}.kind", problem)


def _ignored_amount(square: Square) -> Text:
    for field, kinds in _SQUARES_NEEDED.items():
        if kinds[0] is square.kind and field.startswith("prices."):
            return phrase(
                "play would ignore an amount on {square}. "
                "Remove it, and set {field}, which is for every {kind} square",
                square=square.name,
                field=field,
                kind=square.kind,
            )
    return phrase("play would ignore an amount on {square}. Remove it", square=square.name)


def _in_genres(edition: Edition) -> Iterator[Text]:
    with_stories = {story.genre for story in edition.stories}
    for number, genre in enumerate(edition.genres):
        if genre.id not in with_stories:
            problem = phrase(
                "play would ignore {genre}, as no story has that genre. "
                "Add a story, or remove the genre",
                genre=genre.name,
            )
            yield at(f"genres.{number}", problem)
        elif genre.locations > edition.locations:
            problem = phrase(
                "{genre} could never be filmed, as it needs {needed} locations "
                "and the game has {supply}",
                genre=genre.name,
                needed=genre.locations,
                supply=edition.locations,
            )
            yield at(f"genres.{number}.locations", problem)
