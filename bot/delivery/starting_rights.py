"""Who may start games on a server, and where."""

import discord

from bot.store import Server


def may_start(user: discord.User | discord.Member, server: Server, *, is_moderator: bool) -> bool:
    if is_moderator or server.starters == "everyone":
        return True
    has_role = isinstance(user, discord.Member) and user.get_role(server.role_id or 0) is not None
    return server.starters == "role" and has_role


def allows_games_in(server: Server, *channel_ids: int | None) -> bool:
    """Whether games may be in a channel, or a thread or its parent. The home always allows them."""
    allowed = {*server.channel_ids, *filter(None, [server.home_id])}
    return not server.channel_ids or not allowed.isdisjoint(channel_ids)
