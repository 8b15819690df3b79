"""What a game supplies to the shared code, split by who asks for it."""

from bot.game.command_line import CommandLine
from bot.game.definition import (
    AnyGame,
    DealReview,
    EditionFormat,
    Game,
    GameMaster,
    Manual,
    NewerRules,
    Preset,
    Setting,
    Turn,
)
from bot.game.digest import DigestParts, Holding
from bot.game.length import Length
from bot.game.pictures import Pictures, PictureSpec, Replay
from bot.game.view import TableView, Words

__all__ = [
    "AnyGame",
    "CommandLine",
    "DealReview",
    "DigestParts",
    "EditionFormat",
    "Game",
    "GameMaster",
    "Holding",
    "Length",
    "Manual",
    "NewerRules",
    "PictureSpec",
    "Pictures",
    "Preset",
    "Replay",
    "Setting",
    "TableView",
    "Turn",
    "Words",
]
