"""The `/season` group, and which season a command is for."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator, CommandHandler, SlashCommand
from bot.messages.matching import pick
from bot.store.seasons import Season
from engine.core import Refused

group = app_commands.Group(name="season", description="Backlot: hold a season", guild_only=True)
command = CommandDecorator("Backlot", group)

_NONE = "There is no season here. A moderator opens one with `/season new`."


@autocomplete
async def suggest_seasons(ctx: Context, typed: str) -> Suggestions:
    names = await ctx.services.seasons.names_in(ctx.guild_id)
    return suggest(typed, {name: name for name in names.values()})


def season_command(
    name: str, does: str, **options: str
) -> Callable[[CommandHandler], SlashCommand]:
    """A command with the option `season`."""
    declare = command(name, does, season="Which season, if there are several", **options)
    return lambda handler: app_commands.autocomplete(season=suggest_seasons)(declare(handler))


async def find_season(ctx: Context, typed: str | None) -> Season:
    """The one named, or else the only live one, or else the newest."""
    seasons = ctx.services.seasons
    if not (names := await seasons.names_in(ctx.guild_id)):
        raise Refused(_NONE)
    if typed:
        return await by_id(ctx, pick(typed, {v: k for k, v in names.items()}, "a season here"))
    if len(await seasons.live_ids(ctx.guild_id)) > 1:
        raise Refused("There are several seasons here. Say which, with `season`.")
    return await by_id(ctx, next(iter(names)))


async def by_id(ctx: Context, season_id: int) -> Season:
    """Only for those who can see its channel."""
    seasons, member = ctx.services.seasons, ctx.interaction.user
    is_here = season_id in await seasons.names_in(ctx.guild_id)
    season = await seasons.get(season_id) if is_here else None
    if season is None or not isinstance(member, discord.Member):
        raise Refused(_NONE)
    channel = member.guild.get_channel_or_thread(season.channel_id)
    if channel and not channel.permissions_for(member).view_channel:
        raise Refused("That season is held in a channel that you cannot see.")
    return season
