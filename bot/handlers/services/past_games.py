"""Finding games that are over, and their results."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from pydantic import ValidationError

from bot.store import Result, Status, StoreError, Table
from bot.store.database import Store
from bot.store.results import PastGame, SeasonRecord
from bot.tables.history import History
from bot.tables.loader import GameLoader
from bot.tables.results import standings_of
from engine.core import Refused, Unreadable

log = logging.getLogger(__name__)


class PastGames:
    def __init__(self, store: Store, loader: GameLoader, history: History) -> None:
        self._store = store
        self._loader = loader
        self._history = history

    async def find(
        self, guild_id: int, game: str | None, season_id: int | None, players: Sequence[int]
    ) -> list[PastGame]:
        """Those that all these players were in. The last to end is first."""
        async with self._store.transaction() as db:
            return await db.results.past_games(guild_id, game, season_id, players)

    async def last_played_in(self, channel_id: int) -> int | None:
        async with self._store.transaction() as db:
            return await db.results.last_played_in(channel_id)

    async def season_records(self, season_id: int, game: str) -> list[SeasonRecord]:
        async with self._store.transaction() as db:
            return await db.results.season_records(season_id, game)

    async def standings(self, table: Table) -> list[Result]:
        """Empty if it was stopped or keeps no score. Release 0.1.0's are worked out, once."""
        if table.status is not Status.FINISHED:
            return []
        async with self._store.transaction() as db:
            stored = await db.results.of(table.id)
        if stored or not self._loader.games[table.game].rated:
            return stored
        try:
            session, entries = await self._loader.load(table), await self._history.entries(table)
            standings = await asyncio.to_thread(standings_of, session, entries)
        except (Refused, Unreadable, ValidationError):  # one broken game must not hide the rest
            log.warning("Table %d: cannot be loaded, so it has no standings", table.id)
            return []
        with suppress(StoreError):  # they can be shown even when the disk is full
            async with self._store.transaction() as db:
                if await db.tables.get(table.id) == table:  # nobody has been erased meanwhile
                    await db.results.add(table.id, standings)
        return standings
