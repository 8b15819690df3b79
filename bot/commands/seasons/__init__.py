"""The `/season` commands, and the buttons on a season's message."""

from bot.commands.seasons import entrants, moderating, opening
from bot.commands.seasons.common import group

__all__ = ["group", "opening", "routes"]

routes = [*entrants.routes, *moderating.routes]
