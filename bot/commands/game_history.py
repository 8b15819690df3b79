"""`/game history`: a server's past games, a page at a time.

A page starts at a game and not at a number, because counting the games that somebody may see
would mean asking Discord about every archived thread.
"""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.commands import filters, game_numbers, past_game
from bot.handlers.context import Context
from bot.handlers.past_tables import is_visible
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Option, Reply, Row, Select
from bot.messages.custom_ids import NO_TABLE
from bot.messages.matching import nth
from bot.messages.paging import page_buttons
from bot.messages.text import bold, clip
from bot.store import Table
from bot.store.results import PastGame, PastSearch
from bot.tables.results import wording
from engine.core.phrases import joined, phrase, plural

A_PAGE = 8
_MOST_REQUESTS = 24  # to Discord for one page, about threads that we have not met
_LONGEST_OUTCOME = 80  # characters

routes = Routes()


class Search(NamedTuple):
    """The filters of `/game history`, in each of which 0 means any."""

    player: int
    game: int
    season: int


@routes.add("history.older")
async def older_page(ctx: Context, player: int, game: int, season: int, after: int) -> Reply:
    """The games that follow the table `after`, or with 0 the newest."""
    search = Search(player, game, season)
    shown, first, goes_on = await _visible(ctx, _find(ctx, search, after))
    if after and first is None:  # they have been deleted since
        return await older_page(ctx, *search, 0)
    return await _page(ctx, search, shown, first if after else None, goes_on)


@routes.add("history.newer")
async def newer_page(ctx: Context, player: int, game: int, season: int, before: int) -> Reply:
    search = Search(player, game, season)
    shown, first, goes_on = await _visible(ctx, _find(ctx, search, before, newer=True))
    if goes_on is None:  # the newest page is always a full one
        return await older_page(ctx, *search, 0)
    return await _page(ctx, search, shown[::-1], goes_on, first)


@routes.add("history.open", FirstResponse.PRIVATE)
async def open_game(ctx: Context) -> Reply:
    filters.check_ids(table_id := nth(ctx.selected_numbers, 0))
    return await past_game.details(ctx, table_id)


def _find(
    ctx: Context, search: Search, beyond: int, *, newer: bool = False
) -> AsyncIterator[PastGame]:
    filters.check_ids(*search, beyond)
    game = game_numbers.game_of(ctx, search.game)
    wanted = PastSearch(
        ctx.guild_id, game.id if game else None, search.season or None, search.player or None
    )
    return ctx.services.past_games.beyond(wanted, beyond, newer=newer)


async def _visible(
    ctx: Context, games: AsyncIterator[PastGame]
) -> tuple[list[tuple[PastGame, Table]], int | None, int | None]:
    """A page of the games that the user may see, the first tried and, if more follow, the last."""
    shown: list[tuple[PastGame, Table]] = []
    guild, requests, first, tried = ctx.interaction.guild, 0, None, None
    async for game in games:
        first = first or game.table_id
        requests += bool(guild and not ctx.services.places.is_known(guild, game.channel_id))
        if requests > _MOST_REQUESTS:
            return shown, first, tried
        table = await ctx.services.lookup.get(game.table_id)
        if table and await is_visible(ctx, table):
            if len(shown) == A_PAGE:
                return shown, first, tried
            shown.append((game, table))
        tried = game.table_id
    return shown, first, None


async def _page(
    ctx: Context,
    search: Search,
    shown: Sequence[tuple[PastGame, Table]],
    newer_than: int | None,
    older_than: int | None,
) -> Reply:
    rows: list[Row] = []
    # Numbered, because a rematch has the name and the players of the game before it.
    lines = [f"`{number}` {_line(ctx, *one)}" for number, one in enumerate(shown, 1)]
    if shown:
        options = (
            Option(f"{number}. {table.name}", str(table.id), ", ".join(table.names))
            for number, (_, table) in enumerate(shown, 1)
        )
        menu = Select(
            ctx.say("Open a game: replay, log, export…"), open_game.custom_id(NO_TABLE), (*options,)
        )
        rows.append((menu,))
    elif newer_than or older_than:
        lines = [ctx.say("None on this page that you can see.")]
    else:
        lines = [ctx.say("None yet, in the channels that you can see.")]
    if newer_than or older_than:
        newer = newer_page.custom_id(NO_TABLE, *search, newer_than or 0)
        older = older_page.custom_id(NO_TABLE, *search, older_than or 0)
        page = 2 if newer_than else 1  # pages are not counted, but for those on either side
        last = page + bool(older_than)
        # Translators: buttons that turn the pages of a list of games.
        labels = phrase("Newer"), phrase("Older")
        rows.append(
            page_buttons(ctx.say, page, last, lambda to: newer if to < page else older, labels)
        )
    return Reply("\n".join([await _heading(ctx, search), *lines]), rows)


async def _heading(ctx: Context, search: Search) -> str:
    game = game_numbers.game_of(ctx, search.game)
    searched_for = (
        game.title if game else None,
        f"<@{search.player}>" if search.player else None,
        await filters.season_name(ctx, search.season),
    )
    return "### " + ctx.say(joined(" · ", [phrase("Past games"), *searched_for]))


def _line(ctx: Context, game: PastGame, table: Table) -> str:
    outcome = ctx.say(wording.outcome(table))
    if len(outcome) > _LONGEST_OUTCOME:
        outcome = ctx.say("finished", context="how a game ended")
    title = ctx.services.games[table.game].title
    players = ctx.say(plural("{count} player", "{count} players", len(table.members)))
    return (
        f"{bold(clip(table.name, 40))}, {outcome}\n-# {title} · {players} · <t:{game.ended_at}:D>"
    )
