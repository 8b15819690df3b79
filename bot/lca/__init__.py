"""Lights, Camera, Action! on Discord."""

from bot.game import CommandLine
from bot.handlers.game_package import GamePackage
from bot.lca import actors, cast, checks, directing, fights, pictures
from bot.lca.context import group
from bot.lca.game import LcaGame

PACKAGE = GamePackage(
    game=LcaGame(),
    commands=[group],
    routes=[*actors.routes, *cast.routes, *checks.routes, *directing.routes, *fights.routes],
    command_line=CommandLine(pictures.BY_NAME),
)
