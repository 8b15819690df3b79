"""One change to a season, held in memory until it is saved whole."""

from dataclasses import replace
from typing import Any

from bot.messages.text import headed
from bot.store.seasons import Entrant, Season, SeasonTable


class SeasonChange:
    def __init__(self, season: Season, now: int) -> None:
        self.season = season
        self.now = now
        self.announcements: list[str] = []

    def update(self, **fields: Any) -> None:
        self.season = replace(self.season, **fields)

    def update_entrant(self, entrant: Entrant, **fields: Any) -> None:
        new, every = replace(entrant, **fields), self.season.entrants
        self.update(entrants=tuple(new if one.number == new.number else one for one in every))

    def update_table(self, table: SeasonTable, **fields: Any) -> None:
        """The table may be from an older copy of the season, so only these fields are set."""
        key, every = (table.round, table.number), self.season.tables
        changed = (
            replace(one, **fields) if (one.round, one.number) == key else one for one in every
        )
        self.update(tables=tuple(changed))

    def announce(self, text: str) -> None:
        self.announcements.append(headed(self.season.name, text))
