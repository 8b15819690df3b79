"""Lights, Camera, Action! on Discord."""

from bot.game import CommandLine
from bot.handlers.game_package import GamePackage
from bot.lca import actors, checks, directing, fights, own_post, pictures, posts
from bot.lca.context import group
from bot.lca.game import LcaGame
from bot.lca.panel import (
    calls,
    casting,
    chair,
    character,
    corrections,
    fighting,
    overview,
    spotlight,
    story,
)
from bot.lca.screenplay import downloads

_PANEL = (calls, casting, chair, character, corrections, fighting, overview, spotlight, story)

PACKAGE = GamePackage(
    game=LcaGame(),
    commands=[group, posts.add_to_film],
    routes=[
        route
        for module in (actors, checks, directing, fights, own_post, posts, downloads, *_PANEL)
        for route in module.routes
    ],
    command_line=CommandLine(pictures.BY_NAME),
)
