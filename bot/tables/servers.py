"""Following what happens to the servers and channels that games are in."""

from contextlib import suppress

from bot.store import Store
from bot.store.posts import Stoppage
from bot.tables.service import TableService
from engine.core import Refused


async def channel_deleted(
    store: Store, tables: TableService, guild_id: int, channel_id: int
) -> None:
    """Touch the prompts, so that the outbox finds out now and not at the next reminder."""
    async with store.transaction() as db:
        table_id = (await db.tables.live_ids(guild_id)).get(channel_id)
    if table_id is not None:
        with suppress(Refused):
            async with tables.changing(table_id, asked=False) as change:
                change.rechecking = True


async def removed(store: Store, guild_id: int) -> None:
    async with store.transaction() as db:
        for table_id in (await db.tables.live_ids(guild_id)).values():
            await db.posts.stop(table_id, Stoppage("removed"))


async def invited(store: Store, tables: TableService, guild_id: int) -> None:
    """Any games from before go on, with full clocks."""
    async with store.transaction() as db:
        live = (await db.tables.live_ids(guild_id)).values()
        for table_id in live:
            await db.posts.reopen(table_id)
    for table_id in live:
        with suppress(Refused):
            async with tables.changing(table_id, asked=False) as change:
                change.say("👋 I am back, and the game goes on where it stood.")
                await change.retire_prompts()
                change.start_afresh()
