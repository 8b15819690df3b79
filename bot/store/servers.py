"""Each server's settings."""

from typing import Literal

import aiosqlite
from pydantic import BaseModel, ConfigDict


class Server(BaseModel):
    model_config = ConfigDict(frozen=True)

    starters: Literal["moderators", "role", "everyone"] = "moderators"
    role_id: int | None = None
    channel_ids: tuple[int, ...] = ()  # none means anywhere
    threads: bool = False


class Servers:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def get(self, guild_id: int) -> Server:
        rows = await self._db.execute_fetchall(
            "SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)
        )
        return next((Server.model_validate_json(settings) for (settings,) in rows), Server())

    async def save(self, guild_id: int, server: Server) -> None:
        await self._db.execute(
            "INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, server.model_dump_json())
        )
