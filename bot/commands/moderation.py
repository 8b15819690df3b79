"""The `/mod` commands. Each works on this channel's game, or on any that `table` names."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord
from discord import Permissions, app_commands

from bot import faults
from bot.commands import game_lists
from bot.delivery import permissions
from bot.game import NewerRules
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, CommandHandler, SlashCommand, Typed
from bot.handlers.table_context import changing, find_table
from bot.messages.controls import Reply
from bot.messages.custom_ids import ControlRef
from bot.messages.text import one_line
from bot.store import NamedPerson, Status, StoreError, Table
from bot.tables import pausing, seats
from bot.tables.access import OVER, STALE
from bot.tables.change import Change
from bot.tables.lobby import remove_member
from bot.tables.moves import take_default
from engine.core import Refused, Seat

routes = Routes()
group = app_commands.Group(
    name="mod",
    description="Backlot: moderate games",
    guild_only=True,
    default_permissions=Permissions(manage_messages=True),
)
command = CommandDecorator("Backlot", group)

_DONE = Reply("Done. The table has been told.")
_EVEN_IF_LAST = "Go ahead even if no person would be left, which finishes the game"
_NOT_A_MODERATOR = "That is for moderators: people with Manage Messages where the game is."


def _moderates(ctx: Context, table: Table) -> bool:
    """A server can show these commands to anyone, so who may use them is checked here."""
    member = ctx.interaction.user
    if table.channel_id == ctx.channel_id or not isinstance(member, discord.Member):
        return ctx.is_moderator
    channel = member.guild.get_channel_or_thread(table.channel_id)
    return (
        channel.permissions_for(member) if channel else member.guild_permissions
    ).manage_messages


async def _moderated(ctx: Context) -> list[Table]:
    live = await ctx.services.lookup.live_in(ctx.guild_id)
    return [table for table in live if _moderates(ctx, table)]


@autocomplete
async def _suggest_tables(ctx: Context, typed: str) -> Suggestions:
    labels, guild = {}, ctx.interaction.guild
    for table in await _moderated(ctx):
        channel = guild and guild.get_channel_or_thread(table.channel_id)
        where = f"#{channel.name}" if channel else "an archived or deleted channel"
        title = ctx.services.games[table.game].title
        labels[str(table.id)] = f"{table.id} ({title} in {where}: {', '.join(table.names)})"
    return suggest(typed, labels)


def _table_command(
    name: str, does: str, **options: str
) -> Callable[[CommandHandler], SlashCommand]:
    """A command with the option `table`."""
    declare = command(name, does, table="Which game, if not this channel's", **options)
    return lambda handler: app_commands.autocomplete(table=_suggest_tables)(declare(handler))


async def _target(ctx: Context, typed: str | None) -> Table:
    named = None
    if typed:
        number = typed.split()[0].lstrip("#") if typed.strip() else ""
        if not (number.isascii() and number.isdigit() and len(number) < 15):
            raise Refused("Pick a game from the list under `table`. `/mod games` shows them all.")
        named = int(number)
    table = await find_table(ctx, named)
    if not _moderates(ctx, table):
        raise Refused(_NOT_A_MODERATOR)
    if not table.live:
        raise Refused(OVER)
    return table


@asynccontextmanager
async def _moderating(
    ctx: Context, typed: str | None = None, *, lobby: bool = False
) -> AsyncIterator[Change]:
    async with changing(ctx, await _target(ctx, typed)) as change:
        if change.table.status is Status.LOBBY and not lobby:
            raise Refused("That game has not started yet.")
        change.made_by(ctx.user_id)
        yield change


def _check_not_last(change: Change, seat: Seat, confirm: bool) -> None:
    if (
        change.table.status is Status.PLAYING
        and seats.is_last_person(change.session, seat)
        and not confirm
    ):
        raise Refused(
            "They are the last person at the table, so the game would be played out at once. "
            "Add `confirm:True` if you mean that."
        )


def _seat(change: Change, player: discord.User) -> Seat:
    if (seat := change.table.seat_of(player.id)) is None:
        raise Refused("They are not playing in that game.")
    return seat


@command(
    "games",
    "every game on this server, and whom each is waiting for",
    page="Which page of a long list",
)
async def games(ctx: Context, page: app_commands.Range[int, 1] = 1) -> Reply:
    tables = await _moderated(ctx)
    if not tables and not ctx.is_moderator:
        raise Refused(_NOT_A_MODERATOR)
    return await game_lists.for_moderator(ctx, tables, page)


@_table_command("pause", "stop a game's moves and clocks")
async def pause(ctx: Context, table: Typed | None = None) -> Reply:
    async with _moderating(ctx, table) as change:
        if change.table.halt == "paused":
            raise Refused("That game is already paused.")
        change.note("⏸️ {0} paused the game, until a moderator uses `/mod resume`.", ctx.person)
        change.update(halt="paused")
    return _DONE


@_table_command("resume", "let a paused or sleeping game go on, with full clocks")
async def resume(ctx: Context, table: Typed | None = None) -> Reply:
    async with _moderating(ctx, table) as change:
        if not change.table.halt and not change.table.held:
            raise Refused("That game is not paused.")
        change.note("▶️ {0} resumed the game.", ctx.person)
        change.update(halt=None)
        pausing.mark_active(change, ctx.user_id)
        pausing.show_again(change)
    return _DONE


@_table_command("skip", "take the default for whoever holds a game up", player="Only this player")
async def skip(
    ctx: Context, player: discord.User | None = None, table: Typed | None = None
) -> Reply:
    async with _moderating(ctx, table) as change:
        if change.table.halt == "paused":
            raise Refused("That game is paused. Resume it first.")
        decisions = change.session.decisions()
        first = [decision for decision in decisions if decision.seats][:1]
        skipped = [(seat, decision.id) for decision in first for seat in decision.seats]
        if player:
            seat = _seat(change, player)
            skipped = [(seat, decision.id) for decision in decisions if seat in decision.seats]
        if not skipped:
            raise Refused("The game is not waiting for them.")
        change.update(held=False, halt=None)
        for seat in dict.fromkeys(seat for seat, _ in skipped):
            change.note("⏭️ {0} skipped {1}.", ctx.person, change.table.person_in(seat))
        for seat, decision in skipped:
            await take_default(change, seat, decision)
    return _DONE


@_table_command(
    "replace",
    "give a seat to somebody else, or let the computer stand in",
    player="Whose seat",
    newcomer="Who takes it; if left out, the computer stands in until they are back",
    confirm=_EVEN_IF_LAST,
)
async def replace(
    ctx: Context,
    player: discord.User,
    newcomer: discord.Member | None = None,
    confirm: bool = False,
    table: Typed | None = None,
) -> Reply:
    async with _moderating(ctx, table) as change:
        seat = _seat(change, player)
        if newcomer is None:
            _check_not_last(change, seat, confirm)
            await seats.stand_in(change, seat, ctx.person)
            return _DONE
        channel = newcomer.guild.get_channel_or_thread(change.table.channel_id)
        if newcomer.bot or (channel and not channel.permissions_for(newcomer).view_channel):
            raise Refused("Name a person who can see the game's channel.")
        if newcomer.id == ctx.user_id:
            seats.check_no_secrets(change.session, seat)
        seats.take_over(
            change, seat, NamedPerson(newcomer.id, one_line(newcomer.display_name)), ctx.person
        )
    return _DONE


@_table_command(
    "kick",
    "remove a player for good",
    player="Whom to remove",
    confirm=_EVEN_IF_LAST,
)
async def kick(
    ctx: Context, player: discord.User, confirm: bool = False, table: Typed | None = None
) -> Reply:
    async with _moderating(ctx, table, lobby=True) as change:
        seat = _seat(change, player)
        _check_not_last(change, seat, confirm)
        change.note("🚪 {0} removed {1} from the game.", ctx.person, change.table.person_in(seat))
        if change.table.status is Status.LOBBY:
            remove_member(change, seat)
        else:
            await seats.vacate(change, seat)
    return _DONE


@_table_command("rewind", "take back a game's last moves", moves="How many; 1 if left out")
async def ask_to_rewind(
    ctx: Context, moves: app_commands.Range[int, 1, 500] = 1, table: Typed | None = None
) -> Reply:
    async with _moderating(ctx, table) as change:
        _check_impartial(ctx, change)
    undo, session = ctx.services.undo, change.session
    undone = await undo.last_public_moves(session.table, moves)
    custom_id = rewind.custom_id(session.ref, undone[0].number - 1, session.table.moves)
    question = f"Take back {await undo.describe(session, undone)}"
    return confirmation(question, "Rewind", custom_id, session.ref, danger=True)


@routes.add("mod.rewind")
async def rewind(ctx: Context, back_to: int, asked_at: int) -> Reply:
    async with _moderating(ctx) as change:
        _check_impartial(ctx, change)
        if asked_at != change.table.moves or not 0 <= back_to <= asked_at:
            raise Refused(f"The game has moved on since you asked. {STALE}")
        await ctx.services.undo.rewind(change, back_to, ctx.person)
    return _DONE


def _check_impartial(ctx: Context, change: Change) -> None:
    if change.table.seat_of(ctx.user_id) is not None:
        raise Refused("You are playing in that game, so ask the table with `/game undo`.")


@_table_command("move", "carry a game to another channel or thread", channel="Where to")
async def move(
    ctx: Context, channel: discord.TextChannel | discord.Thread, table: Typed | None = None
) -> Reply:
    member = ctx.interaction.user
    if (
        not isinstance(member, discord.Member)
        or not channel.permissions_for(member).manage_messages
    ):
        raise Refused("You can move a game only to a channel that you moderate.")
    granted = channel.permissions_for(channel.guild.me)
    if problem := permissions.lacking(granted, in_thread=isinstance(channel, discord.Thread)):
        raise Refused(problem)
    async with _moderating(ctx, table, lobby=True) as change:
        if channel.id == change.table.channel_id:
            raise Refused("That game is there already.")
        change.update(channel_id=channel.id)
        change.note(
            f"🚚 {{0}} moved the game here from <#{change.before.table.channel_id}>.", ctx.person
        )
        pausing.show_again(change)
    return _DONE


@_table_command("end", "stop a game for good, with no winner")
async def ask_to_end(ctx: Context, table: Typed | None = None) -> Reply:
    target = await _target(ctx, table)
    ref, title = ControlRef(target.id, target.epoch), ctx.services.games[target.game].title
    question = f"End {title} in <#{target.channel_id}>? Nobody wins, and it cannot be resumed."
    return confirmation(question, "End the game", end.custom_id(ref), ref, danger=True)


@routes.add("mod.end")
async def end(ctx: Context) -> Reply:
    table = await _target(ctx, None)
    try:
        async with _moderating(ctx, lobby=True) as change:
            pausing.stop(change, "🛑 {0} ended the game as a moderator.", ctx.person)
        return _DONE
    except NewerRules:
        pass
    except (Refused, StoreError):
        raise
    except Exception as error:
        faults.report(error, table.id)
    # A game that cannot even be opened must not keep its channel for ever.
    await ctx.services.tables.force_halt(table.id, "🛑 A moderator ended the game.", stop=True)
    return _DONE
