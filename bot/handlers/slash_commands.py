"""Declaring slash commands, and giving their handlers a context."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, TypeAlias

import discord
from discord import app_commands

from bot import faults
from bot.delivery import permissions
from bot.handlers.cleaning import clean
from bot.handlers.command_words import word_choices
from bot.handlers.context import Context
from bot.handlers.responding import Answer, FirstResponse, Handler, handle_interaction
from bot.handlers.services import Services
from bot.messages.controls import Form, Panel, Reply
from engine.core import Refused
from engine.core.phrases import phrase

SlashCommand: TypeAlias = app_commands.Command[Any, ..., None]
AnyCommand: TypeAlias = SlashCommand | app_commands.Group | app_commands.ContextMenu
CommandHandler: TypeAlias = Callable[Concatenate[Context, ...], Awaitable[Reply | Panel | None]]

AroundCommand: TypeAlias = Callable[[Context, Handler], Awaitable[Answer]]
# For a command's options, which would otherwise take 6,000 characters. A suggestion has up to 100.
Typed: TypeAlias = app_commands.Range[str, 1, 100]
TypedList: TypeAlias = app_commands.Range[str, 1, 2000]

_CANNOT_SEE = phrase(
    "I cannot see that channel or member. "
    "If it is a private or archived thread, send a message there that mentions me first."
)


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

                async def run() -> Answer:
                    if self._needs_server() and (problem := permissions.bot_missing(interaction)):
                        raise Refused(problem)
                    around: AroundCommand = interaction.extras["around"]
                    return await around(ctx, partial(handler, ctx, **options))

                await handle_interaction(ctx, FirstResponse.PRIVATE, run)

            app_commands.describe(**option_descriptions)(callback)
            if self.guild_only:
                app_commands.guild_only(callback)
            command = self.group.command if self.group else app_commands.command
            return command(name=name, description=f"{self.title}: {does}")(callback)

        return declare

    def _needs_server(self) -> bool:
        return (self.group.root_parent or self.group).guild_only if self.group else self.guild_only


def message_command(
    name: str,
) -> Callable[[Callable[[Context, discord.Message], Awaitable[Form]]], app_commands.ContextMenu]:
    """Make an entry of a message's Apps menu, which opens a form.

    Discord sends the message's words with the interaction, so it needs no privileged intent.
    """

    def declare(
        handler: Callable[[Context, discord.Message], Awaitable[Form]],
    ) -> app_commands.ContextMenu:
        @app_commands.guild_only
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            ctx = context_of(interaction)
            await handle_interaction(ctx, FirstResponse.MODAL, partial(handler, ctx, message))

        return app_commands.ContextMenu(name=name, callback=callback)

    return declare


def add_commands(tree: app_commands.CommandTree[Any], commands: Iterable[AnyCommand]) -> None:
    """Add commands, each saying where it works. discord.py would use the old `dm_permission`."""
    for command in commands:
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=not command.guild_only
        )
        # Installed on a person's account, they would appear on servers that have no bot.
        command.allowed_installs = app_commands.AppInstallationType(guild=True)
        tree.add_command(command)
    for added in tree.walk_commands():
        if isinstance(added, app_commands.Command):
            word_choices(added)


class CommandTree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, services: Services, around: AroundCommand) -> None:
        super().__init__(client)
        self._around = around
        self._services = services

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Runs before every command and autocomplete, which discord.py gives nothing else."""
        clean(interaction)
        interaction.extras["services"] = self._services
        interaction.extras["around"] = self._around
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that failed before its handler ran."""

        async def explain() -> Answer:
            if isinstance(error, app_commands.TransformerError):
                raise Refused(permissions.bot_missing(interaction) or _CANNOT_SEE)
            if isinstance(error, app_commands.CommandNotFound):  # Discord's app may lag a sync
                raise Refused("I no longer have that command. `/help` has those that I do.")
            raise error

        if interaction.response.is_done():
            faults.report(error, None)
        else:
            ctx = Context(interaction, self._services)
            await handle_interaction(ctx, FirstResponse.PRIVATE, explain)


def context_of(interaction: discord.Interaction) -> Context:
    """The context of a slash command, or of its autocomplete."""
    return Context(interaction, interaction.extras["services"])
