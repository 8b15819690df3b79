"""Looking back at one game: its standings, log, export, pictures and replay."""

from bot.commands import game_log
from bot.handlers.context import Context
from bot.handlers.past_tables import load_past_table, past_table
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import any_game, find_table, find_table_or_practice
from bot.messages.controls import Download, Reply
from bot.messages.text import bold, clip, headed, link, paragraphs
from bot.messages.uploads import LARGEST_FILE
from bot.store import Status
from bot.tables.buttons import TableButton
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.export import export_of
from bot.tables.results import posts
from engine.core.words import listed
from renders.picture import LONGEST_ALT

routes = Routes()


async def played_here(ctx: Context) -> LoadedTable:
    """The channel's game or, until its lobby starts, the one before."""
    if (await find_table_or_practice(ctx)).status is Status.LOBBY and (
        last := await ctx.services.past_games.last_played_in(ctx.channel_id)
    ):
        return await ctx.services.loader.load(await find_table(ctx, last))
    return (await any_game.as_spectator(ctx)).loaded


async def details(ctx: Context, table_id: int) -> Reply:
    table = await past_table(ctx, table_id)
    game = ctx.services.games[table.game]
    lines = [
        *posts.summary_lines(game, table),
        f"-# Seed `{table.seed}` · [Go to the table]({link(table.guild_id, table.channel_id)})",
    ]
    return Reply("\n".join(lines), [posts.past_game_buttons(game, table)])


async def export(ctx: Context, loaded: LoadedTable) -> Reply:
    record, script = await export_of(ctx.services.history, ctx.services.loader, loaded)
    files = [record]
    if len(record.content) > LARGEST_FILE:
        text, files = "The record of this game's moves is too large for Discord to carry.", []
    elif loaded.table.live:
        text = "The game so far, as a spectator saw it. Once it ends, an export can be checked."
    else:
        text = (
            f"The whole game of {bold(loaded.table.name)}. "
            f"`backlot verify {record.filename}` checks every move and roll."
        )
    script = script or Reply("")
    return Reply(paragraphs(text, script.text), files=[*files, *script.files])


async def replay(ctx: Context, loaded: LoadedTable) -> Reply:
    table, title = loaded.table, loaded.game.title
    gif = await ctx.services.game_pictures.replay(loaded, ctx.user_id)
    span = "so far" if table.live else "from start to end"
    alt = f"An animation of {table.name}, {span}: {title}, played by {listed(table.names)}."
    file = Download(f"{table.game}-{table.id}.gif", gif, clip(alt, LONGEST_ALT))
    return Reply(headed(table.name, f"{title}, {span}."), files=[file])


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
    return Reply(headed(loaded.table.name, "how it ended."), files=pictures)
