"""The whole bot, put together."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import discord
from discord.abc import GuildChannel

from bot import commands
from bot.clock import Clock, SystemClock, seconds
from bot.commands import my_move
from bot.delivery import rate_limits
from bot.delivery.archived_threads import ArchivedThreads
from bot.delivery.forum_tags import ForumTags
from bot.delivery.outbox import Outbox
from bot.delivery.sender import Sender
from bot.delivery.server_events import ServerEvents
from bot.delivery.upload_limits import UploadLimits
from bot.following.sending import FollowerSender
from bot.handlers import command_sync
from bot.handlers.game_package import GamePackage
from bot.handlers.router import Router
from bot.handlers.slash_commands import CommandTree, add_commands
from bot.registry import PACKAGES
from bot.seasons.runner import SeasonRunner
from bot.seasons.season_tables import SeasonTables
from bot.settings import Privacy
from bot.store.database import Store
from bot.tables.upgrade import upgrade
from bot.wiring import create_services, random_seed
from data.languages import read_catalogues


class Backlot(discord.AutoShardedClient):
    def __init__(
        self,
        database: Path,
        clock: Clock,
        seeds: Callable[[], str],
        editions: Path | None,
        packages: Sequence[GamePackage] = PACKAGES,
        privacy: Privacy | None = None,
        hosted: Collection[str] | None = None,
        *,
        practice: bool = True,
    ) -> None:
        self.rate_limits = rate_limits.RateLimits()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self.rate_limits.trace,
            shard_count=1,  # a simulated Discord needs a number; see `connect`
        )
        rate_limits.sweep_seldom(self)
        self._shards_down: set[int] = set()
        self.store = store = Store(database)
        games = {package.game.id: package.game for package in packages}
        self.services = services = create_services(
            store,
            clock,
            games=games,
            hosted=hosted,
            seeds=seeds,
            editions_folder=editions,
            privacy=privacy,
            practice=practice,
        )
        self.scheduler = services.tables.scheduler
        self.render_pool = services.render_pool
        sender = Sender(
            self,
            store,
            services.loader,
            self.render_pool,
            services.clicks,
            services.command_mentions,
            services.places,
            UploadLimits(clock),
        )
        self.outbox = Outbox(sender, store, clock, services.tables, self.rate_limits)
        season_tables = SeasonTables(
            self, store, services.loader, services.tables, services.lobbies, services.seasons
        )
        self.season_runner = SeasonRunner(
            self,
            store,
            services.loader,
            clock,
            services.seasons,
            season_tables,
            services.command_mentions,
        )
        self.follower_sender = FollowerSender(self, services.following, services.places, clock)
        services.tables.on_posts_queued(
            lambda table_id, _: self.follower_sender.table_changed(table_id)
        )
        self.forum_tags = ForumTags(self, store, clock, services.tables)
        self._server_events = ServerEvents(store, services.tables, self.outbox, services.clicks)
        self._archived_threads = ArchivedThreads(self, store, clock, services.tables)
        self._router = Router(commands.all_routes(packages), services, my_move.within_panel)
        self.tree = CommandTree(self, services, my_move.around_command)
        add_commands(self.tree, commands.all_commands(packages, hosted))

    async def setup_hook(self) -> None:
        await self.store.open()
        await asyncio.to_thread(read_catalogues)
        await upgrade(self.store, self.services.loader, self.services.clock)
        self.services.command_mentions.learn(await command_sync.sync(self.tree))
        await self.services.erasure.catch_up()  # first, so that nobody erased is named or called
        await self.outbox.catch_up()
        await self.scheduler.start()
        await self.services.tables.background_moves.start()
        self.services.practice.start()

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]  # as many as Discord advises
        await self.scheduler.stop()  # until the gateway answers, which may take hours
        await super().connect(reconnect=reconnect)

    # While a connection is down some people cannot move, so nobody's time may run.
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        await self.scheduler.stop()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down and not self.is_closed():
            await self.scheduler.start()
            await self.outbox.catch_up()  # stopping may have cut off a pass just as it saved

    on_shard_connect = on_shard_resumed

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            await self._server_events.permissions_changed(after.guild)
        if isinstance(after, discord.ForumChannel):  # it may have gained the tags
            await self.forum_tags.catch_up(after)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._server_events.permissions_changed(after.guild)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Follow a change to the bot's roles. With no members intent, no other is reported."""
        await self._server_events.permissions_changed(after.guild)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state.get("locked"):
            await self._server_events.channel_closed(event.guild_id, event.thread_id)
            return
        if state["archived"]:
            await self._archived_threads.reopen(event.guild_id, event.thread_id)
        await self._server_events.thread_open(event.guild_id, event.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        if not thread.locked:
            await self._server_events.thread_open(thread.guild.id, thread.id)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        await self._server_events.channel_closed(thread.guild.id, thread.id)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._server_events.channel_closed(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._server_events.channel_closed(event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._server_events.removed(guild.id, seconds(self.services.clock))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._server_events.invited(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._server_events.outage_began(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._server_events.outage_over(guild.id)

    async def on_ready(self) -> None:
        for guild in self.guilds:  # an outage may have begun or ended while we were down
            if guild.unavailable:
                await self._server_events.outage_began(guild.id)
            else:
                await self._server_events.outage_over(guild.id)
        await self._server_events.check_rejoined({guild.id for guild in self.guilds})
        await self._server_events.check_let_in(self)
        await self.season_runner.catch_up()
        await self.services.matchmaker.catch_up(self)
        await self.follower_sender.catch_up()
        for forum in (forum for guild in self.guilds for forum in guild.forums):
            await self.forum_tags.catch_up(forum)
        for guild in self.guilds:
            await self._archived_threads.catch_up(guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self._router.dispatch(interaction)

    async def close(self) -> None:
        await self.services.admission.close()
        await self.services.erasure.close()
        await self.scheduler.stop()
        await self.services.tables.background_moves.close()
        await self.services.practice.close()
        await self.season_runner.close()
        await self.services.matchmaker.close()
        await self.follower_sender.close()
        await self.forum_tags.close()
        await self.outbox.close()
        await self.services.thinking_pool.close()
        await self.render_pool.close()
        await self.store.close()
        # discord.py cannot close a sharded client that never started.
        if isinstance(self.loop, asyncio.AbstractEventLoop):
            await super().close()


def create_bot(
    database: Path,
    *,
    clock: Clock | None = None,
    seeds: Callable[[], str] = random_seed,
    editions: Path | None = None,
    privacy: Privacy | None = None,
    games: Collection[str] | None = None,
    practice: bool = True,
) -> Backlot:
    """The complete bot, not yet connected. Its `close()` releases everything.

    `games` has the ids of the games whose commands exist, by default all.
    """
    return Backlot(
        Path(database),
        clock or SystemClock(),
        seeds,
        editions,
        privacy=privacy,
        hosted=games,
        practice=practice,
    )
