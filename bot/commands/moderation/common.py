"""The `/mod` group: which game a command is for, and who may use it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord
from discord import Permissions, app_commands

from bot.delivery.audiences import known_channel
from bot.delivery.blocked_channels import REASONS
from bot.delivery.errors import asking_discord
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator, CommandHandler, SlashCommand
from bot.handlers.table_context import changing, find_table
from bot.messages.controls import MOST_OPTIONS, Reply
from bot.store import Status, Table, TableHeading
from bot.tables.access import OVER
from bot.tables.change import Change
from engine.core import Refused, Seat
from engine.core.phrases import Template, phrase, sentences

group = app_commands.Group(
    name="mod",
    description="Backlot: moderate games",
    guild_only=True,
    default_permissions=Permissions(manage_messages=True),
)
command = CommandDecorator("Backlot", group)

DONE = phrase("Done. The table has been told.")
NOT_A_MODERATOR = phrase("That is for moderators: people with Manage Messages where the game is.")
_IN_CHANNEL = Template("{table}, {game} in {channel}: {detail}")
_IN_UNKNOWN_CHANNEL = Template("{table}, {game} in an archived, hidden or lost channel: {detail}")
_PICK = phrase("Pick a game from the list under `table`. `/mod games` shows them all.")


async def done(ctx: Context) -> Reply:
    """Confirm a command to the moderator, and say if the table's channel is refusing us."""
    if ctx.table and (block := (await ctx.services.lookup.waiting(ctx.table)).block):
        return Reply(
            ctx.say("Done, but the table cannot be told yet. {reason}", reason=REASONS[block.cause])
        )
    return Reply(ctx.say(DONE))


async def moderates(ctx: Context, table: Table | TableHeading, *, ask: bool = False) -> bool:
    """A server can show these commands to anyone, so who may use them is checked here.

    With `ask`, Discord is asked for the channel of an archived thread. A list has no time for that.
    """
    member, places = ctx.interaction.user, ctx.services.places
    if table.guild_id != ctx.interaction.guild_id:
        return False
    if table.channel_id == ctx.channel_id or not isinstance(member, discord.Member):
        return ctx.is_moderator
    place = None
    if ask or places.is_known(member.guild, table.channel_id):
        with asking_discord():
            place = await places.find(member.guild, table.channel_id)
    granted = place.channel.permissions_for(member) if place else member.guild_permissions
    return granted.manage_messages


async def moderated_tables(ctx: Context, among_first: int = -1) -> list[TableHeading]:
    """The live tables that the user moderates. The threads of one channel are judged together."""
    guild, tables = ctx.interaction.guild, []
    by_channel: dict[tuple[int, bool], bool] = {}
    for table in await ctx.services.lookup.live_headings(ctx.guild_id, among_first):
        thread = guild and guild.get_thread(table.channel_id)
        key = (thread.parent_id if thread else table.channel_id, table.channel_id == ctx.channel_id)
        if key not in by_channel:
            by_channel[key] = await moderates(ctx, table)
        if by_channel[key]:
            tables.append(table)
    return tables


@autocomplete
async def _suggest_tables(ctx: Context, typed: str) -> Suggestions:
    labels, guild = {}, ctx.interaction.guild
    tables = await moderated_tables(ctx, among_first=MOST_OPTIONS)
    if typed or len(tables) < MOST_OPTIONS:  # the first few are not all that will be shown
        tables = await moderated_tables(ctx)
    names = await ctx.services.lookup.player_names([table.id for table in tables])
    for table in tables:
        channel = guild and known_channel(guild, table.channel_id)
        about = (_IN_CHANNEL if channel else _IN_UNKNOWN_CHANNEL)(
            table=table.name,
            game=ctx.services.games[table.game].title,
            channel=f"#{channel.name}" if channel else "",
            detail=", ".join(names[table.id]),
        )
        labels[str(table.id)] = f"{table.id} ({ctx.say(about)})"
    return suggest(typed, labels)


def table_command(name: str, does: str, **options: str) -> Callable[[CommandHandler], SlashCommand]:
    """A command with the option `table`."""
    declare = command(name, does, table="Which table, if not this channel's", **options)
    return lambda handler: app_commands.autocomplete(table=_suggest_tables)(declare(handler))


async def target_table(ctx: Context, typed: str | None) -> Table:
    table = await any_table(ctx, typed)
    if not table.live:
        raise Refused(OVER)
    return table


async def any_table(ctx: Context, typed: str | None) -> Table:
    """Find a table that the user moderates, even if its game is over."""
    named, lookup = None, ctx.services.lookup
    if typed:
        number = typed.split()[0].lstrip("#") if typed.strip() else ""
        if not (number.isascii() and number.isdigit() and len(number) < 15):
            raise Refused(_PICK)
        named = int(number)
        if not (found := await lookup.get(named)) or found.guild_id != ctx.guild_id:
            missing = phrase("There is no game {number} on this server.", number=named)
            raise Refused(sentences(missing, _PICK))
    elif not ctx.ref and await lookup.latest_in(ctx.channel_id) is None:
        raise Refused(sentences(phrase("There is no game in this channel."), _PICK))
    table = await find_table(ctx, named)
    if not await moderates(ctx, table, ask=True):
        raise Refused(NOT_A_MODERATOR)
    return table


@asynccontextmanager
async def moderating(
    ctx: Context, typed: str | None = None, *, lobby: bool = False
) -> AsyncIterator[Change]:
    async with changing(ctx, await target_table(ctx, typed)) as change:
        if change.table.status is Status.LOBBY and not lobby:
            raise Refused("That game has not started yet.")
        change.made_by(ctx.user_id)
        yield change


def seat_of_player(change: Change, user_id: int) -> Seat:
    if (seat := change.table.seat_of(user_id)) is None:
        raise Refused("They are not playing in that game.")
    return seat
