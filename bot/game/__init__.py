"""What a game supplies to the shared code. Its optional parts are in `parts`."""

from bot.game.command_line import CommandLine
from bot.game.definition import AnyGame, Game, Manual, NewerRules, Setting
from bot.game.formats import Formats
from bot.game.length import Length
from bot.game.pictures import Pictures, PictureSpec, Replay
from bot.game.view import TableView, Words

__all__ = [
    "AnyGame",
    "CommandLine",
    "Formats",
    "Game",
    "Length",
    "Manual",
    "NewerRules",
    "PictureSpec",
    "Pictures",
    "Replay",
    "Setting",
    "TableView",
    "Words",
]
