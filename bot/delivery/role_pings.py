"""Whether the server's role can be pinged for a new lobby."""

import discord

from bot.store import Server


def role_to_ping(server: Server, channel: discord.abc.GuildChannel | discord.Thread) -> int | None:
    """The role to ping for a lobby in this channel, or in a new thread of it."""
    # A mention would bring the whole role into a private thread.
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    return None if is_private or problem(server, channel) else server.ping_role_id


def problem(server: Server, channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    """Why the role cannot be pinged there, if the server has one and it cannot."""
    if server.ping_role_id is None:
        return None
    if (role := channel.guild.get_role(server.ping_role_id)) is None:
        return "The role that I ping for lobbies is gone. A moderator can name one with `/setup`."
    if role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone:
        return None
    return (
        f"I cannot ping {role.mention}. An admin can turn on "
        "**Allow anyone to @\u200bmention this role** in its settings."
    )
