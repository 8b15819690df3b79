"""Finding games that are over."""

from collections.abc import Sequence

from bot.store.database import Store
from bot.store.results import PastGame


class PastGames:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(
        self, guild_id: int, game: str | None, season_id: int | None, players: Sequence[int]
    ) -> list[PastGame]:
        """The games that all these players were in. The last to end is first."""
        async with self._store.transaction() as db:
            return await db.results.past_games(guild_id, game, season_id, players)

    async def last_played_in(self, channel_id: int) -> int | None:
        async with self._store.transaction() as db:
            return await db.results.last_played_in(channel_id)
