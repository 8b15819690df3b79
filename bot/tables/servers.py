"""Following what happens to the servers and channels that games are in."""

import discord

from bot.store import Store
from bot.store.stoppages import Stoppage
from bot.tables import permissions
from bot.tables.change import Change
from bot.tables.outbox import Outbox
from bot.tables.service import TableService


class Servers:
    def __init__(self, store: Store, tables: TableService, outbox: Outbox) -> None:
        self._store = store
        self._tables = tables
        self._outbox = outbox

    async def channel_closed(self, guild_id: int, channel_id: int) -> None:
        """It was deleted or locked."""
        await self._recheck(guild_id, {channel_id})

    async def thread_open(self, guild_id: int, thread_id: int) -> None:
        for table_id, channel_id in (await self._stopped(guild_id)).items():
            if channel_id == thread_id:
                self._outbox.wake_later(table_id, insist=True)

    async def permissions_changed(self, guild: discord.Guild) -> None:
        """Stop the clocks where we have been shut out, and try again where we may now post."""
        places: list[discord.TextChannel | discord.Thread] = [*guild.text_channels]
        places += (thread for thread in guild.threads if thread.parent)
        hidden = {one.id for one in places if not one.permissions_for(guild.me).view_channel}
        barred = {one.id for one in places if not permissions.may_post(one)}
        await self._recheck(guild.id, hidden)
        for table_id, channel_id in (await self._stopped(guild.id)).items():
            if channel_id not in barred:
                self._outbox.wake_later(table_id, insist=True)

    async def removed(self, guild_id: int) -> None:
        # Nobody can be told: Discord takes DMs only from a bot that shares a server.
        async with self._store.transaction() as db:
            for table_id in (await db.tables.live_ids(guild_id)).values():
                await db.stoppages.save(table_id, Stoppage("removed", told=True))

    async def invited(self, guild_id: int) -> None:
        """Any games from before go on, with full clocks."""
        async with self._store.transaction() as db:
            live = (await db.tables.live_ids(guild_id)).values()
            for table_id in live:
                await db.stoppages.lift(table_id)
        await self._tables.change_each(live, _greet)

    async def _stopped(self, guild_id: int) -> dict[int, int]:
        async with self._store.transaction() as db:
            return await db.stoppages.mendable_in(guild_id)

    async def _recheck(self, guild_id: int, channel_ids: set[int]) -> None:
        """Touch the prompts, so that the outbox is refused now and not after a deadline."""
        async with self._store.transaction() as db:
            live = await db.tables.live_ids(guild_id)
        await self._tables.change_each((live[one] for one in channel_ids & live.keys()), _touch)


async def _touch(change: Change) -> None:
    change.rechecking = True


async def _greet(change: Change) -> None:
    change.say("👋 I am back, and the game goes on where it stood.")
    await change.retire_prompts()
    change.start_afresh()
