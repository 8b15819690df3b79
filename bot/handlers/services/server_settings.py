"""Reading and changing a server's settings."""

from collections.abc import Callable

from bot.store import Server
from bot.store.database import Store


class ServerSettings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, guild_id: int) -> Server:
        async with self._store.transaction() as db:
            return await db.servers.get(guild_id)

    async def update(self, guild_id: int, edit: Callable[[Server], Server]) -> Server:
        async with self._store.transaction() as db:
            server = edit(await db.servers.get(guild_id))
            await db.servers.save(guild_id, server)
        return server
