"""Reopening the threads that games are in, since buttons fail in an archived one on phones."""

import logging

import discord

from bot.clock import HOUR, Clock, seconds
from bot.delivery.errors import REQUEST_ERRORS
from bot.store.database import Store
from bot.tables.service import TableService

log = logging.getLogger(__name__)


class ArchivedThreads:
    """A game that is paused, asleep or over is left archived. Its next message reopens it."""

    def __init__(
        self, client: discord.Client, store: Store, clock: Clock, tables: TableService
    ) -> None:
        self._client = client
        self._store = store
        self._clock = clock
        self._tables = tables
        self._reopened_at: dict[int, int] = {}  # by thread, for the last hour

    async def catch_up(self, guild: discord.Guild) -> None:
        """Reopen the threads that were archived while we were down, and so are not cached."""
        async with self._store.transaction() as db:
            with_tables = await db.tables.live_ids_by_channel(guild.id)
        for channel_id in with_tables.keys() | await self._with_sign_ups(guild.id):
            if not guild.unavailable and guild.get_channel_or_thread(channel_id) is None:
                await self.reopen(guild.id, channel_id)

    async def reopen(self, guild_id: int, thread_id: int) -> None:
        """Reopen a thread if anybody is expected to press a button there."""
        table_id = await self._table_in_play(thread_id)
        if table_id is None and thread_id not in await self._with_sign_ups(guild_id):
            return
        # Not twice in an hour, or we could take turns for ever with a bot that closes threads.
        now = seconds(self._clock)
        self._reopened_at = {key: at for key, at in self._reopened_at.items() if at > now - HOUR}
        if thread_id in self._reopened_at:
            return
        self._reopened_at[thread_id] = now
        try:
            await self._client.http.edit_channel(thread_id, archived=False)
        except REQUEST_ERRORS as error:
            log.warning("Thread %d: cannot be reopened: %s", thread_id, error)
            if table_id is not None:  # a new prompt reopens it too, or finds why it is shut
                await self._tables.change_each(
                    [table_id], lambda change: change.announcements.check_prompts()
                )

    async def _table_in_play(self, thread_id: int) -> int | None:
        async with self._store.transaction() as db:
            table = await db.tables.latest_in(thread_id)
            if table is None or not table.live or table.halt:
                return None
            return None if await db.blocked_channels.of(table.id) else table.id

    async def _with_sign_ups(self, guild_id: int) -> set[int]:
        """The channels in which a season is taking entrants."""
        async with self._store.transaction() as db:
            seasons = await db.seasons.headings_in(guild_id)
        return {season.channel_id for season in seasons if season.stage == "sign-up"}
