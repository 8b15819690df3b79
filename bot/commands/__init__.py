"""The slash commands and controls that every game shares."""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import app_commands

from bot.commands import (
    find_game,
    game,
    game_history,
    game_lists,
    game_log,
    help_and_rules,
    lobby,
    lobby_options,
    moderation,
    my_move,
    new_game,
    notes,
    notify,
    open_games,
    order_presets,
    past_game,
    privacy,
    seasons,
    seats,
    setup,
    stats,
    undo,
)
from bot.handlers import confirmation
from bot.handlers.game_package import GamePackage
from bot.handlers.router import Route
from bot.handlers.slash_commands import AnyCommand

_SHARED_ROUTES = (
    *(confirmation.routes, game.routes, game_log.routes, help_and_rules.routes, lobby.routes),
    *(lobby_options.routes, moderation.routes, new_game.routes, order_presets.routes),
    *(privacy.routes, seats.routes, undo.routes),
    *(notify.routes, my_move.routes, game_lists.routes, seasons.routes),
    *(find_game.routes, open_games.routes, notes.routes),
    *(game_history.routes, past_game.routes, stats.routes),
)


def all_commands(packages: Sequence[GamePackage]) -> Iterator[AnyCommand]:
    games = [package.game for package in packages]
    titles = [app_commands.Choice(name=known.title, value=known.id) for known in games]
    for command in (game.new_command, help_and_rules.help_command, help_and_rules.rules_command):
        app_commands.choices(game=titles)(command)
    app_commands.choices(game=titles)(game.find_command)
    contests = [title for title, known in zip(titles, games, strict=True) if known.rated]
    app_commands.choices(game=contests)(seasons.opening.new_command)
    app_commands.choices(game=contests)(stats.stats)
    app_commands.choices(game=titles)(game.history_command)
    with_editions = [
        title for title, known in zip(titles, games, strict=True) if known.edition_format
    ]
    for edition_command in moderation.editions.group.commands:
        app_commands.choices(game=with_editions)(edition_command)
    setup.offer_choices(games)
    yield from (game.group, moderation.group, seasons.group, setup.setup)
    yield from (help_and_rules.help_command, help_and_rules.rules_command)
    yield from (game_lists.mygames, notify.notify, stats.stats, privacy.privacy)
    yield open_games.games
    for package in packages:
        yield from package.commands


def all_routes(packages: Sequence[GamePackage]) -> Iterator[Route[Any, Any]]:
    for routes in (*_SHARED_ROUTES, *(package.routes for package in packages)):
        yield from routes
