"""The `/season` group, and which season a command is for."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.commands.new_game import usable_home, wrong_channel
from bot.delivery import permissions, places
from bot.delivery.errors import asking_discord
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator, CommandHandler, SlashCommand
from bot.messages.matching import pick
from bot.store import Server
from bot.store.seasons import Heading, Season
from engine.core import Refused
from engine.core.phrases import Template, phrase

group = app_commands.Group(name="season", description="Backlot: hold a season", guild_only=True)
command = CommandDecorator("Backlot", group)

_NONE = phrase("There is no season here. A moderator opens one with `/season new`.")
_GONE = phrase("That season is no longer kept, or is held in a channel that you cannot see.")


@autocomplete
async def suggest_seasons(ctx: Context, typed: str) -> Suggestions:
    return suggest(typed, {heading.name: heading.name for heading in await _visible(ctx)})


def season_command(
    name: str, does: str, **options: str
) -> Callable[[CommandHandler], SlashCommand]:
    """A command with the option `season`."""
    declare = command(name, does, season="Which season, if there are several", **options)
    return lambda handler: app_commands.autocomplete(season=suggest_seasons)(declare(handler))


async def find_season(ctx: Context, typed: str | None, *, stage: str | None = None) -> Season:
    return await by_id(ctx, await find_season_id(ctx, typed, stage=stage))


async def find_season_id(ctx: Context, typed: str | None, *, stage: str | None = None) -> int:
    """The season named, or else the only one that can be meant here, or else the newest."""
    if not (headings := await _visible(ctx)):
        raise Refused(_NONE)
    if typed:
        return pick(
            typed, {one.name: one.id for one in headings}, Template("{typed} is not a season here.")
        )
    table = await ctx.services.lookup.latest_in(ctx.channel_id)
    live = [one for one in headings if one.stage in ("sign-up", "playing")]
    likely = [one for one in live if one.stage == stage] or live or headings[:1]
    here = [one for one in likely if table and one.id == table.season_id]
    here = here or [one for one in likely if one.channel_id == ctx.channel_id] or likely
    if len(here) > 1:
        raise Refused("There are several seasons here. Say which, with `season`.")
    return here[0].id


async def by_id(ctx: Context, season_id: int) -> Season:
    await heading_of(ctx, season_id)
    if (season := await ctx.services.seasons.get(season_id)) is None:
        raise Refused(_GONE)
    return season


async def heading_of(ctx: Context, season_id: int) -> Heading:
    """A season's heading, which is far quicker to read. Refuses one that the user may not see."""
    for heading in await _visible(ctx):
        if heading.id == season_id:
            return heading
    raise Refused(_GONE)


async def may_see(ctx: Context, member: discord.Member, channel_id: int) -> bool | None:
    """Whether a member may see a season's channel, or None if the channel is gone.

    No season is held in a private thread.
    """
    with asking_discord():
        place = await ctx.services.places.find(member.guild, channel_id)
    return None if place is None else place.channel.permissions_for(member).view_channel


async def _visible(ctx: Context) -> list[Heading]:
    """A season whose channel is gone is for its entrants and for moderators."""
    seasons, member = ctx.services.seasons, ctx.interaction.user
    headings, own = await seasons.headings_in(ctx.guild_id), await seasons.ids_mentioning(member.id)
    if not isinstance(member, discord.Member):
        return []
    visible = []
    for heading in headings:
        sees = await may_see(ctx, member, heading.channel_id)
        concerned = heading.id in own or member.guild_permissions.manage_messages
        if sees or (sees is None and concerned):
            visible.append(heading)
    return visible


async def check_place(ctx: Context, server: Server) -> places.Home | None:
    """Refuse a channel that could not hold a season. Returns the server's home for its tables."""
    channel, home = ctx.interaction.channel, usable_home(ctx, server)
    if isinstance(channel, discord.Thread) and channel.is_private():
        raise Refused("Its tables could not be private too. Use a private channel, not a thread.")
    elsewhere = None if home else wrong_channel(ctx, server)
    if problem := elsewhere or permissions.problem(ctx.interaction, new_thread=not home):
        raise Refused(problem)
    return home
