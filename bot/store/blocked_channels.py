"""The tables whose channels refuse the bot."""

from dataclasses import astuple, dataclass
from typing import Literal, TypeAlias

from bot.store.connection import Repository

Cause: TypeAlias = Literal["gone", "locked", "forbidden", "no access", "removed", "outage"]


@dataclass(frozen=True, slots=True)
class Block:
    cause: Cause
    refusals: int = 1
    retry_at: int | None = None  # when to try again unasked, if ever
    told: bool = False  # whether we have tried to DM somebody about it


class BlockedChannels(Repository):
    async def of(self, table_id: int) -> Block | None:
        rows = await self._db.run(
            "SELECT cause, refusals, retry_at, told FROM blocked_channels WHERE table_id = ?",
            (table_id,),
        )
        return next((Block(*row) for row in rows), None)

    async def tables_in(self, guild_id: int) -> set[int]:
        sql = "SELECT id FROM blocked_channels JOIN tables ON id = table_id WHERE guild_id = ?"
        return set(await self._db.column(sql, (guild_id,)))

    async def recoverable_in(self, guild_id: int) -> dict[int, int]:
        """The channel of each table that a change of permissions might unblock, by table."""
        return await self._db.mapping(
            """SELECT id, channel_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE guild_id = ? AND cause IN ('locked', 'forbidden', 'no access')""",
            (guild_id,),
        )

    async def without_access(self) -> dict[int, int]:
        """The channel of each table that we could not see when we last tried, by table."""
        return await self._db.mapping(
            """SELECT id, channel_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE cause = 'no access'"""
        )

    async def any_to_retry(self) -> bool:
        return bool(await self._db.run("SELECT 1 FROM blocked_channels WHERE retry_at"))

    async def servers_that_removed_us(self) -> list[int]:
        """The ids of the servers that removed the bot while games were live there."""
        return await self._db.column(
            """SELECT DISTINCT guild_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE cause = 'removed' AND status IN ('lobby', 'playing')"""
        )

    async def save(self, table_id: int, block: Block) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO blocked_channels VALUES (?, ?, ?, ?, ?)",
            (table_id, *astuple(block)),
        )

    async def mark_told(self, table_id: int) -> None:
        await self._db.run("UPDATE blocked_channels SET told = 1 WHERE table_id = ?", (table_id,))

    async def remove(self, table_id: int) -> None:
        await self._db.run("DELETE FROM blocked_channels WHERE table_id = ?", (table_id,))
