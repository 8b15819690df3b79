"""The `/stats` command: a player's record, the server's leaderboards, and two people compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import discord
from discord import app_commands

from bot.commands import filters, head_to_head
from bot.commands.seasons.common import suggest_seasons
from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages import to_discord
from bot.messages.controls import Button, Reply, Row
from bot.messages.custom_ids import NO_TABLE
from bot.messages.paging import page_and_last, page_buttons
from bot.messages.text import LONGEST_MESSAGE, paragraphs
from bot.tables.results.ratings import points
from engine.core import Refused
from engine.core.words import count

_LEADERS = 10  # on one page of a leaderboard
_LINES = 21  # for all the leaderboards on a page, which is what one message can hold

routes = Routes()
command = CommandDecorator("Backlot", guild_only=True)


class Query(NamedTuple):
    """Any but the player may be 0."""

    player: int
    versus: int
    game: int
    season: int


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    record: str  # of the player who was asked about
    leaders: Sequence[str]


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
        filters.game_number(ctx, game),
        await filters.season_number(ctx, season),
    )
    return await (post if public else show)(ctx, *query, page)


@routes.add("stats.page")
async def show(ctx: Context, player: int, versus: int, game: int, season: int, page: int) -> Reply:
    query = Query(player, versus, game, season)
    text, turns = await _page(ctx, query, page)
    return Reply(text, [(*turns, Button("Post here", post.custom_id(NO_TABLE, *query, page)))])


@routes.add("stats.post")
async def post(ctx: Context, player: int, versus: int, game: int, season: int, page: int) -> Reply:
    interaction, granted = ctx.interaction, ctx.interaction.permissions
    if interaction.message and not interaction.message.flags.ephemeral:
        raise Refused("That has been posted already.")
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
        raise Refused("You cannot post in this channel, so I will not post for you.")
    text, turns = await _page(ctx, Query(player, versus, game, season), page)
    text += f"\n-# Posted by <@{ctx.user_id}>"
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
        raise Refused(f"Discord would not let me post here: {error.text}") from error
    return Reply("Posted.")


async def _page(ctx: Context, query: Query, page: int) -> tuple[str, Row]:
    """Its text, and the buttons that turn it."""
    filters.check_ids(*query)
    chosen = filters.game_of(ctx, query.game)
    games = [chosen] if chosen else [game for game in ctx.services.games.values() if game.rated]
    heading = f"## {await filters.season_name(ctx, query.season)}\n" if query.season else ""
    if query.versus:
        compared = await head_to_head.compare(ctx, query.player, query.versus, games, query.season)
        return heading + compared, ()
    if query.season:
        boards = [board for game in games if (board := await _season_board(ctx, query, game))]
        note = "By wins, then mean place. `/season standings` has the points."
        if not boards:
            return f"{heading}No game has finished in it yet.", ()
    else:
        boards = [await _rating_board(ctx, query.player, game) for game in games]
        note = "Ratings move only in games with two people or more."
    size = min(_LEADERS, _LINES // max(1, sum(bool(board.leaders) for board in boards)))
    page, last = page_and_last(page, max(len(board.leaders) for board in boards), size)
    sections = [
        "\n".join([f"### {board.title}", board.record, *leaders])
        for board in boards
        if (leaders := board.leaders[(page - 1) * size : page * size]) or page == 1
    ]
    if last == 1:
        return heading + paragraphs(*sections, f"-# {note}"), ()
    turns = page_buttons(
        page, last, lambda to: show.custom_id(NO_TABLE, *query, to), ("Previous", "Next")
    )
    return heading + paragraphs(*sections, f"-# Page {page} of {last}. {note}"), turns


async def _rating_board(ctx: Context, user_id: int, game: AnyGame) -> Board:
    own, leaders = await ctx.services.people.rating(ctx.guild_id, game.id, user_id)
    record = f"<@{user_id}> has not finished a rated game."
    if own.played:
        rank = f" Ranked {leaders.index(own) + 1} of {len(leaders)}." if own.rated else ""
        record = _record(game, user_id, own.won, own.played, own.best) + rank
    lines = [
        f"{place}. <@{leader.user_id}> **{points(leader)}** "
        f"({count(leader.won, 'win')} in {leader.played})"
        for place, leader in enumerate(leaders, 1)
    ]
    return Board(game.title, record, lines)


async def _season_board(ctx: Context, query: Query, game: AnyGame) -> Board | None:
    if not (leaders := await ctx.services.past_games.season_records(query.season, game.id)):
        return None
    record = f"<@{query.player}> has not finished a game in it."
    if own := next((one for one in leaders if one.user_id == query.player), None):
        record = _record(game, own.user_id, own.won, own.played, own.best)
    lines = [
        f"{place}. <@{leader.user_id}> **{count(leader.won, 'win')}** in {leader.played}, "
        f"mean place {leader.mean_place:.1f}"
        for place, leader in enumerate(leaders, 1)
    ]
    return Board(game.title, record, lines)


def _record(game: AnyGame, user_id: int, won: int, played: int, best: int) -> str:
    record = f"<@{user_id}> has won {won} of {played}."
    return f"{record} Best score: {game.format_score(best)}." if best else record
