"""The `/game` commands. Most pass straight on to the handler of the matching button."""

import discord
from discord import app_commands

from bot.commands import (
    filters,
    find_game,
    finish,
    game_history,
    game_log,
    game_numbers,
    game_review,
    lobby,
    lobby_options,
    my_move,
    new_game,
    notes,
    past_game,
    seats,
    undo,
)
from bot.commands.seasons.common import suggest_seasons
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.command_words import WordedChoice
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.handlers.table_context import any_game, find_table
from bot.matchmaking.queue import LARGEST_TABLE
from bot.messages.controls import Panel, Reply
from bot.store import Status
from bot.tables.access import playing_seat
from bot.tables.lobbies.lobby import LONGEST_NAME
from bot.tables.moves import resigning_ends_game
from bot.tables.players.seats import is_last_person
from bot.tables.table_options import DEFAULTS, TIMING
from engine.core.phrases import phrase, sentences

routes = Routes()
group = app_commands.Group(name="game", description="Backlot: run a game", guild_only=True)
command = CommandDecorator("Backlot", group)


@command(
    "new",
    "open a lobby for a game",
    game="What to play",
    thread="Play in a new thread instead of this channel",
    invite_only="Only people whom you invite may join",
    name="What to call the table; I make one up if this is left out",
)
async def new_command(
    ctx: Context,
    game: str | None = None,
    thread: bool = False,
    invite_only: bool = False,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
) -> Reply:
    chosen = await ctx.services.offered.choose(ctx.guild_id, game)
    return await new_game.open_lobby(ctx, chosen, name=name, thread=thread, invite_only=invite_only)


@command(
    "find",
    "wait for other players, or see who is waiting",
    game="What to play",
    pace="How long each move may take; daily if this is left out",
    players="The fewest players that you want at the table, yourself included",
    gm="Offer to run the game, if it needs a GM",
)
@app_commands.choices(
    pace=[
        WordedChoice(phrase("{label}: {value}", label=TIMING.name_of(pace), value=meaning), pace)
        for pace, meaning in TIMING.values.items()
    ]
)
async def find_command(
    ctx: Context,
    game: str | None = None,
    pace: str | None = None,
    players: app_commands.Range[int, 2, LARGEST_TABLE] | None = None,
    gm: bool = False,
) -> Reply:
    if not (game or pace or players or gm):
        return await find_game.show(ctx)
    chosen = await ctx.services.offered.choose(ctx.guild_id, game)
    pace = pace or DEFAULTS[TIMING.key]
    return await find_game.wait_for(ctx, chosen, pace, players=players, leads=gm)


@command("join", "take a seat in this lobby, an open one, or your own again")
async def join_command(ctx: Context) -> Reply:
    started = (await find_table(ctx)).status is Status.PLAYING
    return await (seats.join_late if started else lobby.join)(ctx)


@command("leave", "give up your seat in this lobby")
async def leave_command(ctx: Context) -> Reply:
    return await lobby.leave(ctx)


@autocomplete
async def _suggest_options(ctx: Context, typed: str) -> Suggestions:
    choices = await lobby_options.choices(ctx)
    return suggest(typed, {key: f"{one.shown} ({one.meaning})" for key, one in choices.items()})


@command(
    "options",
    "change this lobby's options and players",
    choose="An option to set",
    invite="Somebody to invite; this makes the game invite-only",
    remove="A player to remove",
    computers="How many computer players to add",
)
@app_commands.autocomplete(choose=_suggest_options)
async def options_command(
    ctx: Context,
    choose: Typed | None = None,
    invite: discord.User | None = None,
    remove: discord.User | None = None,
    computers: app_commands.Range[int, 0, 8] = 0,
) -> Reply:
    if choose:
        await lobby_options.set_option(ctx, choose)
    if invite:
        await lobby_options.invite_people(ctx, [invite.id])
    if remove:
        await lobby_options.remove_player(ctx, remove.id)
    for _ in range(computers):
        await lobby.add_computer(ctx)
    return await lobby_options.panel(ctx)


@command("start", "start the game in this lobby")
async def start_command(ctx: Context) -> Reply | None:
    return await lobby.start(ctx)


@command("cancel", "close this lobby without playing")
async def cancel_command(ctx: Context) -> Reply:
    return await lobby_options.cancel(ctx)


@command("status", "what has changed for you, and all that awaits you")
async def status_command(ctx: Context) -> Panel:
    return await my_move.status(ctx)


@command("log", "everything that has happened in this game")
async def log_command(ctx: Context) -> Reply:
    return await game_log.newest_page(ctx, await past_game.played_here(ctx))


@command("notes", "your private notes for this game", add="A line to add")
async def notes_command(
    ctx: Context, add: app_commands.Range[str, 1, notes.LONGEST_NOTES] | None = None
) -> Reply:
    return await (notes.add(ctx, add) if add else notes.show(ctx))


@command("undo", "take back your last move")
async def undo_command(ctx: Context) -> Reply | None:
    return await undo.request(ctx)


@command("wake", "wake a sleeping game, or carry on after an undo")
async def wake_command(ctx: Context) -> None:
    await seats.carry_on(ctx)


@command("resign", "leave a game that has started", confirm="Resign without being asked again")
async def resign_command(ctx: Context, confirm: bool = False) -> Reply | None:
    if confirm:
        return await resign(ctx)
    table = await any_game.as_player(ctx)
    await table.check(table.loaded.rules.resignation())
    loaded, seat = table.loaded, playing_seat(table.loaded, ctx.user_id)
    played_out = loaded.game.gm is None and is_last_person(loaded, seat)
    ends = played_out or await resigning_ends_game(loaded, seat)
    question = sentences(
        phrase("Resign? You are out for good, and that ends the game.")
        if ends
        else phrase("Resign? You are out for good, and the others play on without you."),
        phrase("You rank last.") if loaded.ranked else None,
    )
    say, ref = ctx.say, table.ref()
    return confirmation(say, say(question), say("Resign"), resign.custom_id(ref), ref, danger=True)


@routes.add("game.resign")
async def resign(ctx: Context) -> Reply | None:
    table = await any_game.as_player(ctx)
    return await table.play(table.loaded.rules.resignation(), confirmed=True)


@command("finish", "propose to end this game now, and score it as it stands")
async def finish_command(ctx: Context) -> Reply:
    return await finish.propose(ctx)


@command("export", "download this game")
async def export_command(ctx: Context) -> Reply:
    return await past_game.export(ctx, await past_game.played_here(ctx))


@command("replay", "watch this game as a short animation")
async def replay_command(ctx: Context) -> Reply:
    return await past_game.replay(ctx, await past_game.played_here(ctx))


@command("review", "see why the last game here was won or lost")
async def review_command(ctx: Context) -> Reply:
    return await game_review.first_page(ctx, await past_game.played_here(ctx))


@command(
    "history",
    "past games, with their replays, pictures, logs and exports",
    player="Only games that this person played",
    game="Only this game",
    season="Only this season",
)
@app_commands.autocomplete(season=suggest_seasons)
async def history_command(
    ctx: Context,
    player: discord.User | None = None,
    game: str | None = None,
    season: Typed | None = None,
) -> Reply:
    game_number = game_numbers.game_number(ctx, game)
    season_id = await filters.season_number(ctx, season)
    return await game_history.older_page(ctx, player.id if player else 0, game_number, season_id, 0)
