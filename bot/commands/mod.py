"""The `/mod` commands. Each works on this channel's game, or on any that `table` names."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import Permissions, app_commands

from bot import faults
from bot.commands import overview, undo
from bot.commands.lobby import unseat
from bot.store import Named, Status, StoreError, Table
from bot.tables import history, permissions, seats
from bot.tables.change import Change
from bot.tables.service import OVER, STALE
from bot.tables.sitting import changing, find_table
from bot.ui.anchor import Anchor
from bot.ui.choices import Suggestions, Typed, suggest
from bot.ui.confirm import confirmation
from bot.ui.controls import Reply
from bot.ui.routes import Routes
from bot.ui.text import one_line
from bot.ui.visit import Interaction, Visit, slash
from engine.core import Refused, Seat
from engine.core.words import count

routes = Routes()
group = app_commands.Group(
    name="mod",
    description="Backlot: moderate games",
    guild_only=True,
    default_permissions=Permissions(manage_messages=True),
)

_DONE = Reply("Done. The table has been told.")
_EVEN_IF_LAST = "Go ahead even if no person would be left, which finishes the game"
_NOT_A_MODERATOR = "That is for moderators: people with Manage Messages where the game is."


def _moderates(visit: Visit, table: Table) -> bool:
    """A server can show these commands to anyone, so who may use them is checked here."""
    member = visit.interaction.user
    if table.channel_id == visit.channel_id or not isinstance(member, discord.Member):
        return visit.is_moderator
    channel = member.guild.get_channel_or_thread(table.channel_id)
    return (
        channel.permissions_for(member) if channel else member.guild_permissions
    ).manage_messages


async def _moderated(visit: Visit) -> list[Table]:
    async with visit.bot.store.transaction() as db:
        return [
            table for table in await db.tables.live_in(visit.guild_id) if _moderates(visit, table)
        ]


async def _tables(interaction: Interaction, typed: str) -> Suggestions:
    labels = {}
    for table in await _moderated(Visit(interaction)):
        channel = interaction.guild and interaction.guild.get_channel_or_thread(table.channel_id)
        where = f"#{channel.name}" if channel else "an archived or deleted channel"
        title = interaction.client.shelf.games[table.game].title
        labels[str(table.id)] = f"{table.id} ({title} in {where}: {', '.join(table.names)})"
    return suggest(typed, labels)


def _subcommand(name: str, does: str, **described: str) -> Callable[[Any], Any]:
    def declare(handler: Any) -> Any:
        callback = app_commands.autocomplete(table=_tables)(slash(handler))
        app_commands.describe(table="Which game, if not this channel's", **described)(callback)
        return group.command(name=name, description=f"Backlot: {does}")(callback)

    return declare


async def _target(visit: Visit, typed: str | None) -> Table:
    named = None
    if typed:
        number = typed.split()[0].lstrip("#") if typed.strip() else ""
        if not (number.isascii() and number.isdigit() and len(number) < 15):
            raise Refused("Pick a game from the list under `table`. `/mod games` shows them all.")
        named = int(number)
    table = await find_table(visit, named)
    if not _moderates(visit, table):
        raise Refused(_NOT_A_MODERATOR)
    if not table.live:
        raise Refused(OVER)
    return table


@asynccontextmanager
async def _moderating(
    visit: Visit, typed: str | None = None, *, lobby: bool = False
) -> AsyncIterator[Change]:
    async with changing(visit, await _target(visit, typed)) as change:
        if change.table.status is Status.LOBBY and not lobby:
            raise Refused("That game has not started yet.")
        change.visitor = visit.user_id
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


@group.command(description="Backlot: every game on this server, and whom each is waiting for")
@app_commands.describe(page="Which page of a long list")
@slash
async def games(visit: Visit, page: app_commands.Range[int, 1] = 1) -> Reply:
    tables = await _moderated(visit)
    if not tables and not visit.is_moderator:
        raise Refused(_NOT_A_MODERATOR)
    return await overview.for_moderator(visit, tables, page)


@_subcommand("pause", "stop a game's moves and clocks")
async def pause(visit: Visit, table: Typed | None = None) -> Reply:
    async with _moderating(visit, table) as change:
        if change.table.halt == "paused":
            raise Refused("That game is already paused.")
        await change.note(
            "⏸️ {0} paused the game, until a moderator uses `/mod resume`.", visit.named
        )
        change.update(halt="paused")
    return _DONE


@_subcommand("resume", "let a paused or sleeping game go on, with full clocks")
async def resume(visit: Visit, table: Typed | None = None) -> Reply:
    async with _moderating(visit, table) as change:
        if not change.table.halt and not change.table.held:
            raise Refused("That game is not paused.")
        await change.note("▶️ {0} resumed the game.", visit.named)
        change.update(halt=None)
        change.attend(visit.user_id)
        change.start_afresh()
    return _DONE


@_subcommand("skip", "take the default for whoever holds a game up", player="Only this player")
async def skip(
    visit: Visit, player: discord.User | None = None, table: Typed | None = None
) -> Reply:
    async with _moderating(visit, table) as change:
        if change.table.halt == "paused":
            raise Refused("That game is paused. Resume it first.")
        decisions = change.session.decisions()
        first = [one for one in decisions if one.seats][:1]
        skipped = [(seat, one.id) for one in first for seat in one.seats]
        if player:
            seat = _seat(change, player)
            skipped = [(seat, decision.id) for decision in decisions if seat in decision.seats]
        if not skipped:
            raise Refused("The game is not waiting for them.")
        change.update(held=False, halt=None)
        for seat in dict.fromkeys(seat for seat, _ in skipped):
            await change.note("⏭️ {0} skipped {1}.", visit.named, change.named(seat))
        for seat, decision in skipped:
            await change.take_default(seat, decision)
    return _DONE


@_subcommand(
    "replace",
    "give a seat to somebody else, or let the computer stand in",
    player="Whose seat",
    newcomer="Who takes it; if left out, the computer stands in until they are back",
    confirm=_EVEN_IF_LAST,
)
async def replace(
    visit: Visit,
    player: discord.User,
    newcomer: discord.Member | None = None,
    confirm: bool = False,
    table: Typed | None = None,
) -> Reply:
    async with _moderating(visit, table) as change:
        seat = _seat(change, player)
        if newcomer is None:
            _check_not_last(change, seat, confirm)
            await seats.stand_in(change, seat, visit.named)
            return _DONE
        channel = newcomer.guild.get_channel_or_thread(change.table.channel_id)
        if newcomer.bot or (channel and not channel.permissions_for(newcomer).view_channel):
            raise Refused("Name a person who can see the game's channel.")
        if newcomer.id == visit.user_id:
            seats.check_no_secrets(change.session, seat)
        await seats.take_over(
            change, seat, Named(newcomer.id, one_line(newcomer.display_name)), visit.named
        )
    return _DONE


@_subcommand(
    "kick",
    "remove a player for good",
    player="Whom to remove",
    confirm=_EVEN_IF_LAST,
)
async def kick(
    visit: Visit, player: discord.User, confirm: bool = False, table: Typed | None = None
) -> Reply:
    async with _moderating(visit, table, lobby=True) as change:
        seat = _seat(change, player)
        _check_not_last(change, seat, confirm)
        await change.note("🚪 {0} removed {1} from the game.", visit.named, change.named(seat))
        if change.table.status is Status.LOBBY:
            unseat(change, seat)
        else:
            await seats.vacate(change, seat)
    return _DONE


@_subcommand("rewind", "take back a game's last moves", moves="How many; 1 if left out")
async def ask_to_rewind(
    visit: Visit, moves: app_commands.Range[int, 1, 500] = 1, table: Typed | None = None
) -> Reply:
    async with _moderating(visit, table) as change:
        _check_impartial(visit, change)
        session, standing = (
            change.session,
            history.standing(await change.entries()),
        )
        seen = [move for move in standing if history.events_of(session, move)]
        if moves > len(seen):
            raise Refused(f"That game has had only {count(len(seen), 'move')}.")
        anchor = session.stage().anchor()
        custom_id = rewind.at(anchor, seen[-moves].number - 1, change.table.moves)
    return confirmation(
        f"Take back {undo.summary(session, seen[-moves:])}", "Rewind", custom_id, anchor, grave=True
    )


@routes.add("mod.rewind")
async def rewind(visit: Visit, back_to: int, asked_at: int) -> Reply:
    async with _moderating(visit) as change:
        _check_impartial(visit, change)
        if asked_at != change.table.moves:
            raise Refused(f"The game has moved on since you asked. {STALE}")
        standing = history.standing(await change.entries())
        seen = sum(
            bool(history.events_of(change.session, one)) for one in standing if one.number > back_to
        )
        await change.take_back(
            back_to, f"⏪ {{0}} rewound the game by {count(seen, 'move')}.", visit.named
        )
    return _DONE


def _check_impartial(visit: Visit, change: Change) -> None:
    if change.table.seat_of(visit.user_id) is not None:
        raise Refused("You are playing in that game, so ask the table with `/game undo`.")


@_subcommand("move", "carry a game to another channel or thread", channel="Where to")
async def move(
    visit: Visit, channel: discord.TextChannel | discord.Thread, table: Typed | None = None
) -> Reply:
    member = visit.interaction.user
    if (
        not isinstance(member, discord.Member)
        or not channel.permissions_for(member).manage_messages
    ):
        raise Refused("You can move a game only to a channel that you moderate.")
    granted = channel.permissions_for(channel.guild.me)
    if problem := permissions.lacking(granted, in_thread=isinstance(channel, discord.Thread)):
        raise Refused(problem)
    async with _moderating(visit, table, lobby=True) as change:
        if channel.id == change.table.channel_id:
            raise Refused("That game is there already.")
        change.update(channel_id=channel.id)
        await change.note(
            f"🚚 {{0}} moved the game here from <#{change.before.table.channel_id}>.", visit.named
        )
        change.start_afresh()
    return _DONE


@_subcommand("end", "stop a game for good, with no winner")
async def ask_to_end(visit: Visit, table: Typed | None = None) -> Reply:
    target = await _target(visit, table)
    anchor, title = Anchor(target.id, target.epoch), visit.bot.shelf.games[target.game].title
    question = f"End {title} in <#{target.channel_id}>? Nobody wins, and it cannot be resumed."
    return confirmation(question, "End the game", end.at(anchor), anchor, grave=True)


@routes.add("mod.end")
async def end(visit: Visit) -> Reply:
    table = await _target(visit, None)
    try:
        async with _moderating(visit, lobby=True) as change:
            await change.stop("🛑 {0} ended the game as a moderator.", visit.named)
    except (Refused, StoreError):
        raise
    except Exception as error:
        # A game that cannot even be opened must not keep its channel for ever.
        faults.report(error, table.id)
        await visit.bot.tables.halt(table.id, "🛑 A moderator ended the game.", Status.STOPPED)
    return _DONE
