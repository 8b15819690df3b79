"""What Movie Maker's commands and controls share."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from discord import app_commands

from bot import game
from bot.tables import sitting
from bot.ui.choices import Suggestions
from bot.ui.visit import Interaction, Visit
from engine.movie_maker import MovieMaker, View
from engine.movie_maker.actions import Action

Stage: TypeAlias = game.Stage[View]
Sitting: TypeAlias = sitting.Sitting[Action, View]

CAMERAS = "🔴🔵🟡🟢🟣⚪"  # the colours of the seats' pieces on the board


async def sit(visit: Visit) -> Sitting:
    return await sitting.sit(visit, MovieMaker)


async def watch(visit: Visit) -> Sitting:
    return await sitting.watch(visit, MovieMaker)


def completes(
    offer: Callable[[Sitting, str], Suggestions],
) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    return sitting.completer(sit, offer)


def command(name: str, does: str) -> Callable[[Any], game.AnyCommand]:
    """Other bots have a `/roll` too, so each description starts with the game's name."""

    def declare(callback: Any) -> game.AnyCommand:
        described = app_commands.command(name=name, description=f"Movie Maker: {does}")
        return described(app_commands.guild_only(callback))

    return declare
