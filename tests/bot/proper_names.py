"""The names that Backlot itself supplies, and that are the same in every language."""

from functools import cache
from zoneinfo import available_timezones

from bot.registry import GAMES
from data import movie_maker, railway_1825
from data.languages import languages
from data.table_names import made_up_name

_TABLE_NAMES = 899


@cache
def proper_names():
    return (
        *(game.title for game in GAMES.values()),
        *(language.name for language in languages().values()),
        *map(made_up_name, range(_TABLE_NAMES)),
        *(zone for zone in available_timezones() if "/" in zone or zone == "UTC"),
        *_people_of_the_lessons(),
        *_people_and_companies_of_movie_maker(),
        *_companies_and_places_of_1825(),
        *_notation_of_1825(),
    )


def _people_of_the_lessons():
    for game in GAMES.values():
        if lesson := game.computers.practice.lesson:
            yield from lesson.names


def _people_and_companies_of_movie_maker():
    edition = movie_maker.default_edition()
    yield from (card.name for card in edition.cards.values() if not card.genre)
    yield from edition.companies


def _companies_and_places_of_1825():
    edition = railway_1825.default_edition()
    for initials, company in (edition.charters | edition.privates).items():
        yield from (initials, company.name, company.name.removesuffix(" Company"))
    for section in edition.sections:
        for place in section.hexes.values():
            yield from (place.name, place.name.partition(" & ")[0])


def _notation_of_1825():
    edition = railway_1825.default_edition()
    yield from (tile.label for tile in (*edition.tiles.values(), *edition.printed.values()))
    yield from (phase.name for phase in edition.phases)
