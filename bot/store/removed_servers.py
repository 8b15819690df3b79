"""Servers that the bot is no longer in, and deleting what is stored for them."""

from collections.abc import Iterable

from bot.store.connection import Repository
from bot.store.identity import Identity
from bot.store.tables import NOWHERE

# Besides `tables`. All else that belongs to a server goes with its tables and seasons.
_WITH_GUILD_ID = (
    *("seasons", "servers", "ratings", "player_records"),
    *("queue", "server_editions", "default_editions", "ratings_to_upgrade"),
)


class RemovedServers(Repository):
    async def bot_id(self) -> int | None:
        """The bot whose servers these are, unless none has been recorded yet."""
        bot_id: int | None = await self._db.value("SELECT bot_id FROM owner")
        return bot_id

    async def save_bot_id(self, bot_id: int) -> None:
        await self._db.run("INSERT OR REPLACE INTO owner VALUES (1, ?)", (bot_id,))

    async def all(self) -> dict[int, int]:
        """When each server's removal of the bot was noticed, by server id."""
        return await self._db.mapping("SELECT guild_id, at FROM removed_servers")

    async def add(self, guild_ids: Iterable[int], now: int) -> None:
        """Record that servers have removed the bot. A server already listed keeps its time."""
        await self._db.run_with_rows(
            "INSERT OR IGNORE INTO removed_servers VALUES {rows}",
            [(guild_id, now) for guild_id in guild_ids],
        )

    async def cancel(self, guild_ids: Iterable[int]) -> None:
        await self._db.run_with_rows(
            "DELETE FROM removed_servers WHERE guild_id IN (VALUES {rows})",
            [(guild_id,) for guild_id in guild_ids],
        )

    async def stored_guild_ids(self) -> set[int]:
        """Every server of which anything is stored."""
        selects = (
            f"SELECT guild_id FROM {table}" for table in ("tables", "results", *_WITH_GUILD_ID)
        )
        return set(await self._db.column(" UNION ".join(selects))) - {NOWHERE}

    async def delete_some(self, guild_id: int, before: int) -> bool:
        """Delete one of its games, or else all the rest, and say whether there is more to do.

        Does nothing unless the server removed us before that time, and has not had us back.
        """
        due = "SELECT 1 FROM removed_servers WHERE guild_id = ? AND at < ?"
        if not await self._db.run(due, (guild_id, before)):
            return False
        if await self._db.run(
            """DELETE FROM tables WHERE id = (SELECT id FROM tables WHERE guild_id = ? LIMIT 1)
            RETURNING 1""",
            (guild_id,),
        ):
            await Identity(self._db).count_deleted_game()
            return True
        for table in (*_WITH_GUILD_ID, "removed_servers"):
            await self._db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        return False
