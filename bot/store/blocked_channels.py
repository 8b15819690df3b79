"""The tables whose channels refuse the bot."""

from dataclasses import astuple, dataclass
from typing import Literal, TypeAlias

from bot.store.connection import Connection

Cause: TypeAlias = Literal["gone", "locked", "forbidden", "no access", "removed", "outage"]


@dataclass(frozen=True, slots=True)
class Block:
    cause: Cause
    refusals: int = 1
    retry_at: int | None = None  # when to try again unasked, if ever
    told: bool = False  # whether we have tried to DM somebody about it


class BlockedChannels:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def of(self, table_id: int) -> Block | None:
        rows = await self._db.run(
            "SELECT cause, refusals, retry_at, told FROM blocked_channels WHERE table_id = ?",
            (table_id,),
        )
        return next((Block(*row) for row in rows), None)

    async def tables_in(self, guild_id: int) -> set[int]:
        rows = await self._db.run(
            "SELECT table_id FROM blocked_channels JOIN tables ON id = table_id WHERE guild_id = ?",
            (guild_id,),
        )
        return {table_id for (table_id,) in rows}

    async def recoverable_in(self, guild_id: int) -> dict[int, int]:
        """The channel of each table that a change of permissions might unblock, by table."""
        rows = await self._db.run(
            """SELECT id, channel_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE guild_id = ? AND cause IN ('locked', 'forbidden', 'no access')""",
            (guild_id,),
        )
        return {row["id"]: row["channel_id"] for row in rows}

    async def without_access(self) -> dict[int, int]:
        """The channel of each table that we could not see when we last tried, by table."""
        rows = await self._db.run(
            """SELECT id, channel_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE cause = 'no access'"""
        )
        return {row["id"]: row["channel_id"] for row in rows}

    async def any_to_retry(self) -> bool:
        return bool(await self._db.run("SELECT 1 FROM blocked_channels WHERE retry_at"))

    async def servers_that_removed_us(self) -> list[int]:
        """The ids of the servers that removed the bot while games were live there."""
        rows = await self._db.run(
            """SELECT DISTINCT guild_id FROM blocked_channels JOIN tables ON id = table_id
            WHERE cause = 'removed' AND status IN ('lobby', 'playing')"""
        )
        return [guild_id for (guild_id,) in rows]

    async def save(self, table_id: int, block: Block) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO blocked_channels VALUES (?, ?, ?, ?, ?)",
            (table_id, *astuple(block)),
        )

    async def mark_told(self, table_id: int) -> None:
        await self._db.run("UPDATE blocked_channels SET told = 1 WHERE table_id = ?", (table_id,))

    async def remove(self, table_id: int) -> None:
        await self._db.run("DELETE FROM blocked_channels WHERE table_id = ?", (table_id,))
