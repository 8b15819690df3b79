"""The `/mod` commands. Most work on this channel's game, or on any that `table` names."""

from bot.commands.moderation import deals, editions, games, players, texts
from bot.commands.moderation.common import group

__all__ = ["deals", "editions", "group", "routes", "texts"]

routes = [*editions.routes, *games.routes, *players.routes]
