"""`/mod edition`: a server's own editions of a game, and which one its lobbies start with."""

import asyncio

import discord
from discord import app_commands

from bot.commands.moderation import common
from bot.delivery.errors import REQUEST_ERRORS
from bot.game import AnyGame, editions
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages.controls import Download, Option, Reply, Row, Select
from bot.messages.custom_ids import NO_TABLE
from bot.messages.matching import folded, nth
from bot.messages.text import bold, paragraphs, plain, quoted
from bot.tables.lobbies.editions import (
    LONGEST_NAME,
    Origin,
    ServerEditionList,
    edition_name,
    fault_lines,
    in_words,
)
from bot.tables.table_options import BUNDLED
from engine.core import Refused, Unreadable
from engine.core.phrases import Text, lines, phrase, sentences
from renders.picture import Picture

group = app_commands.Group(
    name="edition", description="Backlot: this server's own editions", parent=common.group
)
command = CommandDecorator("Backlot", group)
routes = Routes()

_GAME = "Which game"
_KEPT = phrase("Games and lobbies that have it keep it.")


def _game(ctx: Context, game_id: str | None) -> AnyGame:
    """A server can show these commands to anyone, so who may use them is checked here."""
    ctx.check_server_moderator()
    game = ctx.services.games.get(game_id or "")
    if game is None or game.edition_format is None:
        raise Refused("Pick a game from the list under `game`.")
    return game


async def _editions_of_typed_game(ctx: Context) -> ServerEditionList:
    game = _game(ctx, ctx.interaction.namespace.game)
    return await ctx.services.editions.on_server(ctx.guild_id, game)


@autocomplete
async def _suggest_any(ctx: Context, typed: str) -> Suggestions:
    playable = (await _editions_of_typed_game(ctx)).playable
    return suggest(
        typed,
        {
            name: f"{ctx.say(edition_name(name))} ({ctx.say(one.origin.value)})"
            for name, one in playable.items()
        },
    )


@autocomplete
async def _suggest_uploads(ctx: Context, typed: str) -> Suggestions:
    playable = (await _editions_of_typed_game(ctx)).playable.values()
    return suggest(typed, {one.name: one.name for one in playable if one.origin is Origin.SERVER})


@command("list", "the editions that this server can play", game=_GAME)
async def list_command(ctx: Context, game: str) -> Reply:
    return await _listing(ctx, _game(ctx, game))


@command(
    "download",
    "get an edition as a file, to change it",
    game=_GAME,
    name="Which edition, if not this server's default",
)
@app_commands.autocomplete(name=_suggest_any)
async def download(ctx: Context, game: str, name: Typed | None = None) -> Reply:
    chosen = _game(ctx, game)
    here = await ctx.services.editions.on_server(ctx.guild_id, chosen)
    edition = here.pick(
        ctx.say, name or (here.default if here.default in here.playable else BUNDLED)
    )
    bundled = edition.origin is Origin.BUNDLED
    text = ctx.say(
        "Here is {game}, {edition}. Change it in a plain text editor such as Notepad, and send it "
        "back with `/mod edition upload`. Its comments say what is what.",
        game=chosen.title,
        edition=bold(ctx.say(edition_name(edition.name))),
    )
    # Translators: the name of a file, which becomes a server's own edition of the game.
    ours = ctx.say("Our {game}", game=chosen.title)
    return Reply(text, files=[_file(ours if bundled else edition.name, edition.text)])


@command(
    "upload",
    "add an edition for this server, or replace one",
    game=_GAME,
    file="A changed copy of the file from /mod edition download",
    name="What lobbies will call it, if not the file's name",
)
async def upload(
    ctx: Context,
    game: str,
    file: discord.Attachment,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
) -> Reply:
    chosen = _game(ctx, game)
    # Discord strips a file's name to ASCII, and keeps the original as its title.
    saved_as = f"{file.title.removesuffix('.toml')}.toml" if file.title else file.filename
    # It also turns the spaces in a file's name into underscores.
    name = name or editions.name_of(saved_as).replace("_", " ")
    try:
        editions.check_size(file.size)
        new, old = await ctx.services.editions.upload(ctx.guild_id, chosen, name, await _read(file))
    except Unreadable as error:
        refusal = phrase(
            "{typed} cannot be played as {game}, so nothing has changed.",
            typed=quoted(saved_as),
            game=chosen.title,
        )
        raise Refused(lines(refusal, f"> {in_words(ctx.say, error.problem)}.")) from None
    news: Text = phrase("✅ {edition} is ready, for this server alone.", edition=bold(new.name))
    files: list[Picture | Download] = []
    if preview := editions.format_of(chosen).preview:
        files.append(await asyncio.to_thread(preview, new.content, ctx.say))
    if old:
        news = sentences(news, phrase("The one that it replaces is attached."), _KEPT)
        files.append(_file(old.name, old.text))
    listing = await _listing(ctx, chosen, news)
    return Reply(listing.text, listing.rows, files)


