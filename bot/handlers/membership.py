"""Checking that somebody who acts from elsewhere could also act in the table's own channel."""

from contextlib import suppress

import discord

from bot.delivery.audiences import is_hidden
from bot.store import Table
from engine.core import Refused
from engine.core.phrases import phrase

_SHUT_OUT = phrase("You cannot play at that table from here while you cannot in its own channel.")


async def admitted(interaction: discord.Interaction, table: Table) -> discord.Member:
    """The user as the table's server knows them. Refuses one whom it has shut out.

    Discord is asked at every tap, because it tells us of no removal, time-out or lost role.
    """
    try:
        member = await _member(interaction, table.guild_id)
        if member.is_timed_out() or not await _may_act_in(member, table.channel_id):
            raise Refused(_SHUT_OUT)
    except discord.NotFound:  # among the server's members, or a private thread's
        raise Refused(_SHUT_OUT) from None
    except discord.HTTPException:
        raise Refused("Discord did not answer. Try again, or play in the channel.") from None
    return member


async def _member(interaction: discord.Interaction, guild_id: int) -> discord.Member:
    """The user as a member of a server. With no members intent, that may take a request."""
    user = interaction.user
    if isinstance(user, discord.Member) and user.guild.id == guild_id:
        return user
    if (guild := interaction.client.get_guild(guild_id)) is None:
        raise Refused("I cannot reach that table's server just now.")
    return await guild.fetch_member(user.id)


async def _may_act_in(member: discord.Member, channel_id: int) -> bool:
    """A channel that is gone, or hidden from the bot, has shut nobody out in particular."""
    guild = member.guild
    try:
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden, discord.ClientException):
        return True
    if is_hidden(channel):
        return True
    held = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and not (held.manage_messages or held.manage_threads):
        if channel.is_private():
            with suppress(discord.Forbidden):  # we have been put out of it ourselves
                await channel.fetch_member(member.id)
        return held.view_channel and not channel.locked
    return held.view_channel
