"""The settings of servers."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from bot.store.connection import Repository
from data.languages import language
from engine.core.phrases import Language


class Server(BaseModel):
    model_config = ConfigDict(frozen=True)

    starters: Literal["moderators", "role", "everyone"] = "moderators"
    role_id: int | None = None
    games: tuple[str, ...] = ()  # the ids of those on offer; none means all
    channel_ids: tuple[int, ...] = ()  # none means anywhere
    threads: bool = False
    language: str | None = None  # the code of new tables' and seasons'; English until it is set
    format: str | None = None  # the key of the one that new tables have, if their game has it
    options: dict[str, str] = {}  # that they have whatever that format says, likewise
    home_id: int | None = None  # the channel or forum in which each table gets a thread or a post
    ping_role_id: int | None = None  # for new lobbies
    results_channel_id: int | None = None

    @property
    def say(self) -> Language:
        """The language of a public message that is no table's and no season's."""
        return language(self.language)


class Servers(Repository):
    async def get(self, guild_id: int) -> Server:
        rows = await self._db.run("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
        return next((Server.model_validate_json(settings) for (settings,) in rows), Server())

    async def save(self, guild_id: int, server: Server) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, server.model_dump_json())
        )
