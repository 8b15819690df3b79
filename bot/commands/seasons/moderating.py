"""A moderator's hand in a season: each step is announced, with who took it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord
from discord import app_commands

from bot.commands.moderation import stakes
from bot.commands.seasons.common import by_id, check_place, find_season, may_see, season_command
from bot.delivery.audiences import can_unseat
from bot.handlers.cleaning import nickname
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import bold
from bot.seasons import corrections, entries, rounds
from bot.seasons.change import SeasonChange
from bot.store import NamedPerson, Status, Table
from bot.store.seasons import Entrant, Season
from bot.tables.players import former_players, seats
from engine.core import Refused
from engine.core.phrases import Text, phrase, plural

routes = Routes()

_DONE = phrase("Done. The season's channel has been told.")


async def _moderated(ctx: Context, typed: str | None) -> Season:
    ctx.check_server_moderator()
    return await find_season(ctx, typed)


async def _cost(ctx: Context, season: Season, user_id: int) -> stakes.Cost:
    """The cost of acting against an entrant. One who is absent, or has withdrawn, is no rival."""
    entrant, drawn = entries.entry_of(season, user_id), season.table_of(user_id, season.round)
    if user_id == ctx.user_id or entrant.withdrawn or not entries.contends(season, ctx.user_id):
        return stakes.Cost()
    table = await ctx.services.lookup.get(drawn.table_id or 0) if drawn else None
    if (
        table
        and (seat := table.seat_of(user_id)) is not None
        and table.members[seat].misses >= seats.MISSES_BEFORE_STAND_IN
    ):
        return stakes.Cost()
    return stakes.Cost(season_id=season.id)


@contextmanager
def _asking_first(
    ctx: Context, change: SeasonChange, why: Text = "", *, confirm: bool
) -> Iterator[None]:
    """Refuse a change that turns out to cost the moderator the title, unless it was confirmed."""
    contended = entries.contends(change.season, ctx.user_id)
    yield
    if contended and not entries.contends(change.season, ctx.user_id):
        stakes.Cost(season_id=change.season.id).check_accepted(why, confirm=confirm)


@season_command(
    "remove",
    "withdraw somebody else (moderators)",
    player="Their points stand",
    confirm=stakes.CONFIRM,
)
async def remove_command(
    ctx: Context, player: discord.User, season: Typed | None = None, confirm: bool = False
) -> Reply:
    found = await _moderated(ctx, season)
    cost = await _cost(ctx, found, player.id)

    def remove(change: SeasonChange) -> None:
        entrant = entries.entry_of(change.season, player.id)
        if entrant.withdrawn or not change.season.live:
            raise Refused("They have no more games to play in that season.")
        cost.check_accepted(confirm=confirm)
        entries.withdraw(change, entrant, by=ctx.person)
        if cost:
            entries.recuse(change, ctx.user_id)

    await ctx.services.seasons.edit(found.id, remove)
    return Reply(ctx.say("They are out of the season. `/mod kick` takes them out of a game too."))


@season_command(
    "substitute",
    "give an entrant's place to a newcomer (moderators)",
    player="Whose place",
    newcomer="Who takes it over, with its points and any seat in this round",
    confirm=stakes.CONFIRM,
)
async def substitute_command(
    ctx: Context,
    player: discord.User,
    newcomer: discord.Member,
    season: Typed | None = None,
    confirm: bool = False,
) -> Reply:
    found = await _moderated(ctx, season)
    if newcomer.bot:
        raise Refused("A bot cannot play.")
    person = NamedPerson(newcomer.id, nickname(newcomer))
    entrant = entries.check_substitute(found, player.id, person)
    home_id = (await ctx.services.servers.get(ctx.guild_id)).home_id
    if await may_see(ctx, newcomer, home_id or found.channel_id) is False:
        raise Refused("Name a person who can see the season's tables.")
    if newcomer.id == ctx.user_id and not confirm:
        raise Refused(
            "⚖️ If you bring yourself in, you cannot reach the final or win the season. Another "
            "moderator can bring you in at no such cost. Add `confirm:True` to go ahead."
        )
    cost = await _cost(ctx, found, player.id)
    cost.check_accepted(confirm=confirm)
    seated = await _hand_seat_over(ctx, found, entrant, newcomer, person, confirm=confirm)

    def substitute(change: SeasonChange) -> None:
        entries.substitute(change, player.id, person, ctx.person)
        if cost:
            entries.recuse(change, ctx.user_id)

    await ctx.services.seasons.edit(found.id, substitute)
    return Reply(
        ctx.say(_DONE if seated else phrase("Done. They play from the next table that opens."))
    )


async def _hand_seat_over(
    ctx: Context,
    season: Season,
    entrant: Entrant,
    newcomer: discord.Member,
    to: NamedPerson,
    *,
    confirm: bool,
) -> bool:
    """The entrant's seat in this round, even if a kick has left it to the computer."""
    drawn = next((one for one in season.current_tables if entrant.number in one.entrants), None)
    table = await ctx.services.lookup.get(drawn.table_id or 0) if drawn else None
    if table is None or table.status is not Status.PLAYING:
        return False
    async with ctx.services.tables.change(table.id) as change:
        members = change.table.members
        left = former_players.seats_left(change.table, entrant.user_id)
        for seat in change.loaded.in_play():
            if members[seat].user_id == entrant.user_id or (members[seat].open and seat in left):
                if can_unseat(newcomer, table):
                    seats.check_no_secrets(change.loaded, seat)
                seats.check_can_take_over(change.loaded, seat, to.user_id, by_moderator=True)
                cost = await stakes.cost_of(ctx, change, [seat])
                cost.check_accepted(confirm=confirm)
                await stakes.give_seat(ctx, change, seat, to, cost)
                return True
    return False


