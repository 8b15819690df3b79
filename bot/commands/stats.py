"""The `/stats` command: a player's record, the server's leaderboards, and two people compared."""

from typing import NamedTuple

import discord
from discord import app_commands

from bot.commands import filters, game_numbers
from bot.commands.seasons.common import suggest_seasons
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages import to_discord
from bot.messages.controls import Button, Reply, Row
from bot.messages.custom_ids import NO_TABLE
from bot.messages.paging import page_and_last, page_buttons, page_number
from bot.messages.text import LONGEST_MESSAGE, paragraphs
from data.languages import language
from engine.core import Refused
from engine.core.phrases import Language, joined, lines, phrase

_LEADERS = 10  # on one page of a leaderboard
_LINES = 21  # for all the leaderboards on a page, which is what one message can hold
_PREVIOUS_AND_NEXT = phrase("Previous", context="page"), phrase("Next", context="page")

routes = Routes()
command = CommandDecorator("Backlot", guild_only=True)


class Query(NamedTuple):
    """The filters of `/stats`. Any but the player may be 0, for none."""

    player: int
    versus: int
    game: int
    season: int


@command(
    "stats",
    "a player's record, and this server's leaderboards",
    player="Whose record; yours if left out",
    versus="Somebody to compare them with, head to head",
    game="Only this game",
    season="Only this season",
    page="Which page of the leaderboards",
    public="Post it in this channel for everyone; it pings nobody",
)
@app_commands.autocomplete(season=suggest_seasons)
async def stats(
    ctx: Context,
    player: discord.User | None = None,
    versus: discord.User | None = None,
    game: str | None = None,
    season: Typed | None = None,
    page: app_commands.Range[int, 1] = 1,
    public: bool = False,
) -> Reply:
    query = Query(
        player.id if player else ctx.user_id,
        versus.id if versus else 0,
        game_numbers.game_number(ctx, game),
        await filters.season_number(ctx, season),
    )
    return await (post if public else show)(ctx, *query, page)


@routes.add("stats.page")
async def show(ctx: Context, player: int, versus: int, game: int, season: int, page: int) -> Reply:
    query = Query(player, versus, game, season)
    text, turns = await _page(ctx, ctx.say, query, page)
    return Reply(
        text, [(*turns, Button(ctx.say("Post here"), post.custom_id(NO_TABLE, *query, page)))]
    )


@routes.add("stats.post")
async def post(ctx: Context, player: int, versus: int, game: int, season: int, page: int) -> Reply:
    interaction, granted = ctx.interaction, ctx.interaction.permissions
    if interaction.message and not interaction.message.flags.ephemeral:
        raise Refused("That has been posted already.")
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
        raise Refused("You cannot post in this channel, so I will not post for you.")
    say = language((await ctx.services.servers.get(ctx.guild_id)).language)
    text, turns = await _page(ctx, say, Query(player, versus, game, season), page)
    text += "\n" + say("-# Posted by {player}", player=f"<@{ctx.user_id}>")
    # A doubled tap is on one message, and so has one nonce.
    nonce = interaction.message.id if interaction.message else interaction.id
    try:
        await interaction.client.get_partial_messageable(ctx.channel_id).send(
            ctx.services.command_mentions.tappable(text, LONGEST_MESSAGE),
            view=to_discord.view([turns]),
            allowed_mentions=discord.AllowedMentions.none(),
            nonce=nonce,
        )
    except discord.HTTPException as error:
        raise Refused("Discord would not let me post here: {why}", why=error.text) from error
    return Reply(ctx.say("Posted."))


async def _page(ctx: Context, say: Language, query: Query, page: int) -> tuple[str, Row]:
    """A page's text, and the buttons that turn it."""
    filters.check_ids(*query)
    chosen = game_numbers.game_of(ctx, query.game)
    games = [chosen] if chosen else [game for game in ctx.services.games.values() if game.rated]
    heading = f"## {await filters.season_name(ctx, query.season)}\n" if query.season else ""
    if query.versus:
        compared = await ctx.services.head_to_head.compare(
            ctx.guild_id, query.player, query.versus, games, query.season or None
        )
        return heading + say(compared), ()
    leaderboards = ctx.services.leaderboards
    if query.season:
        found = [await leaderboards.in_season(query.season, query.player, game) for game in games]
        boards = [board for board in found if board]
        note = phrase("By wins, then mean place. `/season standings` has the points.")
        if not boards:
            # Translators: in a season.
            return heading + say("No game has finished in it yet."), ()
    else:
        boards = [await leaderboards.on_server(ctx.guild_id, query.player, game) for game in games]
        note = phrase("Ratings move only in games with two people or more.")
    if not chosen:  # a game that is not on offer is shown only if it has been played
        titles = [game.title for game in (await ctx.services.offered.on(ctx.guild_id)).values()]
        boards = [board for board in boards if board.leaders or board.title in titles] or boards
    size = min(_LEADERS, _LINES // max(1, sum(bool(board.leaders) for board in boards)))
    page, last = page_and_last(page, max(board.leaders for board in boards), size)
    sections = [
        say(lines(f"### {board.title}", board.record, *leaders))
        for board in boards
        if (leaders := board.lines(page, size)) or page == 1
    ]
    footer = joined(" · ", [page_number(page, last) if last > 1 else None, note])
    turns = page_buttons(
        say, page, last, lambda to: show.custom_id(NO_TABLE, *query, to), _PREVIOUS_AND_NEXT
    )
    return heading + paragraphs(*sections, f"-# {say(footer)}"), turns
