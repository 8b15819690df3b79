"""Whether a member may see a table's channel."""

import discord


async def may_see(member: discord.Member, channel_id: int) -> bool:
    """If Discord does not say, they may not."""
    guild = member.guild
    try:
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        held = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and channel.is_private() and not held.manage_threads:
            await channel.fetch_member(member.id)
    except (discord.HTTPException, discord.ClientException):
        return False
    return held.view_channel
