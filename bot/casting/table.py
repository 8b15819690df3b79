"""What Casting's commands and controls share."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from discord import app_commands

from bot import game
from bot.tables import sitting
from bot.ui.choices import Suggestions
from bot.ui.visit import Interaction, Visit
from engine.casting import LETTERS, Casting, View
from engine.casting.actions import Action

Stage: TypeAlias = game.Stage[View]
Sitting: TypeAlias = sitting.Sitting[Action, View]

group = app_commands.Group(
    name="casting", description="Casting: whose answer belongs to which face?", guild_only=True
)


async def sit(visit: Visit) -> Sitting:
    return await sitting.sit(visit, Casting)


async def watch(visit: Visit) -> Sitting:
    return await sitting.watch(visit, Casting)


def completes(
    offer: Callable[[Sitting, str], Suggestions],
) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    return sitting.completer(sit, offer)


def command(name: str, does: str) -> Callable[[Any], game.AnyCommand]:
    return group.command(name=name, description=f"Casting: {does}")


def letter(face: int) -> str:
    return f"**{LETTERS[face]}**"
