"""The `/mod` commands for one player: replace and kick. What is final asks first."""

from typing import NamedTuple

import discord

from bot.commands.moderation import stakes
from bot.commands.moderation.common import (
    done,
    moderating,
    seat_of_player,
    table_command,
    target_table,
)
from bot.delivery.audiences import can_unseat, known_channel
from bot.handlers.cleaning import nickname
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.text import bold, paragraphs
from bot.store import NamedPerson, Status
from bot.tables.access import check_not_in_season, check_not_paused
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies.lobby import remove_member
from bot.tables.pausing import mark_active
from bot.tables.players import seats
from engine.core import Refused, Seat
from engine.core.phrases import Language, Text, phrase, sentences

routes = Routes()

_CONFIRM = "Go ahead without being asked, even if that ends the game or costs you your place"


class _Consent(NamedTuple):
    """What a moderator has agreed that a kick may do."""

    end_game: bool
    cost_place: bool


@table_command(
    "replace",
    "give a seat to somebody else, or play on until its player is back",
    player="Whose seat",
    newcomer="Who takes it for good; if left out, the game goes on until they are back",
    confirm=_CONFIRM,
)
async def replace_command(
    ctx: Context,
    player: discord.User,
    newcomer: discord.Member | None = None,
    confirm: bool = False,
    table: Typed | None = None,
) -> Reply:
    async with moderating(ctx, table) as change:
        seat, loaded = seat_of_player(change, player.id), change.loaded
        cost = await stakes.cost_of(ctx, change, [seat])
        if newcomer is None:
            if player.id == ctx.user_id:  # or they could come back, unmoved for, to a new allowance
                check_not_paused(change.table)
                mark_active(change, ctx.user_id)
            if loaded.game.gm is None and seats.is_last_person(loaded, seat) and not confirm:
                raise Refused(
                    "They are the last person at the table, so the game would be played out at "
                    "once. Add `confirm:True` if you mean that."
                )
            cost.check_accepted(confirm=confirm)
            seats.stand_in(change, seat, ctx.person)
            await stakes.pay(ctx, change, cost)
        elif confirm:
            await _give_seat(ctx, change, seat, newcomer, cost)
        else:
            return _ask_to_replace(ctx, loaded, seat, newcomer, cost)
    return await done(ctx)


def _ask_to_replace(
    ctx: Context, loaded: LoadedTable, seat: Seat, newcomer: discord.Member, cost: stakes.Cost
) -> Reply:
    _check_newcomer(ctx, loaded, seat, newcomer)
    takes_it = newcomer.id == ctx.user_id and loaded.ranked
    question = sentences(
        phrase(
            "Give the seat of {player} to {newcomer}?",
            player=loaded.table_view().name(seat),
            newcomer=bold(nickname(newcomer)),
        ),
        _out_for_good(loaded, cost),
        stakes.seat_terms(loaded, ctx.user_id) if takes_it else None,
    )
    say, player_id = ctx.say, loaded.table.members[seat].user_id or 0
    custom_id = give_seat.custom_id(loaded.ref, player_id, newcomer.id, bool(cost))
    text, label = paragraphs(say(question), say(cost.warning)), say("Replace", context="a player")
    return confirmation(say, text, label, custom_id, loaded.ref, danger=True)


@routes.add("mod.replace")
async def give_seat(ctx: Context, player_id: int, newcomer_id: int, may_cost: int = 0) -> Reply:
    """Replace a player, or ask again if that has come to cost the moderator their place."""
    await target_table(ctx, None)
    assert ctx.interaction.guild
    try:
        newcomer = await ctx.interaction.guild.fetch_member(newcomer_id)
    except discord.HTTPException:
        raise Refused("I cannot find the newcomer on this server now.") from None
    async with moderating(ctx) as change:
        seat = seat_of_player(change, player_id)
        if (cost := await stakes.cost_of(ctx, change, [seat])) and not may_cost:
            return _ask_to_replace(ctx, change.loaded, seat, newcomer, cost)
        await _give_seat(ctx, change, seat, newcomer, cost)
    return await done(ctx)


@table_command("kick", "remove a player for good", player="Whom to remove", confirm=_CONFIRM)
async def kick_command(
    ctx: Context, player: discord.User, confirm: bool = False, table: Typed | None = None
) -> Reply:
    return await _kick(ctx, table, player.id, _Consent(confirm, confirm) if confirm else None)


@routes.add("mod.kick")
async def kick(ctx: Context, player_id: int, may_end_game: int, may_cost: int = 0) -> Reply:
    return await _kick(ctx, None, player_id, _Consent(bool(may_end_game), bool(may_cost)))


async def _kick(ctx: Context, table: str | None, player_id: int, consent: _Consent | None) -> Reply:
    """Remove a player, or ask again if that has come to mean more than was confirmed."""
    async with moderating(ctx, table, lobby=True) as change:
        seat, loaded = seat_of_player(change, player_id), change.loaded
        in_lobby = loaded.table.status is Status.LOBBY
        if not in_lobby:
            seats.check_in_play(loaded, seat)
            ends = await seats.vacating_ends_game(loaded, seat)
            cost = await stakes.cost_of(ctx, change, [seat])
            if not consent or (ends and not consent.end_game) or (cost and not consent.cost_place):
                return _ask_to_kick(ctx.say, loaded, seat, cost, ends=ends)
            await stakes.pay(ctx, change, cost)
        change.note(
            "🚪 {moderator} removed {player} from the game.",
            moderator=ctx.person,
            player=change.table.person_in(seat),
        )
        if in_lobby:
            remove_member(change, seat)
        else:
            await seats.vacate(change, seat)
    return await done(ctx)


def _ask_to_kick(
    say: Language, loaded: LoadedTable, seat: Seat, cost: stakes.Cost, *, ends: bool
) -> Reply:
    question = [
        phrase("Remove {player}?", player=loaded.table_view().name(seat)),
        _out_for_good(loaded, cost),
    ]
    if ends and seats.is_last_person(loaded, seat):
        question.append(phrase("They are the last person at the table, so that ends the game."))
    elif ends:
        question.append(phrase("That ends the game."))
    custom_id = kick.custom_id(
        loaded.ref, loaded.table.members[seat].user_id or 0, ends, bool(cost)
    )
    text = paragraphs(say(sentences(*question)), say(cost.warning))
    label = say("Remove", context="a player")
    return confirmation(say, text, label, custom_id, loaded.ref, danger=True)


def _out_for_good(loaded: LoadedTable, cost: stakes.Cost) -> Text:
    if loaded.ranked and not cost.rivals:
        # Translators: "they" is one player, of any gender.
        return phrase("They are out for good, and rank last.")
    return phrase("They are out for good.")


def _check_newcomer(
    ctx: Context, loaded: LoadedTable, seat: Seat, newcomer: discord.Member
) -> None:
    check_not_in_season(loaded.table)
    channel = known_channel(newcomer.guild, loaded.table.channel_id)
    if newcomer.bot or (channel and not channel.permissions_for(newcomer).view_channel):
        raise Refused("Name a person who can see the game's channel.")
    seats.check_can_take_over(loaded, seat, newcomer.id, by_moderator=True)
    if newcomer.id == ctx.user_id or can_unseat(newcomer, loaded.table):
        seats.check_no_secrets(loaded, seat)


async def _give_seat(
    ctx: Context, change: Change, seat: Seat, newcomer: discord.Member, cost: stakes.Cost
) -> None:
    _check_newcomer(ctx, change.loaded, seat, newcomer)
    name = nickname(newcomer)
    await stakes.give_seat(ctx, change, seat, NamedPerson(newcomer.id, name), cost)
