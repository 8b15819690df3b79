"""What programs, hosts and posted messages rely on, as a set of lines that may only grow."""

from discord import app_commands

from bot import commands
from bot.cli import parser
from bot.registry import GAMES
from bot.settings import Settings


def surface():
    return {*_slash_commands(), *_routes(), *_command_line(), *_settings()}


def _slash_commands():
    for top in commands.slash_commands(GAMES):
        every = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        for command in (one for one in every if isinstance(one, app_commands.Command)):
            required = [one.display_name for one in command.parameters if one.required]
            yield " ".join([f"/{command.qualified_name}", "needs", *(required or ["nothing"])])
            for option in command.parameters:
                line = f"/{command.qualified_name} {option.display_name}:{option.type.name}"
                yield from (line, *(f"{line} {choice.value}" for choice in option.choices))


def _routes():
    for route in commands.routes(GAMES):
        yield f"button {route.name} takes {next(n for n in range(20) if route.takes(n))}"


def _command_line():
    (subcommands,) = parser()._subparsers._group_actions
    for name, command in subcommands.choices.items():
        for action in command._actions:
            yield from (f"backlot {name} {flag}" for flag in action.option_strings or [action.dest])


def _settings():
    return (f"setting {name.upper()}" for name in Settings.model_fields)