@season_command("move", "carry a season's message and later tables to this channel (moderators)")
async def move_command(ctx: Context, season: Typed | None = None) -> Reply:
    found = await _moderated(ctx, season)
    await check_place(ctx, await ctx.services.servers.get(ctx.guild_id))
    move = partial(rounds.move, channel_id=ctx.channel_id, by=ctx.person)
    await ctx.services.seasons.edit(found.id, move)
    return Reply(ctx.say(_DONE))


@season_command(
    "correct",
    "correct a result, in public (moderators)",
    player="Whose place was wrong",
    round="In which round; the final is the one after the last",
    place="Their right place. The others keep their order",
    reason="Why; everyone sees this",
    confirm=stakes.CONFIRM,
)
async def correct_command(
    ctx: Context,
    player: discord.User,
    round: app_commands.Range[int, 1, 11],  # noqa: A002 (it is the option's name)
    place: app_commands.Range[int, 1, 9],
    reason: Typed,
    season: Typed | None = None,
    confirm: bool = False,
) -> Reply:
    found = await _moderated(ctx, season)

    def correct(change: SeasonChange, game: Table | None) -> None:
        with _asking_first(ctx, change, confirm=confirm):
            corrections.correct(
                change,
                game,
                user_id=player.id,
                round_=round,
                place=place,
                reason=reason,
                by=ctx.person,
            )

    await ctx.services.seasons.correct(found.id, round, player.id, correct)
    return Reply(ctx.say(_DONE))


@season_command(
    "extend", "give this round more time (moderators)", days="How many more", confirm=stakes.CONFIRM
)
async def extend_command(
    ctx: Context,
    days: app_commands.Range[int, 1, 365],
    season: Typed | None = None,
    confirm: bool = False,
) -> Reply:
    def extend(change: SeasonChange) -> None:
        why = plural(
            "An entrant can add {count} day in all to a round, and this goes beyond that.",
            "An entrant can add {count} days in all to a round, and this goes beyond that.",
            change.season.plan.days,
        )
        with _asking_first(ctx, change, why, confirm=confirm):
            rounds.extend(change, days, ctx.person)

    await ctx.services.seasons.edit((await _moderated(ctx, season)).id, extend)
    return Reply(ctx.say(_DONE))


@season_command("cancel", "end a season with no champion (moderators)")
async def cancel_command(ctx: Context, season: Typed | None = None) -> Reply:
    found = await _moderated(ctx, season)
    if not found.live:
        raise Refused("That season is over.")
    question = ctx.say(
        "Cancel {season} for good? Nobody is champion, and any games go on.",
        season=bold(found.name),
    )
    custom_id = cancel.custom_id(NO_TABLE, found.id)
    label = ctx.say("Cancel the season")
    return confirmation(ctx.say, question, label, custom_id, NO_TABLE, danger=True)


@routes.add("season.cancel")
async def cancel(ctx: Context, season_id: int) -> Reply:
    ctx.check_server_moderator()
    season = await by_id(ctx, season_id)
    await ctx.services.seasons.edit(season.id, partial(rounds.cancel, by=ctx.person))
    return Reply(ctx.say(_DONE))
