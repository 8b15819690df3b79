"""Declaring slash commands, and giving their handlers a context."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, TypeAlias

import discord
from discord import app_commands

from bot import faults
from bot.handlers.context import Context
from bot.handlers.responding import Answer, FirstResponse, handle_interaction
from bot.handlers.services import Services
from bot.messages.controls import Panel, Reply
from engine.core import Refused

SlashCommand: TypeAlias = app_commands.Command[Any, ..., None]
AnyCommand: TypeAlias = SlashCommand | app_commands.Group
CommandHandler: TypeAlias = Callable[Concatenate[Context, ...], Awaitable[Reply | Panel | None]]

# For a command's options, which would otherwise take 6,000 characters. A suggestion has up to 100.
Typed: TypeAlias = app_commands.Range[str, 1, 100]
TypedList: TypeAlias = app_commands.Range[str, 1, 2000]


@dataclass(frozen=True, slots=True)
class CommandDecorator:
    """Makes slash commands of handlers, which take a context and the command's options.

    Other bots have a `/roll` too, so each description starts with `title`.
    """

    title: str
    group: app_commands.Group | None = None
    guild_only: bool = False  # for a command that is in no group

    def __call__(
        self, name: str, does: str, /, **option_descriptions: str
    ) -> Callable[[CommandHandler], SlashCommand]:
        def declare(handler: CommandHandler) -> SlashCommand:
            @wraps(handler)
            async def callback(interaction: discord.Interaction, /, **options: Any) -> None:
                ctx = context_of(interaction)
                await handle_interaction(
                    ctx, FirstResponse.PRIVATE, lambda: handler(ctx, **options)
                )

            app_commands.describe(**option_descriptions)(callback)
            if self.guild_only:
                app_commands.guild_only(callback)
            command = self.group.command if self.group else app_commands.command
            return command(name=name, description=f"{self.title}: {does}")(callback)

        return declare


class CommandTree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client)
        self._services = services

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Runs before every command and autocomplete, which discord.py gives nothing else."""
        interaction.extras["services"] = self._services
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that failed before its handler ran."""

        async def explain() -> Answer:
            if isinstance(error, app_commands.TransformerError):
                raise Refused(
                    "I cannot see that channel or member. "
                    "If a thread is archived, post in it first."
                )
            raise error

        if interaction.response.is_done():
            faults.report(error, None)
        else:
            ctx = Context(interaction, self._services)
            await handle_interaction(ctx, FirstResponse.PRIVATE, explain)


def context_of(interaction: discord.Interaction) -> Context:
    """For a slash command, or its autocomplete."""
    return Context(interaction, interaction.extras["services"])
