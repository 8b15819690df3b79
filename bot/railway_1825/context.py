"""What the `/1825` commands and controls share."""

from typing import TypeAlias

from discord import app_commands

from bot import game
from bot.handlers import table_context
from bot.handlers.slash_commands import CommandDecorator
from engine.railway_1825 import Railway1825, View
from engine.railway_1825.actions import Move

TableView: TypeAlias = game.TableView[View]
TableContext: TypeAlias = table_context.TableContext[Move, View]

group = app_commands.Group(name="1825", description="1825: railways and shares", guild_only=True)
command = CommandDecorator("1825", group)

_tables = table_context.GameTables(Railway1825)
as_player = _tables.as_player
as_spectator = _tables.as_spectator
autocomplete = _tables.autocomplete
