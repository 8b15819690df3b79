"""Finding games that are over."""

from collections.abc import AsyncIterator

from bot.store.database import Store
from bot.store.results import PastGame, PastSearch

_A_READ = 32  # games


class PastGames:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def beyond(
        self, search: PastSearch, table_id: int, *, newer: bool = False
    ) -> AsyncIterator[PastGame]:
        """The games that ended before a table's, or after it. They are read only as needed."""
        while True:
            async with self._store.transaction() as db:
                games = await db.results.past_games(search, table_id, _A_READ, newer=newer)
            for game in games:
                yield game
            if len(games) < _A_READ:
                return
            table_id = games[-1].table_id

    async def last_played_in(self, channel_id: int) -> int | None:
        async with self._store.transaction() as db:
            return await db.results.last_played_in(channel_id)
