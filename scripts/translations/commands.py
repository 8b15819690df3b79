"""The descriptions and choices of the slash commands."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands

from bot.commands import all_commands
from bot.handlers.command_words import LONGEST, WordedChoice
from bot.handlers.slash_commands import add_commands
from bot.registry import PACKAGES
from engine.core.phrases import Phrase
from scripts.translations.source import Found


def phrases() -> Iterator[Found]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents(guilds=True)))
    add_commands(tree, all_commands(PACKAGES))
    for command in tree.walk_commands():
        path = f"{command.module}".replace(".", "/") + ".py"
        note = f"Describes /{command.qualified_name}. Keep the name before the colon."
        yield Found(path, command.description, longest=LONGEST, note=note)
        if isinstance(command, app_commands.Command):
            yield from _of_options(command, path)


def _of_options(command: app_commands.Command[Any, ..., Any], path: str) -> Iterator[Found]:
    for option in command.parameters:
        typed = f"/{command.qualified_name} {option.display_name}:"
        yield Found(path, option.description, longest=LONGEST, note=f"Describes {typed}")
        for text in (one.text for one in option.choices if isinstance(one, WordedChoice)):
            # One with arguments is made of phrases that are written out in the source.
            if isinstance(text, Phrase) and not text.arguments:
                note = f"A choice of {typed}"
                yield Found(path, text.message, text.context, longest=LONGEST, note=note)
