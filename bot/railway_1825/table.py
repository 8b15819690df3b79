"""What the `/1825` commands and controls share."""

from collections.abc import Callable
from typing import Any, TypeAlias

from discord import app_commands

from bot import game
from bot.tables import sitting
from bot.ui.visit import Visit, slash
from engine.railway_1825 import Railway1825, View
from engine.railway_1825.actions import Move

Stage: TypeAlias = game.Stage[View]
Sitting: TypeAlias = sitting.Sitting[Move, View]

group = app_commands.Group(name="1825", description="1825: railways and shares", guild_only=True)


async def sit(visit: Visit) -> Sitting:
    return await sitting.sit(visit, Railway1825)


async def watch(visit: Visit) -> Sitting:
    return await sitting.watch(visit, Railway1825)


def command(name: str, does: str, /, **options: str) -> Callable[[Any], Any]:
    def declare(handler: Any) -> Any:
        callback = app_commands.describe(**options)(slash(handler))
        return group.command(name=name, description=f"1825: {does}")(callback)

    return declare
