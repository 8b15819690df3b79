"""The games, and the rules that tables have pinned."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.game import AnyGame, Stage
from bot.store import Status, Table, Transaction
from bot.tables import history
from engine.core import Decision, Seat
from engine.core.export import AnyRules

log = logging.getLogger(__name__)

_MOST_RULES = 64  # kept at once; 1825 alone has thousands of choices of options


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
    """Keeps the rules for recent editions and choices of options, and no games in play."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self._rules: dict[tuple[object, ...], AnyRules] = {}

    async def rules(self, db: Transaction, table: Table) -> AnyRules:
        key = (table.game, table.edition, *sorted(table.options.items()))
        if (rules := self._rules.pop(key, None)) is None:
            edition = await db.tables.edition(table.edition)
            rules = self.games[table.game].rules.load(edition, table.options)
        self._rules[key] = rules
        if len(self._rules) > _MOST_RULES:
            del self._rules[next(iter(self._rules))]
        return rules

    async def open(self, db: Transaction, table: Table) -> Session:
        """A damaged snapshot is rebuilt from the log, and is saved with the next change."""
        session = Session(table, self.games[table.game], await self.rules(db, table), None)
        if table.snapshot is None and table.status in (Status.LOBBY, Status.STOPPED):
            return session
        try:
            state = session.rules.states.validate_json(table.snapshot or "")
        except ValidationError:
            log.warning("Table %d: its snapshot is damaged, so its log is replayed", table.id)
            entries = [one for one in await db.log.entries(table.id) if one.number <= table.moves]
            state = await history.rebuild(session, entries)
        return replace(session, state=state)
