"""The slash commands and controls that every game shares."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from discord import app_commands

from bot.commands import (
    copies,
    find_game,
    finish,
    follow,
    game,
    game_history,
    game_lists,
    game_log,
    game_review,
    help_and_rules,
    hints,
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
    practice,
    privacy,
    seasons,
    seats,
    setup,
    stats,
    undo,
)
from bot.game import AnyGame
from bot.handlers import confirmation
from bot.handlers.command_words import WordedChoice
from bot.handlers.game_package import GamePackage
from bot.handlers.router import Route
from bot.handlers.slash_commands import AnyCommand

_SHARED_ROUTES = (
    *(confirmation.routes, game.routes, game_log.routes, help_and_rules.routes, lobby.routes),
    *(lobby_options.routes, moderation.routes, new_game.routes, order_presets.routes),
    *(privacy.routes, seats.routes, undo.routes, finish.routes),
    *(notify.routes, my_move.routes, game_lists.routes, seasons.routes),
    *(find_game.routes, open_games.routes, notes.routes, follow.routes, practice.routes),
    *(game_history.routes, past_game.routes, game_review.routes, stats.routes, hints.routes),
    copies.routes,
)


def all_commands(
    packages: Sequence[GamePackage], hosted: Collection[str] | None = None
) -> Iterator[AnyCommand]:
    """The shared commands, and those of the games whose ids are `hosted`, by default all."""
    known = [package.game for package in packages]
    games = [one for one in known if not hosted or one.id in hosted]
    _offer(games, game.new_command, game.find_command, practice.practice)
    _offer(games, help_and_rules.help_command, help_and_rules.rules_command)
    _offer((one for one in games if one.rated), seasons.opening.new_command)
    _offer((one for one in games if one.edition_format), *moderation.editions.group.commands)
    # A game that the host has dropped keeps its records.
    _offer(known, game.history_command)
    _offer((one for one in known if one.rated), stats.stats)
    setup.offer_choices(known)
    notify.offer_choices()
    yield from (game.group, moderation.group, seasons.group, setup.setup)
    yield from (help_and_rules.help_command, help_and_rules.rules_command)
    yield from (game_lists.mygames, notify.notify, stats.stats, privacy.privacy)
    yield from (open_games.games, practice.practice)
    for package in packages:
        if package.game in games:
            yield from package.commands


def _offer(games: Iterable[AnyGame], *commands: AnyCommand) -> None:
    """Make these games the choices of each command's option `game`."""
    titles: list[app_commands.Choice[str]] = [WordedChoice(one.title, one.id) for one in games]
    for command in commands:
        app_commands.choices(game=titles)(command)


def all_routes(packages: Sequence[GamePackage]) -> Iterator[Route[Any, Any]]:
    """Those of a game that the host has dropped too, since its finished games have buttons."""
    for routes in (*_SHARED_ROUTES, *(package.routes for package in packages)):
        yield from routes
