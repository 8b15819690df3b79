"""Finding what an edition says that would make no difference to play."""

from collections.abc import Iterator
from operator import attrgetter

from engine.movie_maker.edition import Edition, SquareKind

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


def ignored_fields(edition: Edition, original: Edition) -> Iterator[str]:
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
            yield (
                f"{field}: play would ignore it, as the board has no {missing[0]} square. "
                f"Add one, or put it back to {usual:_}"
            )


def _on_squares(edition: Edition) -> Iterator[str]:
    for number, square in enumerate(edition.board):
        if square.amount and square.kind not in _TAKE_AN_AMOUNT:
            prices = (field for field, kinds in _SQUARES_NEEDED.items() if kinds[0] is square.kind)
            price = next((field for field in prices if field.startswith("prices.")), None)
            instead = f", and set {price}, which is for every {square.kind} square" if price else ""
            yield (
                f"board.{number}.amount: play would ignore an amount on {square.name}. "
                f"Remove it{instead}"
            )
        if number and square.kind is SquareKind.BOX_OFFICE:
            yield (
                f"board.{number}.kind: play would ignore a second box office, "
                f"as only the first square pays. Give {square.name} another kind"
            )


def _in_genres(edition: Edition) -> Iterator[str]:
    with_stories = {story.genre for story in edition.stories}
    for number, genre in enumerate(edition.genres):
        if genre.id not in with_stories:
            yield (
                f"genres.{number}: play would ignore {genre.name}, as no story has that genre. "
                "Add a story, or remove the genre"
            )
        elif genre.locations > edition.locations:
            yield (
                f"genres.{number}.locations: {genre.name} could never be filmed, as it needs "
                f"{genre.locations} locations and the game has {edition.locations}"
            )
