"""Lights, Camera, Action! on Discord."""

from bot.game import CommandLine
from bot.handlers.game_package import GamePackage
from bot.lca import actors, checks, directing, fights, pictures
from bot.lca.context import group
from bot.lca.game import LcaGame
from bot.lca.panel import calls, casting, chair, character, corrections, fighting, overview, story
from bot.lca.screenplay import downloads

_PANEL = (calls, casting, chair, character, corrections, fighting, overview, story)

PACKAGE = GamePackage(
    game=LcaGame(),
    commands=[group],
    routes=[
        route
        for module in (actors, checks, directing, fights, downloads, *_PANEL)
        for route in module.routes
    ],
    command_line=CommandLine(pictures.BY_NAME),
)
