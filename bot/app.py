"""The whole bot, put together."""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.abc import GuildChannel

from bot import commands, ratelimits
from bot.clock import Clock, SystemClock
from bot.commands import notices, syncing
from bot.registry import GAMES
from bot.store import Store
from bot.tables.courier import Courier
from bot.tables.darkroom import Darkroom
from bot.tables.outbox import Outbox
from bot.tables.servers import Servers
from bot.tables.service import TableService
from bot.tables.shelf import Shelf
from bot.ui.routes import Router
from bot.ui.throttle import Throttle
from bot.ui.visit import Interaction, misheard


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
        self.darkroom = Darkroom()
        courier = Courier(self, self.store, self.shelf, self.darkroom)
        self.outbox = Outbox(courier, self.store, clock, self._on_mended)
        self.tables = TableService(
            self.store, self.shelf, self.outbox, clock, notices.calls, notices.parting
        )
        self.servers = Servers(self.store, self.tables, self.outbox)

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
        await self.tables.timekeeper.stop()  # until the gateway answers, which may take hours
        await super().connect(reconnect=reconnect)

    # While a connection is down some people cannot move, so nobody's time may run.
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        await self.tables.timekeeper.stop()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down and not self.is_closed():
            await self.tables.timekeeper.start()
            await self.outbox.catch_up()  # stopping may have cut off a pass just as it saved

    on_shard_connect = on_shard_resumed

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            await self.servers.permissions_changed(after.guild)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self.servers.permissions_changed(after.guild)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """With no privileged intent, this is only ever about ourselves."""
        await self.servers.permissions_changed(after.guild)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.servers.channel_closed(event.guild_id, event.thread_id)
        else:
            await self.servers.thread_open(event.guild_id, event.thread_id)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self.servers.channel_closed(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.servers.channel_closed(event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.servers.removed(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.servers.invited(guild.id)

    async def on_ready(self) -> None:
        """We may have been invited back while we were down."""
        async with self.store.transaction() as db:
            left = await db.stoppages.servers_left()
        for guild in filter(None, map(self.get_guild, left)):
            await self.on_guild_join(guild)

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            data: Any = interaction.data
            await self.router.dispatch(interaction, data["custom_id"])

    async def _on_mended(self, table_id: int) -> None:
        await self.tables.restart_clocks(table_id)

    async def close(self) -> None:
        await self.tables.timekeeper.stop()
        await self.outbox.close()
        await self.darkroom.close()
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
