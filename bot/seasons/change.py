"""One change to a season, held in memory until it is saved whole."""

from dataclasses import replace

from bot.messages.text import headed
from bot.store.seasons import Entrant, Season, SeasonTable
from engine.core.phrases import Text


class SeasonChange:
    def __init__(self, season: Season, now: int) -> None:
        self.season = season
        self.now = now
        self.announcements: list[str] = []

    def set_entrant(self, new: Entrant) -> None:
        entrants = (new if one.number == new.number else one for one in self.season.entrants)
        self.season = replace(self.season, entrants=tuple(entrants))

    def set_table(self, new: SeasonTable) -> None:
        old = self.latest(new)
        tables = (new if one is old else one for one in self.season.tables)
        self.season = replace(self.season, tables=tuple(tables))

    def latest(self, table: SeasonTable) -> SeasonTable:
        """The season's own copy of a table, which may have been read before the change."""
        key = (table.round, table.number)
        return next(one for one in self.season.tables if (one.round, one.number) == key)

    def announce(self, text: Text) -> None:
        say = self.season.say
        self.announcements.append(headed(say, self.season.name, say(text)))
