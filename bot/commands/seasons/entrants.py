"""What anybody can do in a season: sign up, withdraw, and see how it stands."""

import asyncio
from functools import partial

from bot.commands.new_game import usable_home
from bot.commands.seasons.common import by_id, find_season, season_command
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import bold, paragraphs
from bot.seasons import entries, messages, scoring
from bot.seasons.change import SeasonChange
from bot.seasons.messages import SeasonButton
from bot.seasons.spreadsheet import results_files
from bot.store.seasons import Season, SeasonTable
from engine.core import Refused
from engine.core.phrases import Text, lines, phrase, sentences

routes = Routes()


@season_command("join", "sign up for a season")
async def join_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await sign_up(ctx, (await find_season(ctx, season, stage="sign-up")).id)


@routes.add(SeasonButton.SIGN_UP, FirstResponse.PRIVATE)
async def sign_up(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    usable_home(ctx, await ctx.services.servers.get(ctx.guild_id))  # or they could not play
    await ctx.services.seasons.edit(season.id, partial(entries.sign_up, person=ctx.person))
    joined = phrase("You're in {season}.", season=bold(season.name))
    welcome = lines(joined, ctx.services.games[season.game].manual.goal)
    calls = ctx.say("I will call you to your table when each round begins.")
    return Reply(paragraphs(ctx.say(welcome), calls))


@season_command("withdraw", "leave a season")
async def withdraw_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await ask_to_withdraw(ctx, (await find_season(ctx, season)).id)


@routes.add(SeasonButton.WITHDRAW, FirstResponse.PRIVATE)
async def ask_to_withdraw(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    _check_in(season, ctx.user_id)
    if season.stage == "sign-up":
        return await withdraw(ctx, season_id)
    question = ctx.say(
        "Withdraw from {season} for good? Your points stand, but you play no later "
        "round and cannot be champion. A game that you are drawn in goes on, unless you resign it.",
        season=bold(season.name),
    )
    custom_id = withdraw.custom_id(NO_TABLE, season_id)
    label = ctx.say("Withdraw", context="from a season")
    return confirmation(ctx.say, question, label, custom_id, NO_TABLE, danger=True)


@routes.add("season.withdraw")
async def withdraw(ctx: Context, season_id: int) -> Reply:
    def leave(change: SeasonChange) -> None:
        _check_in(change.season, ctx.user_id)
        entries.withdraw(change, entries.entry_of(change.season, ctx.user_id))

    season = await ctx.services.seasons.edit((await by_id(ctx, season_id)).id, leave)
    return Reply(ctx.say("You have withdrawn from {season}.", season=bold(season.name)))


@season_command("standings", "how a season stands")
async def standings_command(ctx: Context, season: Typed | None = None) -> Reply:
    found = await find_season(ctx, season)
    game = ctx.services.games[found.game]
    prompt = await asyncio.to_thread(messages.message, ctx.say, found, game)
    pictures = await asyncio.to_thread(messages.pictures, ctx.say, found, game)
    return Reply(prompt.text, prompt.rows, pictures)


@routes.add(SeasonButton.MY_SEASON, FirstResponse.PRIVATE)
async def my_season(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    entrant = entries.entry_of(season, ctx.user_id)
    rows = await asyncio.to_thread(scoring.standings, season)
    place, row = next((place, row) for place, row in enumerate(rows, 1) if row.entrant == entrant)
    rank = phrase(
        "You are **{rank} of {entrants}**: {standing}.",
        rank=place,
        entrants=len(rows),
        standing=messages.standing_text(row),
    )
    drawn = (table for table in season.tables if entrant.number in table.entrants)
    text = lines(
        rank if row.played else phrase("You have no result yet."),
        *(_round_line(season, table, entrant.number) for table in drawn),
    )
    leave = (SeasonButton.WITHDRAW.button(ctx.say("Withdraw…", context="from a season"), season),)
    return Reply(ctx.say(text), [leave] if season.live and not entrant.withdrawn else [])


def _round_line(season: Season, table: SeasonTable, number: int) -> Text:
    """Where the entrant with this number played a round, and how they did."""
    name = phrase("Round {number}", number=table.round, context="of a season")
    if season.is_final(table.round):
        name = phrase("The final")
    if table.places:
        place = table.places[table.entrants.index(number)]
        result = phrase("place {place} of {players}", place=place, players=len(table.places))
    elif table.channel_id:
        result = phrase("not over yet", context="of a season's table")
    else:
        result = phrase("about to open", context="of a season's table")
    if table.channel_id:
        name = phrase("{table} in {channel}", table=name, channel=f"<#{table.channel_id}>")
    return sentences("-", phrase("{label}: {value}", label=name, value=result))


@season_command("export", "download a season's results, for a spreadsheet")
async def export_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await export(ctx, (await find_season(ctx, season)).id)


@routes.add(SeasonButton.EXPORT, FirstResponse.PRIVATE)
async def export(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    files = await asyncio.to_thread(results_files, season, ctx.say)
    return Reply(ctx.say("The results of {season}.", season=bold(season.name)), files=files)


def _check_in(season: Season, user_id: int) -> None:
    if not season.live:
        raise Refused("That season is over.")
    if (entrant := season.entry_of(user_id)) is None or entrant.withdrawn:
        raise Refused("You are not in that season.")
