"""Looking back at one game: its standings, log, export, pictures and replay."""

from bot.commands import game_log
from bot.handlers.context import Context
from bot.handlers.past_tables import load_past_table, past_table
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import any_game, find_table, find_table_or_practice
from bot.messages.controls import Download, Reply
from bot.messages.text import bold, clip, go_to_table, headed, link, paragraphs
from bot.messages.uploads import LARGEST_FILE
from bot.store import Status
from bot.tables.buttons import TableButton
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.export import export_of
from bot.tables.results import posts
from engine.core.phrases import Template, listed, phrase
from renders.picture import LONGEST_ALT

_ANIMATION_SO_FAR = Template("An animation of {table}, so far: {game}, played by {players}.")
_WHOLE_ANIMATION = Template(
    "An animation of {table}, from start to end: {game}, played by {players}."
)

routes = Routes()


async def played_here(ctx: Context) -> LoadedTable:
    """The channel's game or, until its lobby starts, the one before."""
    if (await find_table_or_practice(ctx)).status is Status.LOBBY and (
        last := await ctx.services.past_games.last_played_in(ctx.channel_id)
    ):
        return (await ctx.services.loader.load(await find_table(ctx, last))).read_in(ctx.say)
    return (await any_game.as_spectator(ctx)).loaded


async def details(ctx: Context, table_id: int) -> Reply:
    table = await past_table(ctx, table_id)
    game = ctx.services.games[table.game]
    # Translators: the seed is the code from which all of a game's dice and shuffles follow.
    seed = ctx.say("Seed `{seed}`", seed=table.seed)
    way_there = go_to_table(ctx.say, link(table.guild_id, table.channel_id))
    lines = [*posts.summary_lines(ctx.say, game, table), f"-# {seed} · {way_there}"]
    return Reply("\n".join(lines), [posts.past_game_buttons(ctx.say, game, table)])


async def export(ctx: Context, loaded: LoadedTable) -> Reply:
    record, script = await export_of(ctx.services.history, ctx.services.loader, loaded)
    files = [record]
    if len(record.content) > LARGEST_FILE:
        text = ctx.say("The record of this game's moves is too large for Discord to carry.")
        files = []
    elif loaded.table.live:
        text = ctx.say(
            "The game so far, as a spectator saw it. Once it ends, an export can be checked."
        )
    else:
        text = ctx.say(
            "The whole game of {table}. `backlot verify {file}` checks every move and roll.",
            table=bold(loaded.table.name),
            file=record.filename,
        )
    script = script or Reply("")
    return Reply(paragraphs(text, script.text), files=[*files, *script.files])


async def replay(ctx: Context, loaded: LoadedTable) -> Reply:
    table, title = loaded.table, loaded.game.title
    gif = await ctx.services.game_pictures.replay(loaded, ctx.user_id)
    if table.live:
        caption = phrase("{game}, so far.", game=title)
        alt = _ANIMATION_SO_FAR
    else:
        caption = phrase("{game}, from start to end.", game=title)
        alt = _WHOLE_ANIMATION
    described = ctx.say(alt(table=table.name, game=title, players=listed(table.names)))
    file = Download(f"{table.game}-{table.id}.gif", gif, clip(described, LONGEST_ALT))
    return Reply(headed(ctx.say, table.name, ctx.say(caption)), files=[file])


@routes.add(TableButton.PAST_LOG, FirstResponse.PRIVATE)
async def log_button(ctx: Context) -> Reply:
    return await game_log.newest_page(ctx, await load_past_table(ctx))


@routes.add(TableButton.PAST_EXPORT, FirstResponse.PRIVATE)
async def export_button(ctx: Context) -> Reply:
    return await export(ctx, await load_past_table(ctx))


@routes.add(TableButton.PAST_REPLAY, FirstResponse.PRIVATE)
async def replay_button(ctx: Context) -> Reply:
    return await replay(ctx, await load_past_table(ctx))


@routes.add(TableButton.PAST_PICTURES, FirstResponse.PRIVATE)
async def pictures_button(ctx: Context) -> Reply:
    loaded = await load_past_table(ctx)
    pictures = await ctx.services.game_pictures.last_pictures(loaded, ctx.user_id)
    # Translators: follows a table's name, over the last pictures of its game.
    return Reply(headed(ctx.say, loaded.table.name, ctx.say("how it ended.")), files=pictures)
