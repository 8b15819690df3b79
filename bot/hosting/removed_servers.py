"""Deleting the data of servers that removed the bot."""

import logging
from collections.abc import Set

import discord

from bot.store.database import Store

log = logging.getLogger(__name__)


async def present(client: discord.Client) -> set[int]:
    """The servers that the bot is in, those in an outage included.

    Discord is asked, because discord.py's cache keeps a server that went between two sessions.
    """
    listed = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    return listed | {guild.id for guild in client.guilds if guild.unavailable}


async def note_removals(store: Store, guild_ids: Set[int], now: int) -> None:
    """Catch up with removals and invitations that came while the bot was down."""
    async with store.transaction() as db:
        noted = await db.removed_servers.all()
        await db.removed_servers.cancel(noted.keys() & guild_ids)
        missing = await db.removed_servers.stored_guild_ids() - guild_ids - noted.keys()
        await db.removed_servers.add(missing, now)
    if missing:
        log.warning("Servers that no longer have the bot, and whose data will go: %d", len(missing))


async def delete(store: Store, before: int) -> None:
    """Delete the data of servers that removed us before a time.

    A transaction takes one game, so that moves get their turn between.
    """
    async with store.transaction() as db:
        due = [guild_id for guild_id, at in (await db.removed_servers.all()).items() if at < before]
    for guild_id in due:
        log.info("Server %d removed the bot: deleting its data", guild_id)
        more = True
        while more:
            async with store.transaction() as db:
                more = await db.removed_servers.delete_some(guild_id, before)
    async with store.transaction() as db:  # even with none due: the last pass may have been cut off
        await db.editions.delete_unused(before)
    if due:
        await store.empty_wal()
