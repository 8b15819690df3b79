"""Checking that somebody who acts from elsewhere could also act in the table's own channel."""

import discord

from bot.clock import Clock, seconds
from bot.store import Table
from engine.core import Refused

_KEPT_FOR = 60  # seconds, so that a sitting costs one request and not one for each tap
_SHUT_OUT = "You cannot play at that table from here while you cannot in its own channel."


class Members:
    """With no members intent, a member of another server has to be asked for."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._fetched: dict[tuple[int, int], tuple[int, discord.Member]] = {}

    async def admitted(self, interaction: discord.Interaction, table: Table) -> discord.Member:
        """The user as the table's server knows them. Refuses one whom it has shut out."""
        member = interaction.user
        if not (isinstance(member, discord.Member) and member.guild.id == table.guild_id):
            member = await self._fetch(interaction.client, table.guild_id, member.id)
        # An archived thread is not in the cache, and only membership can then be checked.
        channel = member.guild.get_channel_or_thread(table.channel_id)
        if member.is_timed_out() or (channel and not channel.permissions_for(member).view_channel):
            raise Refused(_SHUT_OUT)
        return member

    async def _fetch(self, client: discord.Client, guild_id: int, user_id: int) -> discord.Member:
        now = seconds(self._clock)
        self._fetched = {key: kept for key, kept in self._fetched.items() if kept[0] > now}
        if kept := self._fetched.get((guild_id, user_id)):
            return kept[1]
        if (guild := client.get_guild(guild_id)) is None:
            raise Refused("I cannot reach that table's server just now.")
        try:
            member = await guild.fetch_member(user_id)
        except discord.NotFound:
            raise Refused(_SHUT_OUT) from None
        except discord.HTTPException:
            raise Refused("Discord did not answer. Try again, or play in the channel.") from None
        self._fetched[guild_id, user_id] = now + _KEPT_FOR, member
        return member
