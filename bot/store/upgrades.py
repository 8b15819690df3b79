"""What is left to do after the migration to format 16, which SQL alone could not finish."""

import json
from collections.abc import Sequence

from bot.store.connection import Repository


class Upgrades(Repository):
    async def tables(self) -> list[int]:
        """The ids of the tables that wait, in the order in which they ended."""
        return await self._db.column(
            """SELECT table_id FROM tables_to_upgrade AS waiting ORDER BY (
                SELECT at FROM log WHERE table_id = waiting.table_id ORDER BY number DESC LIMIT 1
            ), table_id"""
        )

    async def unscored_seats(self, table_id: int) -> set[int]:
        """The seats that an older result has as left or absent."""
        sql = "SELECT seat FROM results WHERE table_id = ? AND seat NOTNULL AND score IS NULL"
        return set(await self._db.column(sql, (table_id,)))

    async def save_winners(self, table_id: int, entrants: Sequence[int]) -> None:
        """Tell a season who won one of its games."""
        await self._db.run(
            "UPDATE season_tables SET winners = ? WHERE table_id = ?",
            (json.dumps(entrants), table_id),
        )

    async def mark_table_done(self, table_id: int) -> None:
        await self._db.run("DELETE FROM tables_to_upgrade WHERE table_id = ?", (table_id,))

    async def leaderboards(self) -> list[tuple[int, str]]:
        """The servers and games whose ratings wait."""
        rows = await self._db.run("SELECT guild_id, game FROM ratings_to_upgrade")
        return [(guild_id, game) for guild_id, game in rows]

    async def mark_leaderboard_done(self, guild_id: int, game: str) -> None:
        await self._db.run(
            "DELETE FROM ratings_to_upgrade WHERE guild_id = ? AND game = ?", (guild_id, game)
        )
