"""Opening a game that is over, from anywhere on its server, for those who may see its channel."""

import discord

from bot.delivery import audiences
from bot.delivery.errors import asking_discord
from bot.handlers.context import Context
from bot.handlers.table_context import any_game
from bot.store import Status, Table
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused


async def is_visible(ctx: Context, table: Table) -> bool:
    member = ctx.interaction.user
    if not isinstance(member, discord.Member) or member.guild.id != table.guild_id:
        return False
    if table.channel_id == ctx.channel_id:
        return True
    with asking_discord():
        return await audiences.can_see(member, table, ctx.services.places)


async def load_past_table(ctx: Context) -> LoadedTable:
    """Load the past table whose control was used, in the user's language."""
    table = await past_table(ctx, ctx.ref.table if ctx.ref else 0)
    return (await ctx.services.loader.load(table)).read_in(ctx.say)


async def load_for_reading(ctx: Context) -> LoadedTable:
    """Reading a past game from elsewhere takes less than playing: its thread may be locked."""
    table = await ctx.services.lookup.get(ctx.ref.table) if ctx.ref else None
    if table and not table.live and table.guild_id == ctx.interaction.guild_id:
        return await load_past_table(ctx)
    return (await any_game.as_spectator(ctx)).loaded


async def past_table(ctx: Context, table_id: int) -> Table:
    """Find a past table that the user may see.

    That is asked at every tap, for a button outlasts the permission that it was shown under.
    """
    table = await ctx.services.lookup.get(table_id)
    if table is None or not await is_visible(ctx, table):
        raise Refused(
            "That game is no longer kept, or was played in a channel that you cannot see."
        )
    if table.live or (table.status is Status.STOPPED and table.snapshot is None):
        raise Refused(
            "That game has not been played to an end. `/game history` has those that have."
        )
    ctx.table = table
    return table
