"""Loading a stored table: the rules that it pinned, its state and its texts."""

import asyncio
import json
import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.game import AnyGame
from bot.store import Entry, Status, Table
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable, events_of
from bot.tables.log import replay
from engine.core.export import AnyRules

log = logging.getLogger(__name__)

_MOST_RULES = 64  # kept at once; 1825 alone has thousands of choices of options


class GameLoader:
    """Keeps the rules for recent editions and choices of options, and no games in play."""

    def __init__(
        self, store: Store, games: Mapping[str, AnyGame], *, practice: bool = True
    ) -> None:
        self.games = games
        self._practice = practice
        self._store = store
        self._rules: dict[tuple[object, ...], AnyRules] = {}

    async def rules(self, table: Table) -> AnyRules:
        """Raises `NewerRules` if this release does not have the table's version."""
        key = (table.game, table.rules_version, table.edition, *sorted(table.options.items()))
        if (rules := self._rules.pop(key, None)) is None:
            load = self.games[table.game].rules_for(table.rules_version).load
            async with self._store.transaction() as db:
                edition = await db.editions.content(table.edition)
            rules = await asyncio.to_thread(lambda: load(json.loads(edition), table.options))
        self._rules[key] = rules
        if len(self._rules) > _MOST_RULES:
            del self._rules[next(iter(self._rules))]
        return rules

    async def load(self, table: Table) -> LoadedTable:
        """A damaged snapshot is rebuilt from the log, and is saved with the next change."""
        game, rules = self.games[table.game], await self.rules(table)
        offers_practice = self._practice and game.computers.can_be_practised
        loaded = LoadedTable(table, game, rules, offers_practice=offers_practice)
        if table.snapshot is None and table.status in (Status.LOBBY, Status.STOPPED):
            return loaded
        try:
            state = await asyncio.to_thread(loaded.rules.states.validate_json, table.snapshot or "")
        except ValidationError:
            log.warning("Table %d: its snapshot is damaged, so its log is replayed", table.id)
            state = (await replay.state_at(self._store, loaded, table.moves)).state
        summary = table.vote and table.vote.summary
        return await self.with_texts_of(
            replace(loaded, state=state), summary.moves if summary else ()
        )

    async def with_texts_of(self, loaded: LoadedTable, moves: Sequence[Entry]) -> LoadedTable:
        """As `with_texts`, for the events of these moves."""
        events = []
        if moves and loaded.table.text_count:
            events = await asyncio.to_thread(events_of, loaded, moves)
        return await self.with_texts(loaded, events)

    async def with_texts(self, loaded: LoadedTable, events: Sequence[Any] = ()) -> LoadedTable:
        """Add the texts that are needed to show the table's state and these events."""
        if not loaded.table.text_count:
            return loaded
        numbers = await asyncio.to_thread(loaded.game.writing.text_numbers, loaded.view(), events)
        texts = await self.texts(loaded.table, numbers)
        return replace(loaded, texts={**loaded.texts, **texts})

    async def texts(self, table: Table, numbers: Collection[int] | None = None) -> dict[int, str]:
        """Those with these numbers, or else all."""
        async with self._store.transaction() as db:
            wanted = range(table.text_count) if numbers is None else numbers
            return await db.texts.get(table.id, wanted)

    async def text_by(self, table: Table, number: int, user_id: int) -> str | None:
        """A text, if this user wrote it and it has not been erased."""
        async with self._store.transaction() as db:
            return await db.texts.written_by(table.id, number, user_id)