async def _read(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except REQUEST_ERRORS:
        raise Refused("Discord would not give me that file. Please send it again.") from None


@command(
    "default", "choose the edition that new lobbies start with", game=_GAME, name="Which edition"
)
@app_commands.autocomplete(name=_suggest_any)
async def default(ctx: Context, game: str, name: Typed) -> Reply:
    return await _set_default(ctx, _game(ctx, game), name)


@routes.add("edition.default")
async def choose_default(ctx: Context, game_number: int) -> Reply:
    game = _game(ctx, nth(list(ctx.services.games), game_number))
    return await _set_default(ctx, game, "".join(ctx.selected))


async def _set_default(ctx: Context, game: AnyGame, typed: str) -> Reply:
    edition = (await ctx.services.editions.on_server(ctx.guild_id, game)).pick(ctx.say, typed)
    await ctx.services.editions.set_default(ctx.guild_id, game, edition.name)
    news = phrase(
        "✅ New games now start with {edition}. Those already open keep theirs.",
        edition=bold(ctx.say(edition_name(edition.name))),
    )
    return await _listing(ctx, game, news)


@command("remove", "remove one of this server's editions", game=_GAME, name="Which edition")
@app_commands.autocomplete(name=_suggest_uploads)
async def remove(ctx: Context, game: str, name: Typed) -> Reply:
    """The file comes back with the answer, so there is no need to ask first."""
    chosen = _game(ctx, game)
    edition = (await ctx.services.editions.on_server(ctx.guild_id, chosen)).pick(ctx.say, name)
    if edition.origin is not Origin.SERVER:
        raise Refused(
            "{edition} was not uploaded here, so it cannot be removed here.",
            edition=bold(ctx.say(edition_name(edition.name))),
        )
    await ctx.services.editions.remove(ctx.guild_id, chosen, edition.name)
    news = phrase(
        "🗑️ {edition} is removed, and attached in case you want it back.", edition=bold(edition.name)
    )
    listing = await _listing(ctx, chosen, sentences(news, _KEPT))
    return Reply(listing.text, listing.rows, [_file(edition.name, edition.text)])


async def _listing(ctx: Context, game: AnyGame, news: Text = "") -> Reply:
    here = await ctx.services.editions.on_server(ctx.guild_id, game)
    default = here.default if here.default in here.playable else BUNDLED
    shown = {name: ctx.say(edition_name(name)) for name in here.playable}
    marked = phrase("- {edition}: the default for new games", edition=bold(shown[default]))
    gone = phrase(
        "⚠️ The default was {edition}, which is no longer on offer.", edition=bold(here.default)
    )
    listing = lines(
        phrase("**Editions of {game}**", game=game.title),
        *(marked if name == default else f"- {plain(shown[name])}" for name in here.playable),
        gone if default != here.default else None,
        *fault_lines(ctx.say, here.faults),
        phrase("-# A lobby can pick any of them under **Options**.")
        if len(here.playable) > 1
        else phrase("To make your own, start with `/mod edition download`."),
    )
    others = tuple(
        Option(shown[name], name, ctx.say(one.origin.value))
        for name, one in here.playable.items()
        if name != here.default
    )
    rows: list[Row] = []
    if others:
        custom_id = choose_default.custom_id(NO_TABLE, list(ctx.services.games).index(game.id))
        rows.append((Select(ctx.say("Change the default…"), custom_id, others),))
    return Reply(paragraphs(ctx.say(news), ctx.say(listing)), rows)


def _file(name: str, text: str) -> Download:
    """An edition as a file, named so that uploading it again replaces that edition."""
    stem = "_".join(folded(name).split()).title() or "Edition"
    return Download(f"{stem}.toml", text.encode())
