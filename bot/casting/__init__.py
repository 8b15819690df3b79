"""Casting on Discord."""

from bot.casting import agents, director, info_commands, lesson, pictures
from bot.casting.context import group
from bot.casting.game import CastingGame
from bot.casting.tally import tally
from bot.game import CommandLine
from bot.handlers.game_package import GamePackage

PACKAGE = GamePackage(
    game=CastingGame(),
    commands=[group],
    routes=[*agents.routes, *director.routes, *info_commands.routes, *lesson.routes],
    command_line=CommandLine(pictures.BY_NAME, tally),
)
