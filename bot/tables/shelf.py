"""The games, and the rules that tables have pinned."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.game import AnyGame, Stage
from bot.store import Status, Table, Transaction
from engine.core import Decision, Seat
from engine.core.export import AnyRules


@dataclass(frozen=True, slots=True)
class Session:
    """A table, opened for the length of one request. A lobby has no state."""

    table: Table
    game: AnyGame
    rules: AnyRules
    state: Any

    def stage(self, seat: Seat | None = None) -> Stage[Any]:
        return Stage(self.table, self.rules.view(self.state, seat))

    def decisions(self) -> list[Decision]:
        if self.table.status is not Status.PLAYING:
            return []
        return list(self.rules.decisions(self.stage().view))

    async def default(self, seat: Seat, decision: int) -> Any:
        """Off the event loop, because it may be a search."""
        return await asyncio.to_thread(self.rules.default, self.stage(seat).view, decision)

    def in_play(self) -> list[Seat]:
        seats = self.rules.in_play(self.stage().view)
        return [seat for seat in seats if seat < len(self.table.members)]

    def people(self) -> list[Seat]:
        """The seats that are still in play and that people play."""
        return [seat for seat in self.in_play() if self.table.members[seat].person]


class Shelf:
    """Keeps one set of rules for each edition and choice of options, and no games in play."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self._rules: dict[tuple[object, ...], AnyRules] = {}

    async def rules(self, db: Transaction, table: Table) -> AnyRules:
        key = (table.game, table.edition, *sorted(table.options.items()))
        if key not in self._rules:
            edition = await db.tables.edition(table.edition)
            self._rules[key] = self.games[table.game].rules.load(edition, table.options)
        return self._rules[key]

    async def open(self, db: Transaction, table: Table) -> Session:
        rules = await self.rules(db, table)
        state = rules.states.validate_json(table.snapshot) if table.snapshot else None
        return Session(table, self.games[table.game], rules, state)
