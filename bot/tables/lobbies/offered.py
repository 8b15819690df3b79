"""Which games can be begun: those that the host runs, less any that a server does without.

Every game's rules stay loaded, so its past games can still be shown, exported and erased.
"""

from collections.abc import Mapping

from bot.game import AnyGame
from bot.store import Server
from bot.store.database import Store
from engine.core import Refused
from engine.core.phrases import either


class OfferedGames:
    def __init__(self, store: Store, hosted: Mapping[str, AnyGame]) -> None:
        self.hosted = hosted
        self._store = store

    def by(self, server: Server) -> Mapping[str, AnyGame]:
        """A server's games by id, its default first. It has all if its own have been dropped."""
        chosen = {game_id: game for game_id, game in self.hosted.items() if game_id in server.games}
        return chosen or self.hosted

    async def on(self, guild_id: int | None) -> Mapping[str, AnyGame]:
        """The games of a server, or in a DM all that the host runs."""
        if guild_id is None:
            return self.hosted
        async with self._store.transaction() as db:
            return self.by(await db.servers.get(guild_id))

    async def choose(self, guild_id: int | None, game_id: str | None) -> AnyGame:
        """The game that was asked for, or else the default. Refuses one that is not on offer."""
        games = await self.on(guild_id)
        if game := games.get(game_id or next(iter(games))):
            return game
        titles = either(f"**{game.title}**" for game in games.values())
        raise Refused("That game is not on offer here. You can play {games}.", games=titles)
