"""The slash commands and controls that every game shares."""

from collections.abc import Iterator, Mapping
from typing import Any

from discord import app_commands

from bot.commands import (
    catching_up,
    game,
    lobby,
    manual,
    mod,
    notify,
    opening,
    options,
    overview,
    presets,
    privacy,
    seats,
    setup,
    stats,
    undo,
)
from bot.game import AnyCommand, AnyGame
from bot.ui import confirm
from bot.ui.routes import Route


def slash_commands(games: Mapping[str, AnyGame]) -> Iterator[AnyCommand]:
    titles = [app_commands.Choice(name=one.title, value=one.id) for one in games.values()]
    yield from (game.game_group(titles), mod.group, setup.setup, *manual.commands(titles))
    yield from (overview.mygames, notify.notify, stats.stats, privacy.privacy)
    for one in games.values():
        yield from one.commands


def routes(games: Mapping[str, AnyGame]) -> Iterator[Route[Any, Any]]:
    for module in (catching_up, confirm, game, lobby, manual, mod, opening, options):
        yield from module.routes
    for module in (presets, privacy, seats, undo):
        yield from module.routes
    for one in games.values():
        yield from one.routes
