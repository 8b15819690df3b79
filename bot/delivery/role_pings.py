"""Where the server's role is pinged for a new lobby, and why it sometimes cannot be.

It is never pinged in a thread. That adds all its members to the thread, or for a large role fails.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import discord

from bot.delivery.audiences import ChannelAccess, may_be_told
from bot.store import Server
from bot.tables.posts.announcements import RolePing
from engine.core import Refused
from engine.core.phrases import Text, phrase

Place: TypeAlias = discord.abc.GuildChannel | discord.Thread


def plan(server: Server, place: Place, asked_in: Iterable[int]) -> RolePing | None:
    """The ping for a lobby in `place` or in a new thread of it, if one is wanted and possible.

    `asked_in` has the ids of the channels in which people asked for the lobby.
    """
    try:
        return _plan_or_refuse(server, place, asked_in)
    except Refused:
        return None


def problem(server: Server, place: Place, asked_in: Iterable[int]) -> Text | None:
    """Why a ping that is wanted for such a lobby is not possible."""
    try:
        _plan_or_refuse(server, place, asked_in)
    except Refused as refusal:
        return refusal.text
    return None


def _plan_or_refuse(server: Server, place: Place, asked_in: Iterable[int]) -> RolePing | None:
    is_private = isinstance(place, discord.Thread) and place.is_private()
    if server.ping_role_id is None or is_private or (parent := _outside_thread(place)) is None:
        return None
    if (role := place.guild.get_role(server.ping_role_id)) is None:
        raise Refused(
            "The role that I ping for lobbies is gone. A moderator can name one with `/setup`."
        )
    if (channel := next(_channels(server, role, parent, asked_in), None)) is None:
        raise Refused(_no_channel(role, parent))
    if not (role.mentionable or channel.permissions_for(place.guild.me).mention_everyone):
        raise Refused(
            "I cannot ping {role}. An admin can turn on "
            "**Allow anyone to @\u200bmention this role** in its settings.",
            role=role.mention,
        )
    return RolePing(role.id, channel.id)


def _channels(
    server: Server, role: discord.Role, parent: discord.abc.GuildChannel, asked_in: Iterable[int]
) -> Iterator[discord.abc.GuildChannel]:
    """The channels that could take the ping, best first. A forum takes no messages."""
    if _takes_messages(parent):
        yield parent
    for channel_id in filter(None, [*asked_in, *server.channel_ids, server.results_channel_id]):
        channel = _outside_thread(parent.guild.get_channel_or_thread(channel_id))
        if channel and _takes_messages(channel) and may_be_told(channel, ChannelAccess(parent)):
            # A role for pings often grants nothing, and its members see by their other roles.
            is_as_open = may_be_told(parent, ChannelAccess(channel))
            if is_as_open or channel.permissions_for(role).view_channel:
                yield channel


def _outside_thread(place: Place | None) -> discord.abc.GuildChannel | None:
    return place.parent if isinstance(place, discord.Thread) else place


def _takes_messages(channel: discord.abc.GuildChannel) -> bool:
    granted = channel.permissions_for(channel.guild.me)
    is_chat = isinstance(channel, discord.abc.Messageable)
    return is_chat and granted.view_channel and granted.send_messages


def _no_channel(role: discord.Role, parent: discord.abc.GuildChannel) -> Text:
    if isinstance(parent, discord.ForumChannel):
        return phrase(
            "I cannot ping {role} in a forum. Ask for the game in a text channel that is "
            "open to the same people as {forum}, and I ping it there.",
            role=role.mention,
            forum=parent.mention,
        )
    return phrase(
        "I need **Send Messages** in {channel} to ping {role}. "
        "An admin can allow it in the channel's settings.",
        channel=parent.mention,
        role=role.mention,
    )
