"""The whole bot, put together."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot import commands
from bot.clock import Clock, SystemClock
from bot.commands import notices
from bot.registry import GAMES
from bot.store import Store
from bot.tables.outbox import Outbox
from bot.tables.service import TableService
from bot.tables.shelf import Shelf
from bot.ui.routes import Router
from bot.ui.visit import Interaction, misheard


class Backlot(discord.Client):
    def __init__(
        self, database: Path, clock: Clock, seeds: Callable[[], str], editions: Path | None
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.clock = clock
        self.seeds = seeds
        self.editions = editions
        self.store = Store(database)
        self.shelf = Shelf(GAMES)
        self.outbox = Outbox(self, self.store, self.shelf, clock)
        self.tables = TableService(
            self.store, self.shelf, self.outbox, clock, notices.calls, notices.parting
        )

        self.router = Router(commands.routes(GAMES))
        self.tree = app_commands.CommandTree(self)
        self.tree.error(misheard)
        for command in commands.slash_commands(GAMES):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.tree.sync()
        await self.outbox.catch_up()
        await self.tables.timekeeper.start()

    # While the connection is down nobody can move, so nobody's time may run.
    async def on_disconnect(self) -> None:
        await self.tables.timekeeper.stop()

    async def on_resumed(self) -> None:
        await self.tables.timekeeper.start()

    async def on_ready(self) -> None:
        await self.tables.timekeeper.start()

    async def on_guild_channel_update(self, before: object, after: object) -> None:
        """A permission may have been given back."""
        await self.outbox.catch_up()

    on_guild_role_update = on_guild_channel_update

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            data: Any = interaction.data
            await self.router.dispatch(interaction, data["custom_id"])

    async def close(self) -> None:
        await self.tables.timekeeper.stop()
        await self.outbox.close()
        await self.store.close()
        await super().close()


def random_seed() -> str:
    return secrets.token_hex(16)


def create_bot(
    database: Path,
    *,
    clock: Clock | None = None,
    seeds: Callable[[], str] = random_seed,
    editions: Path | None = None,
) -> Backlot:
    """The complete bot, not yet connected. Its `close()` releases everything."""
    return Backlot(Path(database), clock or SystemClock(), seeds, editions)
