"""Keeping a database from being run with another bot's token.

To that bot every server looks removed and every channel closed, so games would stall and then be
deleted.
"""

import discord

from bot.hosting import removed_servers
from bot.hosting.failure import Failure
from bot.settings import Settings
from bot.store.database import Store


async def claim(store: Store, client: discord.Client, settings: Settings) -> None:
    """Record that the database is this logged-in client's, or refuse it."""
    assert client.user
    bot_id = client.user.id
    await check(store, bot_id, settings)
    async with store.transaction() as db:
        if await db.removed_servers.bot_id() == bot_id:
            return
        stored = await db.removed_servers.stored_guild_ids()
    # Release 0.1.0 recorded no bot, so its servers are all that there is to go by.
    in_doubt = stored and settings.backlot_bot_id != bot_id
    if in_doubt and not stored & await removed_servers.present(client):
        raise _refusal("it is in none of the servers that the database has", bot_id, settings)
    async with store.transaction() as db:
        await db.removed_servers.save_bot_id(bot_id)


async def check(store: Store, bot_id: int, settings: Settings) -> None:
    """Refuse a database that is known to hold another bot's data."""
    async with store.transaction() as db:
        owner = await db.removed_servers.bot_id()
        is_others = owner not in (None, bot_id) and await db.removed_servers.stored_guild_ids()
    if is_others and settings.backlot_bot_id != bot_id:
        raise _refusal(f"the database was last run by bot {owner}", bot_id, settings)


def _refusal(why: str, bot_id: int, settings: Settings) -> Failure:
    return Failure(
        f"DISCORD_TOKEN is for bot {bot_id}, but {why}. Use the token that goes with "
        f"{settings.backlot_db}, or another BACKLOT_DB. To give the database to this bot, set "
        f"BACKLOT_BOT_ID={bot_id}: the data of servers that do not add it is then deleted"
    )
