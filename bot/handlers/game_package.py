"""All that one game's package hands to the registry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.game import AnyGame, CommandLine
from bot.handlers.router import Route
from bot.handlers.slash_commands import AnyCommand


@dataclass(frozen=True, slots=True)
class GamePackage:
    game: AnyGame
    commands: Sequence[AnyCommand]
    routes: Sequence[Route[Any, Any]]
    command_line: CommandLine[Any, Any]
