"""`/game new` and Rematch: who may open a lobby, where, and whether in a thread."""

import discord

from bot.delivery import permissions, places
from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import find_table
from bot.messages.controls import Reply
from bot.messages.text import bold, link
from bot.store import Member, Server
from bot.tables.access import seat_of
from bot.tables.buttons import TableButton
from engine.core import Refused
from engine.core.words import listed

routes = Routes()


async def open_lobby(
    ctx: Context, game: AnyGame, *, name: str | None, thread: bool, invite_only: bool
) -> Reply:
    channel, server = ctx.interaction.channel, await ctx.services.servers.get(ctx.guild_id)
    if refusal := _may_not_start(ctx, server) or _wrong_channel(ctx, server):
        raise Refused(refusal)
    await ctx.services.lobbies.check_room(ctx.guild_id)
    name = await ctx.services.lobbies.choose_name(ctx.guild_id, name)
    if thread and isinstance(channel, discord.Thread):
        channel = channel.parent or channel
    parent = (
        channel if (thread or server.threads) and isinstance(channel, discord.TextChannel) else None
    )
    if problem := permissions.problem(ctx.interaction, new_thread=parent is not None):
        raise Refused(problem)
    channel_id = ctx.channel_id
    if parent:
        channel_id = await _new_thread(parent, f"{name} ({game.title})")
    table = await ctx.services.lobbies.open(
        game,
        ctx.guild_id,
        channel_id,
        name=name,
        host_id=ctx.user_id,
        members=[Member(ctx.user_id, ctx.name)] if game.first_seat else [],
        invite_only=invite_only,
    )
    where = f" in {link(table.guild_id, table.channel_id)}" if parent else ""
    invite = " Invite people under **Options**." if invite_only else ""
    role = f"You are the {game.first_seat}." if game.first_seat else "Press **Join** to play too."
    return Reply(f"The lobby is open{where}, as {bold(name)}. {role}{invite}")


@routes.add(TableButton.REMATCH, FirstResponse.PRIVATE)
async def rematch(ctx: Context) -> Reply:
    """Any player may call for one. If they may not start games, the last creator starts it."""
    old = await find_table(ctx)
    server = await ctx.services.servers.get(ctx.guild_id)
    may_start = _may_not_start(ctx, server) is None
    if not may_start:
        seat_of(old, ctx.user_id)
    if refusal := _wrong_channel(ctx, server) or permissions.problem(ctx.interaction):
        raise Refused(refusal)
    host_id = ctx.user_id if may_start else old.host_id
    await ctx.services.lobbies.open_rematch(
        old, ctx.channel_id, asked_by=ctx.user_id, host_id=host_id
    )
    return Reply("The rematch's lobby is open.")


def _may_not_start(ctx: Context, server: Server) -> str | None:
    """Why the user may not start a game, if they may not."""
    user = ctx.interaction.user
    if ctx.is_moderator or server.starters == "everyone":
        return None
    if server.starters == "moderators":
        return "Moderators start the games here. Ask one, or ask them to open it with `/setup`."
    if isinstance(user, discord.Member) and user.get_role(server.role_id or 0):
        return None
    return f"Moderators and <@&{server.role_id}> start the games here. Ask one of them."


def _wrong_channel(ctx: Context, server: Server) -> str | None:
    channel = ctx.interaction.channel
    here = {ctx.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None}
    if server.channel_ids and here.isdisjoint(server.channel_ids):
        channels = listed((f"<#{channel_id}>" for channel_id in server.channel_ids), "or")
        return f"Games on this server are played in {channels}."
    return None


async def _new_thread(channel: discord.TextChannel, name: str) -> int:
    try:
        return await places.open_place(channel, name)
    except discord.HTTPException as error:
        raise Refused(f"Discord would not let me open a thread: {error.text}") from error
