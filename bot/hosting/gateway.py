"""The connection to Discord's gateway: whether it is up, and how often it may be made."""

import logging

import aiohttp
import discord

log = logging.getLogger(__name__)


def is_connected(bot: discord.AutoShardedClient) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


async def pause_needed(bot: discord.Client) -> float:
    """Seconds to wait before connecting.

    Discord resets the token of a bot that uses up its day's connections, as one in a crash loop
    would. So once half are gone, the rest are spread over what is left of the day.
    """
    try:
        shards, _, limit = await bot.http.get_bot_gateway()
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        log.warning("Cannot tell how many more connections Discord allows today: %s", error)
        return 0
    if limit["remaining"] > limit["total"] / 2:
        return 0
    spare = limit["remaining"] - limit["total"] // 10  # the rest are for ordinary reconnections
    return limit["reset_after"] / 1000 / max(1, spare // shards)
