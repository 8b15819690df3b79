"""The `/mod` commands. Each works on this channel's game, or on any that `table` names."""

from bot.commands.moderation import games, players
from bot.commands.moderation.common import group

__all__ = ["group", "routes"]

routes = [*games.routes, *players.routes]
