"""The buttons for absent players, stand-ins, open seats and a halted table."""

from bot.commands.lobby import welcome
from bot.commands.moderation import stakes
from bot.delivery.audiences import can_unseat
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import any_game, changing, find_table
from bot.messages.controls import Reply
from bot.store import Member
from bot.tables import pausing
from bot.tables.access import (
    STALE,
    check_invited,
    check_not_in_season,
    check_not_paused,
    playing_seat,
)
from bot.tables.buttons import TableButton
from bot.tables.lobbies import lobby
from bot.tables.players import former_players, seats
from engine.core import Refused

routes = Routes()


@routes.add(TableButton.STAND_IN)
async def stand_in(ctx: Context, seat: int) -> None:
    async with changing(ctx) as change:
        if not ctx.is_moderator:
            playing_seat(change.loaded, ctx.user_id)
        if seat not in range(len(change.table.members)) or not seats.is_absent(change.loaded, seat):
            raise Refused(STALE)
        seats.stand_in(change, seat, ctx.person)
        pausing.mark_active(change, ctx.user_id)


@routes.add(TableButton.COME_BACK, FirstResponse.PRIVATE)
async def come_back(ctx: Context, seat: int) -> Reply:
    async with changing(ctx) as change:
        if change.table.seat_of(ctx.user_id) != seat:
            raise Refused("That button is for the player whose seat it is.")
        if seat not in change.loaded.in_play():
            raise Refused("You have left this game, and that is for good.")
        seats.come_back(change, seat)
        pausing.mark_active(change, ctx.user_id)
    return Reply(ctx.say("Welcome back. `/game status` shows what you missed."))


@routes.add(TableButton.TAKE_SEAT, FirstResponse.PRIVATE)
async def take_over(ctx: Context, seat: int) -> Reply:
    async with changing(ctx) as change:
        members = change.table.members
        if seat not in range(len(members)) or not members[seat].open:
            raise Refused("That seat is no longer open.")
        check_not_in_season(change.table)
        check_invited(change.table, ctx.user_id)
        member = ctx.member or ctx.interaction.user
        if moderates := ctx.is_moderator or can_unseat(member, change.table):
            seats.check_no_secrets(change.loaded, seat)
        seats.take_over(change, seat, ctx.person)
        if moderates:
            stakes.take_seat_as_moderator(change, ctx.user_id)
        pausing.mark_active(change, ctx.user_id)
    if moderates and change.loaded.ranked:
        return welcome(
            change.loaded.read_in(ctx.say),
            f"⚖️ {ctx.say(stakes.seat_terms(change.loaded, ctx.user_id))}",
        )
    return welcome(change.loaded.read_in(ctx.say))


@routes.add(TableButton.JOIN_LATE, FirstResponse.PRIVATE)
async def join_late(ctx: Context) -> Reply:
    """Joining after the start: back to one's own seat, into an open one, or into a new one."""
    table = await find_table(ctx)
    if (own := table.seat_of(ctx.user_id)) is not None:
        member = table.members[own]
        if not (member.computer or member.misses or table.halt or table.held):
            await any_game.as_player(ctx)
            raise Refused("You are already in. I will call you when it is your move.")
        return await come_back(ctx, own)
    loaded = (await any_game.as_spectator(ctx)).loaded
    for seat in loaded.in_play():
        if loaded.table.members[seat].open:
            return await take_over(ctx, seat)
    async with changing(ctx, table) as change:
        table = change.table
        if not change.loaded.game.gm:
            raise Refused("That game has started, and has no open seat.")
        if former_players.has_played(table, ctx.user_id):
            raise Refused("You have had a seat in this game already.")
        check_invited(table, ctx.user_id)
        lobby.add_member(change, Member(ctx.user_id, ctx.name, last_move=table.moves))
        change.note(
            "👋 {player} joins the game.", player=change.table.person_in(len(table.members))
        )
    return welcome(change.loaded.read_in(ctx.say))


@routes.add(TableButton.CARRY_ON)
async def carry_on(ctx: Context) -> None:
    async with changing(ctx) as change:
        table = change.table
        if not ctx.is_moderator:
            playing_seat(change.loaded, ctx.user_id)
        if table.recusals.paused_at is not None:
            pausing.check_players_may_resume(change)
            pausing.resume(change, ctx.person)
            return
        check_not_paused(table)
        if not table.halt and not table.held:
            raise Refused("The game is already under way. `/game status` shows how it stands.")
        pausing.mark_active(change, ctx.user_id)
        if table.halt:
            change.note("☀️ {player} woke the game.", player=ctx.person)
            pausing.show_again(change)
