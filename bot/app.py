"""The whole bot, put together."""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot import commands, ratelimits
from bot.clock import Clock, SystemClock
from bot.commands import notices, syncing
from bot.registry import GAMES
from bot.store import Store
from bot.tables import servers
from bot.tables.courier import Courier
from bot.tables.darkroom import Darkroom
from bot.tables.outbox import Outbox
from bot.tables.service import TableService
from bot.tables.shelf import Shelf
from bot.ui.routes import Router
from bot.ui.throttle import Throttle
from bot.ui.visit import Interaction, misheard

_InGuild: TypeAlias = discord.abc.GuildChannel | discord.Role | discord.Member


class Backlot(discord.AutoShardedClient):
    def __init__(
        self, database: Path, clock: Clock, seeds: Callable[[], str], editions: Path | None
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,  # a simulated Discord needs a number; see `connect`
        )
        ratelimits.sweep_seldom(self)
        self.clock = clock
        self.seeds = seeds
        self.editions = editions
        self.throttle = Throttle(clock)
        self._shards_down: set[int] = set()
        self.store = Store(database)
        self.shelf = Shelf(GAMES)
        self.darkroom = Darkroom(GAMES.values())
        self.outbox = Outbox(
            Courier(self, self.store, self.shelf, self.darkroom), self.store, clock
        )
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
        await syncing.sync(self.tree)
        await self.outbox.catch_up()
        await self.tables.timekeeper.start()

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]  # as many as Discord advises
        await super().connect(reconnect=reconnect)

    # While a connection is down some people cannot move, so nobody's time may run.
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        await self.tables.timekeeper.stop()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down and not self.is_closed():
            await self.tables.timekeeper.start()

    on_shard_connect = on_shard_resumed

    async def on_guild_channel_update(self, before: object, after: _InGuild) -> None:
        """A permission may have been given back."""
        await self.outbox.retry(after.guild.id)

    on_guild_role_update = on_member_update = on_guild_channel_update

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.outbox.retry(event.guild_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await servers.channel_deleted(self.store, self.tables, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await servers.channel_deleted(self.store, self.tables, event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.removed(self.store, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.invited(self.store, self.tables, guild.id)

    async def on_ready(self) -> None:
        """We may have been invited back while we were down."""
        async with self.store.transaction() as db:
            left = await db.posts.servers_left()
        for guild in filter(None, map(self.get_guild, left)):
            await self.on_guild_join(guild)

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            data: Any = interaction.data
            await self.router.dispatch(interaction, data["custom_id"])

    async def close(self) -> None:
        await self.tables.timekeeper.stop()
        await self.outbox.close()
        self.darkroom.close()
        await self.store.close()
        # discord.py cannot close a sharded client that never started.
        if isinstance(self.loop, asyncio.AbstractEventLoop):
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
