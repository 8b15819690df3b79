"""What Casting's commands and controls share."""

from typing import TypeAlias

from discord import app_commands

from bot import game
from bot.handlers import table_context
from bot.handlers.slash_commands import CommandDecorator
from engine.casting import LETTERS, Casting, View
from engine.casting.actions import Action

TableView: TypeAlias = game.TableView[View]
TableContext: TypeAlias = table_context.TableContext[Action, View]

group = app_commands.Group(
    name="casting", description="Casting: whose answer belongs to which face?", guild_only=True
)
command = CommandDecorator("Casting", group)

_tables = table_context.GameTables(Casting)
as_player = _tables.as_player
as_spectator = _tables.as_spectator
autocomplete = _tables.autocomplete


def face_letter(face: int) -> str:
    return f"**{LETTERS[face]}**"
