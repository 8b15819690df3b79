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
from bot.messages.text import bold
from bot.seasons import entries, messages, scoring
from bot.seasons.change import SeasonChange
from bot.seasons.messages import SeasonButton
from bot.seasons.rounds import round_name
from bot.seasons.spreadsheet import results_files
from bot.store.seasons import Season
from engine.core import Refused

routes = Routes()


@season_command("join", "sign up for a season")
async def join_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await sign_up(ctx, (await find_season(ctx, season, stage="sign-up")).id)


@routes.add(SeasonButton.SIGN_UP, FirstResponse.PRIVATE)
async def sign_up(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    usable_home(ctx, await ctx.services.servers.get(ctx.guild_id))  # or they could not play
    await ctx.services.seasons.edit(season.id, partial(entries.sign_up, person=ctx.person))
    goal = ctx.say(ctx.services.games[season.game].manual.goal)
    return Reply(
        f"You're in {bold(season.name)}.\n{goal}\n\n"
        "I will call you to your table when each round begins."
    )


@season_command("withdraw", "leave a season")
async def withdraw_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await ask_to_withdraw(ctx, (await find_season(ctx, season)).id)


@routes.add(SeasonButton.WITHDRAW, FirstResponse.PRIVATE)
async def ask_to_withdraw(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    _check_in(season, ctx.user_id)
    if season.stage == "sign-up":
        return await withdraw(ctx, season_id)
    question = (
        f"Withdraw from {bold(season.name)} for good? Your points stand, but you play no later "
        "round and cannot be champion. A game that you are drawn in goes on, unless you resign it."
    )
    custom_id = withdraw.custom_id(NO_TABLE, season_id)
    return confirmation(ctx.say, question, "Withdraw", custom_id, NO_TABLE, danger=True)


@routes.add("season.withdraw")
async def withdraw(ctx: Context, season_id: int) -> Reply:
    def leave(change: SeasonChange) -> None:
        _check_in(change.season, ctx.user_id)
        entries.withdraw(change, entries.entry_of(change.season, ctx.user_id))

    season = await ctx.services.seasons.edit((await by_id(ctx, season_id)).id, leave)
    return Reply(f"You have withdrawn from {bold(season.name)}.")


@season_command("standings", "how a season stands")
async def standings_command(ctx: Context, season: Typed | None = None) -> Reply:
    found = await find_season(ctx, season)
    game = ctx.services.games[found.game]
    prompt = await asyncio.to_thread(messages.message, found, game)
    pictures = [await asyncio.to_thread(messages.picture, found, game)] if found.round else []
    return Reply(prompt.text, prompt.rows, pictures)


@routes.add(SeasonButton.MY_SEASON, FirstResponse.PRIVATE)
async def my_season(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    entrant = entries.entry_of(season, ctx.user_id)
    rows = await asyncio.to_thread(scoring.standings, season)
    place, row = next((place, row) for place, row in enumerate(rows, 1) if row.entrant == entrant)
    rank = f"You are **{place} of {len(rows)}**: {messages.standing_text(row)}."
    lines = [rank if row.played else "You have no result yet."]
    for table in (one for one in season.tables if entrant.number in one.entrants):
        result = "not over yet" if table.channel_id else "about to open"
        if table.places:
            result = (
                f"place {table.places[table.entrants.index(entrant.number)]} of {len(table.places)}"
            )
        where = f" in <#{table.channel_id}>" if table.channel_id else ""
        lines.append(f"- {round_name(season, table.round).capitalize()}{where}: {result}")
    leave = (SeasonButton.WITHDRAW.button("Withdraw…", season),)
    return Reply("\n".join(lines), [leave] if season.live and not entrant.withdrawn else [])


@season_command("export", "download a season's results, for a spreadsheet")
async def export_command(ctx: Context, season: Typed | None = None) -> Reply:
    return await export(ctx, (await find_season(ctx, season)).id)


@routes.add(SeasonButton.EXPORT, FirstResponse.PRIVATE)
async def export(ctx: Context, season_id: int) -> Reply:
    season = await by_id(ctx, season_id)
    files = await asyncio.to_thread(results_files, season, ctx.say)
    return Reply(f"The results of {bold(season.name)}.", files=files)


def _check_in(season: Season, user_id: int) -> None:
    if not season.live:
        raise Refused("That season is over.")
    if (entrant := season.entry_of(user_id)) is None or entrant.withdrawn:
        raise Refused("You are not in that season.")
