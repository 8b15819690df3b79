"""What Movie Maker's commands and controls share."""

from typing import TypeAlias

from bot import game
from bot.handlers import table_context
from bot.handlers.slash_commands import CommandDecorator
from engine.movie_maker import MovieMaker, View
from engine.movie_maker.actions import Action

TableView: TypeAlias = game.TableView[View]
TableContext: TypeAlias = table_context.TableContext[Action, View]

SEAT_EMOJI = "🔴🔵🟡🟢🟣⚪"  # the colours of the seats' pieces on the board

command = CommandDecorator("Movie Maker", guild_only=True)

_tables = table_context.GameTables(MovieMaker)
as_player = _tables.as_player
as_spectator = _tables.as_spectator
page = _tables.page
autocomplete = _tables.autocomplete
