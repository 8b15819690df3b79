"""All that the bot answers, each of which the benchmark must measure."""

from collections.abc import Iterator

from discord import app_commands

from bot import commands
from bot.handlers.slash_commands import SlashCommand
from bot.registry import PACKAGES


def _slash_commands() -> Iterator[SlashCommand]:
    for top in commands.all_commands(PACKAGES):
        family = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        yield from (command for command in family if isinstance(command, app_commands.Command))


# Each command's options that have autocomplete.
SUGGESTING = {
    command.qualified_name: [one.display_name for one in command.parameters if one.autocomplete]
    for command in _slash_commands()
}
HANDLERS = frozenset(
    [
        *(f"/{name}" for name in SUGGESTING),
        *(f"/{name} {option}…" for name, options in SUGGESTING.items() for option in options),
        *(
            one.name
            for one in commands.all_commands(PACKAGES)
            if isinstance(one, app_commands.ContextMenu)
        ),
        *(route.name for route in commands.all_routes(PACKAGES)),
    ]
)
