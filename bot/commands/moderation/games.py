"""The `/mod` commands for a whole game: list, pause, timing, skip, rewind, move and end."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot import faults
from bot.commands import game_lists
from bot.commands.moderation import stakes
from bot.commands.moderation.common import (
    DONE,
    NOT_A_MODERATOR,
    command,
    done,
    moderated_tables,
    moderating,
    seat_of_player,
    table_command,
    target_table,
)
from bot.delivery import audiences, permissions
from bot.delivery.errors import asking_discord
from bot.game import NewerRules
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold, paragraphs
from bot.store import StoreError, Table
from bot.tables import deadlines, pausing
from bot.tables.access import STALE
from bot.tables.change import Change
from bot.tables.clocks import waits
from bot.tables.moves import take_default
from bot.tables.players import former_players
from engine.core import Refused
from engine.core.phrases import Template, phrase, sentences

routes = Routes()


@command(
    "games",
    "every game on this server, and whom each is waiting for",
    page="Which page of a long list",
)
async def games(ctx: Context, page: app_commands.Range[int, 1] = 1) -> Reply:
    tables = await moderated_tables(ctx)
    if not tables and not ctx.is_moderator:
        raise Refused(NOT_A_MODERATOR)
    return await game_lists.for_moderator(ctx, tables, page)


@table_command("pause", "stop a game's moves and clocks")
async def pause(ctx: Context, table: Typed | None = None) -> Reply:
    async with moderating(ctx, table) as change:
        pausing.pause(change, ctx.person, has_stake=await stakes.has_stake(ctx, change))
    return await done(ctx)


@table_command("resume", "let a paused or sleeping game go on")
async def resume(ctx: Context, table: Typed | None = None) -> Reply:
    async with moderating(ctx, table) as change:
        if not change.table.halt and not change.table.held:
            raise Refused("That game is not paused.")
        pausing.resume(change, ctx.person)
    return await done(ctx)


@table_command(
    "timing",
    "change how long a game gives for each move",
    timing="daily: a day. live: five minutes. relaxed: no deadlines",
)
async def set_timing(
    ctx: Context, timing: Literal["daily", "live", "relaxed"], table: Typed | None = None
) -> Reply:
    async with moderating(ctx, table, lobby=True) as change:
        # Any change renews every allowance, so there must be no way to make it again and again.
        if (
            timing != "daily"
            and change.loaded.state is not None
            and await stakes.has_stake(ctx, change)
        ):
            raise Refused(
                "This game counts for you, so you can change its timing only to `daily`. "
                "A moderator who is not playing can choose any."
            )
        deadlines.change_timing(change, timing, ctx.person)
    return await done(ctx)


@table_command(
    "skip",
    "take the default for whoever holds a game up",
    player="Only this player",
    confirm=stakes.CONFIRM,
)
async def skip(
    ctx: Context,
    player: discord.User | None = None,
    table: Typed | None = None,
    confirm: bool = False,
) -> Reply:
    async with moderating(ctx, table) as change:
        if change.table.halt == "paused":
            raise Refused("That game is paused. Resume it first.")
        decisions = waits.announced(change)
        awaited = (decision for decision in decisions if decision.seats)
        first = sorted(awaited, key=lambda decision: decision.lapses)[:1]
        skipped = [(seat, decision.id) for decision in first for seat in decision.seats]
        if player:
            seat = seat_of_player(change, player.id)
            skipped = [(seat, decision.id) for decision in decisions if seat in decision.seats]
        if not skipped:
            raise Refused("The game is not waiting for them.")
        cost = await stakes.cost_of(ctx, change, {seat for seat, _ in skipped})
        cost.check_accepted(confirm=confirm)
        await stakes.pay(ctx, change, cost)
        change.table = replace(change.table, held=False, halt=None)
        for seat in dict.fromkeys(seat for seat, _ in skipped):
            change.note(
                "⏭️ {moderator} skipped {player}.",
                moderator=ctx.person,
                player=change.table.person_in(seat),
            )
        for seat, decision in skipped:
            await take_default(change, seat, decision)
    return await done(ctx)


@table_command("rewind", "take back a game's last moves", moves="How many; 1 if left out")
async def ask_to_rewind(
    ctx: Context, moves: app_commands.Range[int, 1, 500] = 1, table: Typed | None = None
) -> Reply:
    async with moderating(ctx, table) as change:
        _check_not_playing(ctx, change)
        cost = await stakes.cost_of(ctx, change)
    loaded = change.loaded
    back_to, what = await ctx.services.undo.propose_rewind(loaded.read_in(ctx.say), moves)
    custom_id = rewind.custom_id(loaded.ref, back_to, loaded.table.moves)
    question = paragraphs(ctx.say("Rewind the game?"), what, ctx.say(cost.warning))
    return confirmation(ctx.say, question, ctx.say("Rewind"), custom_id, loaded.ref, danger=True)


@routes.add("mod.rewind")
async def rewind(ctx: Context, back_to: int, asked_at: int) -> Reply:
    async with moderating(ctx) as change:
        _check_not_playing(ctx, change)
        (latest,) = await ctx.services.history.latest_seen(change.table, 1)
        if not max(latest.number, back_to) <= asked_at <= change.table.moves or back_to < 0:
            raise Refused(sentences(phrase("The game has moved on since you asked."), STALE))
        await ctx.services.undo.rewind(change, back_to, ctx.person)
        await stakes.pay(ctx, change, await stakes.cost_of(ctx, change))
    return await done(ctx)


def _check_not_playing(ctx: Context, change: Change) -> None:
    if former_players.has_played(change.table, ctx.user_id):
        raise Refused("You are playing in that game, so ask the table with `/game undo`.")


@table_command("move", "carry a game to another channel or thread", channel="Where to")
async def move(
    ctx: Context, channel: discord.TextChannel | discord.Thread, table: Typed | None = None
) -> Reply:
    member = ctx.interaction.user
    if audiences.is_hidden(channel):  # and so is who moderates it
        raise Refused(
            "I cannot see {channel}. An admin can allow me **View Channel**.",
            channel=channel.mention,
        )
    if (
        not isinstance(member, discord.Member)
        or not channel.permissions_for(member).manage_messages
    ):
        raise Refused("You can move a game only to a channel that you moderate.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refused(
            "{channel} is locked, so nobody could play there. Unlock it first.",
            channel=channel.mention,
        )
    granted = channel.permissions_for(channel.guild.me)
    lacking = permissions.lacking(granted, in_thread=isinstance(channel, discord.Thread))
    if problem := lacking or await permissions.outside_thread(channel):
        raise Refused(problem)
    async with moderating(ctx, table, lobby=True) as change:
        if channel.id == change.table.channel_id:
            raise Refused("That game is there already.")
        if await stakes.has_stake(ctx, change):
            await _check_all_can_follow(change.table, channel)
        change.table = replace(change.table, channel_id=channel.id)
        change.note(
            "🚚 {moderator} moved the game here from {channel}.",
            moderator=ctx.person,
            channel=f"<#{change.before.table.channel_id}>",
        )
        pausing.show_again(change)
    return Reply(ctx.say(DONE))  # any block was the old channel's


async def _check_all_can_follow(
    table: Table, channel: discord.TextChannel | discord.Thread
) -> None:
    """Refuse a channel that a player cannot see.

    Otherwise a moderator could hide their own game from a rival, who would run out of time.
    """
    if isinstance(channel, discord.Thread) and channel.is_private():
        raise Refused("This game counts for you, so you cannot move it to a private thread.")
    for user_id in table.people:
        with asking_discord(), suppress(discord.NotFound):  # they have left the server
            player = await channel.guild.fetch_member(user_id)
            if not channel.permissions_for(player).view_channel:
                raise Refused(
                    "{player} cannot see {channel}, so the game stays here.",
                    player=player.mention,
                    channel=channel.mention,
                )


@table_command("end", "stop a game for good, with no winner")
async def ask_to_end(ctx: Context, table: Typed | None = None) -> Reply:
    return _ask_to_end(ctx, await target_table(ctx, table))


def _ask_to_end(ctx: Context, table: Table, cost: stakes.Cost | None = None) -> Reply:
    ref, title = ControlRef(table.id, table.epoch), ctx.services.games[table.game].title
    question = ctx.say(
        "End {table}, {game} in {channel}? Nobody wins, and it cannot be resumed.",
        table=bold(table.name),
        game=title,
        channel=f"<#{table.channel_id}>",
    )
    question = paragraphs(question, ctx.say(cost.warning) if cost else "")
    custom_id = end.custom_id(ref, bool(cost))
    return confirmation(ctx.say, question, ctx.say("End the game"), custom_id, ref, danger=True)


@routes.add("mod.end")
async def end(ctx: Context, may_cost: int = 0) -> Reply:
    """The first question loads no rules, which may be at fault. So any cost takes a second."""
    table = await target_table(ctx, None)
    try:
        async with moderating(ctx, lobby=True) as change:
            if (cost := await stakes.cost_of(ctx, change)) and not may_cost:
                return _ask_to_end(ctx, table, cost)
            await stakes.pay(ctx, change, cost)
            note = Template("🛑 {moderator} ended the game as a moderator.")
            pausing.stop(change, note, moderator=ctx.person)
        return await done(ctx)
    except NewerRules:
        pass
    except (Refused, StoreError):
        raise
    except Exception as error:
        faults.report(error, table.id)
    # A game that cannot even be opened must not keep its channel for ever.
    await ctx.services.tables.force_halt(
        table.id, phrase("🛑 A moderator ended the game."), stop=True
    )
    return await done(ctx)
