"""The public API that programs, hosts and posted messages rely on, as lines that must remain."""

import inspect

from discord import app_commands

from bot import commands
from bot.app import create_bot
from bot.cli import parser
from bot.registry import PACKAGES
from bot.settings import Settings
from data.movie_maker import default_edition
from engine import core, movie_maker


def surface():
    return {*_slash_commands(), *_routes(), *_command_line(), *_settings(), *_python()}


def _slash_commands():
    for top in commands.all_commands(PACKAGES):
        every = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        for command in (node for node in every if isinstance(node, app_commands.Command)):
            required = [option.display_name for option in command.parameters if option.required]
            yield " ".join([f"/{command.qualified_name}", "needs", *(required or ["nothing"])])
            for option in command.parameters:
                line = f"/{command.qualified_name} {option.display_name}:{option.type.name}"
                yield from (line, *(f"{line} {choice.value}" for choice in option.choices))


def _routes():
    for route in commands.all_routes(PACKAGES):
        yield f"button {route.name} takes {next(n for n in range(20) if route.takes(n))}"


def _command_line():
    (subcommands,) = parser()._subparsers._group_actions
    for name, command in subcommands.choices.items():
        for action in command._actions:
            yield from (f"backlot {name} {flag}" for flag in action.option_strings or [action.dest])


def _settings():
    return (f"setting {name.upper()}" for name in Settings.model_fields)


def _python():
    """What docs/reference.md names, with each argument."""
    match, rules, game = core.Match, core.Rules, movie_maker
    named = [create_bot, default_edition, core.Refused, core.Player.choose, core.Decision]
    named += [match, match.view, match.decisions, match.play, match.play_out, match.outcome]
    named += [rules.legal, rules.check, rules.default, core.Outcome]
    named += [game.MovieMaker, game.Options, game.Goods, game.View, game.Greedy, game.Strong]
    for module in (game.actions, game.events):
        classes = (cls for _, cls in inspect.getmembers(module, inspect.isclass))
        named += [cls for cls in classes if cls.__module__ == module.__name__]
    for public in named:
        yield (name := f"python {public.__module__.partition('.')[0]} {public.__qualname__}")
        for place, argument in enumerate(inspect.signature(public).parameters.values()):
            by_place = argument.kind is not argument.KEYWORD_ONLY
            yield f"{name} takes {argument.name}" + (f" at {place}" if by_place else "")
