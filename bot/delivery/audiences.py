"""Who can see a table's channel, and so may be told of its game somewhere else."""

from dataclasses import dataclass

import discord

from bot.store import Table

_MOST_THREADS = 20_000  # remembered at once


@dataclass(frozen=True, slots=True)
class ChannelAccess:
    """The channel whose permissions apply, which for a thread is its parent."""

    channel: discord.abc.GuildChannel
    is_private_thread: bool = False


def is_hidden(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Whether a channel is hidden from the bot.

    Discord then gives it a false name, and permissions that shut everybody out.
    """
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent is None or not parent.permissions_for(channel.guild.me).view_channel


def known_channel(
    guild: discord.Guild, channel_id: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """A channel from the cache, or None if it is deleted, archived or hidden from us."""
    channel = guild.get_channel_or_thread(channel_id)
    return None if channel is None or is_hidden(channel) else channel


class Places:
    """Finds channels. An archived thread is not in discord.py's cache, so is asked for, once."""

    def __init__(self) -> None:
        # Each one's parent and whether it is private, which never change. None if it is deleted.
        self._threads: dict[int, tuple[int, bool] | None] = {}

    def is_known(self, guild: discord.Guild, channel_id: int) -> bool:
        """Whether `find` would answer without asking Discord."""
        return channel_id in self._threads or guild.get_channel_or_thread(channel_id) is not None

    async def find(self, guild: discord.Guild, channel_id: int) -> ChannelAccess | None:
        """A channel's access, or None if it is deleted or hidden. Raises Discord's other errors."""
        place = await self._find(guild, channel_id)
        return None if place is None or is_hidden(place.channel) else place

    async def _find(self, guild: discord.Guild, channel_id: int) -> ChannelAccess | None:
        if channel := guild.get_channel(channel_id):
            return ChannelAccess(channel)
        if channel_id not in self._threads:
            try:
                found = guild.get_thread(channel_id) or await guild.fetch_channel(channel_id)
            except discord.NotFound:
                self._threads[channel_id] = None
            except discord.Forbidden:
                return None
            else:
                if not isinstance(found, discord.Thread):
                    return ChannelAccess(found)
                self._threads[channel_id] = found.parent_id, found.is_private()
            if len(self._threads) > _MOST_THREADS:
                del self._threads[next(iter(self._threads))]
        if (thread := self._threads[channel_id]) and (parent := guild.get_channel(thread[0])):
            return ChannelAccess(parent, thread[1])
        return None


async def can_see(member: discord.Member, table: Table, places: Places) -> bool:
    """Whether a member can see a table's channel, asking Discord if that is needed."""
    place = await places.find(member.guild, table.channel_id)
    return may_see(member, table, place) or await _is_in_thread(member, table)


async def can_still_see(member: discord.Member, table: Table, places: Places) -> bool:
    """As `can_see`, for what happens from now on, to which having taken part gives no right."""
    if (place := await places.find(member.guild, table.channel_id)) is None:
        return False
    granted = place.channel.permissions_for(member)
    if place.is_private_thread and not granted.manage_threads:
        return await _is_in_thread(member, table)
    return granted.view_channel


async def _is_in_thread(member: discord.Member, table: Table) -> bool:
    """Whether a member is in the table's private thread.

    Only an active thread is asked about, so that a long history asks Discord little.
    """
    thread = member.guild.get_thread(table.channel_id)
    if not (thread and thread.is_private() and thread.permissions_for(member).view_channel):
        return False
    try:
        await thread.fetch_member(member.id)
    except (discord.NotFound, discord.Forbidden):  # they are not in it, or we no longer are
        return False
    return True


def may_see(member: discord.Member, table: Table, place: ChannelAccess | None) -> bool:
    """We are not told who is in a private thread, nor who could see a channel that is gone."""
    took_part = member.id == table.creator_id or table.seat_of(member.id) is not None
    if place is None:
        return took_part or member.guild_permissions.administrator
    granted = place.channel.permissions_for(member)
    if place.is_private_thread:
        return granted.view_channel and (took_part or granted.manage_threads)
    return granted.view_channel


def may_be_told(audience: discord.abc.GuildChannel, place: ChannelAccess | None) -> bool:
    """Whether a place is open to everyone, or at least to all who can see another channel."""
    if place is None or place.is_private_thread:
        return False
    channel, guild = place.channel, audience.guild
    if channel.permissions_for(guild.default_role).view_channel:
        return True
    roles = (role for role in guild.roles if not role.is_bot_managed())
    return all(
        channel.permissions_for(role).view_channel
        for role in roles
        if audience.permissions_for(role).view_channel
    ) and _let_in_by_name(audience) <= {guild.me.id, *_let_in_by_name(channel)}


def _let_in_by_name(channel: discord.abc.GuildChannel) -> set[int]:
    return {
        target.id
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel and not channel.guild.get_role(target.id)
    }


def can_unseat(user: discord.User | discord.Member, table: Table) -> bool:
    """Whether somebody moderates a table, in its own channel or across its server."""
    if not isinstance(user, discord.Member):
        return False
    held, channel = user.guild_permissions, known_channel(user.guild, table.channel_id)
    in_channel = channel is not None and channel.permissions_for(user).manage_messages
    return in_channel or held.manage_messages or held.manage_guild
