"""Following what happens to the servers and channels that games are in."""

from collections.abc import Collection

import discord

from bot.delivery import permissions
from bot.delivery.audiences import is_hidden
from bot.delivery.blocked_channels import OUTAGE
from bot.delivery.clicks import Clicks
from bot.delivery.outbox import Outbox
from bot.store.blocked_channels import Block
from bot.store.database import Store
from bot.tables import pausing
from bot.tables.change import Change
from bot.tables.service import TableService


class ServerEvents:
    def __init__(self, store: Store, tables: TableService, outbox: Outbox, clicks: Clicks) -> None:
        self._store = store
        self._tables = tables
        self._outbox = outbox
        self._clicks = clicks

    async def channel_closed(self, guild_id: int, channel_id: int) -> None:
        """Follow a channel's being deleted or locked, or our being put out of it."""
        await self._recheck(guild_id, {channel_id})

    async def thread_open(self, guild_id: int, thread_id: int) -> None:
        for table_id, channel_id in (await self._blocked(guild_id)).items():
            if channel_id == thread_id:
                self._outbox.wake_later(table_id, even_if_blocked=True)

    async def permissions_changed(self, guild: discord.Guild) -> None:
        """Stop the clocks where we have been shut out, and try again where we may now post."""
        places: list[discord.TextChannel | discord.Thread] = [*guild.text_channels]
        places += (thread for thread in guild.threads if thread.parent)
        hidden = {place.id for place in places if is_hidden(place)}
        barred = {place.id for place in places if not permissions.may_post(place)}
        await self._recheck(guild.id, hidden)
        for table_id, channel_id in (await self._blocked(guild.id)).items():
            if channel_id not in barred:
                self._outbox.wake_later(table_id, even_if_blocked=True)

    async def removed(self, guild_id: int, now: int) -> None:
        # Nobody can be told: Discord takes DMs only from a bot that shares a server.
        async with self._store.transaction() as db:
            await db.removed_servers.add([guild_id], now)
            live = (await db.tables.live_ids_by_channel(guild_id)).values()
            for table_id in live:
                await db.blocked_channels.save(table_id, Block("removed", told=True))
        await self._tables.refresh(live)

    async def invited(self, guild_id: int) -> None:
        """Let any earlier games go on, on a server that has invited the bot."""
        async with self._store.transaction() as db:
            await db.removed_servers.cancel([guild_id])
            live = (await db.tables.live_ids_by_channel(guild_id)).values()
            for table_id in live:
                await db.blocked_channels.remove(table_id)
        await self._tables.change_each(live, _greet)

    async def outage_began(self, guild_id: int) -> None:
        """Block the server's tables: nobody there can move, so no deadline may pass."""
        async with self._store.transaction() as db:
            live = (await db.tables.live_ids_by_channel(guild_id)).values()
            for table_id in set(live) - await db.blocked_channels.tables_in(guild_id):
                await db.blocked_channels.save(table_id, OUTAGE)
        await self._tables.refresh(live)

    async def outage_over(self, guild_id: int) -> None:
        """Wake the server's tables, whose time runs again once their channels have caught up."""
        async with self._store.transaction() as db:
            for table_id in await db.blocked_channels.tables_in(guild_id):
                if (block := await db.blocked_channels.of(table_id)) and block.cause == "outage":
                    self._outbox.wake_later(table_id, even_if_blocked=True)

    async def check_rejoined(self, guild_ids: Collection[int]) -> None:
        """We may have been invited back to one of these servers while we were down."""
        async with self._store.transaction() as db:
            removed = await db.blocked_channels.servers_that_removed_us()
        for guild_id in removed:
            if guild_id in guild_ids:
                await self.invited(guild_id)

    async def check_let_in(self, client: discord.Client) -> None:
        """We may have been let into a private thread, or shown a channel, while we were down."""
        async with self._store.transaction() as db:
            shut_out = await db.blocked_channels.without_access()
        for table_id, channel_id in shut_out.items():
            place = client.get_channel(channel_id)
            if isinstance(place, discord.TextChannel | discord.Thread) and not is_hidden(place):
                self._outbox.wake_later(table_id, even_if_blocked=True)

    async def _blocked(self, guild_id: int) -> dict[int, int]:
        async with self._store.transaction() as db:
            return await db.blocked_channels.recoverable_in(guild_id)

    async def _recheck(self, guild_id: int, channel_ids: set[int]) -> None:
        """Edit the prompts, so that the outbox is refused now and not after a deadline."""
        async with self._store.transaction() as db:
            live = await db.tables.live_ids_by_channel(guild_id)
            table_ids = [live[channel_id] for channel_id in channel_ids & live.keys()]
            for table_id in table_ids:  # an edit through a click needs no permission
                for post in (await db.posts.with_prompts(table_id)).values():
                    if post.message_id:
                        self._clicks.forget(post.message_id)
        await self._tables.change_each(table_ids, _check_prompts)


def _check_prompts(change: Change) -> None:
    change.announcements.check_prompts()


def _greet(change: Change) -> None:
    change.announcements.tell(change.say("👋 I am back, and the game goes on where it stood."))
    change.announcements.repost_prompts()
    pausing.show_again(change)
