"""`/games`: a server's open lobbies and games to watch, of those that the user may see."""

from collections.abc import Iterable
from dataclasses import replace

from discord import app_commands

from bot.commands.game_lists import HALTS
from bot.handlers.context import Context
from bot.handlers.past_tables import is_visible
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator
from bot.matchmaking import queue
from bot.messages.controls import Button, Panel, Part
from bot.messages.custom_ids import NO_TABLE, ControlRef
from bot.messages.paging import page_and_last, page_buttons
from bot.messages.text import clip, first_few, go_to_table, headed, link, plain
from bot.store import Status, Table
from bot.tables.access import is_invited
from bot.tables.buttons import TableButton
from bot.tables.prompts.lobby import join_button
from bot.tables.table_options import TIMING, game_and_pace
from engine.core.phrases import Text, either, joined, listed, phrase, plural, sentences

YOU = phrase("you", context="first in a list of players")

_A_PAGE = 8
_MOST_NAMES = 4

routes = Routes()
command = CommandDecorator("Backlot", guild_only=True)


@command("games", "lobbies to join and games to watch here", page="Which page of a long list")
async def games(ctx: Context, page: app_commands.Range[int, 1] = 1) -> Panel:
    return await turn_to(ctx, page)


@routes.add("games.page")
async def turn_to(ctx: Context, page: int) -> Panel:
    newest = reversed(await ctx.services.lookup.live_headings(ctx.guild_id))
    tables = sorted(newest, key=lambda table: table.status != Status.LOBBY)
    # Finding what is visible may take a request, so it stops at the first table of the next page.
    seen = await _visible(ctx, (table.id for table in tables), max(1, page) * _A_PAGE + 1)
    page, last = page_and_last(page, len(seen), _A_PAGE)
    parts = [await _part(ctx, table) for table in seen[(page - 1) * _A_PAGE : page * _A_PAGE]]
    footer = ctx.say(await _queue_hint(ctx))
    if turns := page_buttons(ctx.say, page, last, lambda to: turn_to.custom_id(NO_TABLE, to)):
        number = ctx.say("-# Page {page}", page=page)
        return Panel([*parts, Part(f"{footer}\n{number}", [turns])])
    nothing = Part(ctx.say("There are no lobbies to join or games to watch."))
    return Panel([*(parts or [nothing]), Part(footer)])


async def joinable(ctx: Context, lobbies: Iterable[Table], most: int) -> list[Table]:
    """The lobbies in which the user could take a seat."""
    return await _visible(ctx, [table.id for table in lobbies if await _has_room(ctx, table)], most)


def _listed(ctx: Context, table: Table) -> bool:
    """A lobby that is not for them is neither to be joined nor watched."""
    if table.status is not Status.LOBBY or table.seat_of(ctx.user_id) is not None:
        return True
    return table.season_id is None and is_invited(table, ctx.user_id)


async def _visible(ctx: Context, table_ids: Iterable[int], most: int) -> list[Table]:
    seen: list[Table] = []
    # Asking about a channel that has refused us would only be refused again.
    blocked = await ctx.services.lookup.blocked_in(ctx.guild_id)
    for table_id in (table_id for table_id in table_ids if table_id not in blocked):
        if len(seen) == most:
            break
        table = await ctx.services.lookup.get(table_id)
        if table and table.live and _listed(ctx, table) and await is_visible(ctx, table):
            seen.append(table)
    return seen


async def _has_room(ctx: Context, table: Table) -> bool:
    return len(table.members) < await ctx.services.lookup.most_players(table)


async def _part(ctx: Context, table: Table) -> Part:
    say, game, ref = ctx.say, ctx.services.games[table.game], ControlRef(table.id, table.epoch)
    button = Button(say("Watch", context="a game"), TableButton.MY_MOVE.custom_id(ref))
    if table.status is Status.LOBBY:
        free = await ctx.services.lookup.most_players(table) - len(table.members)
        states = _lobby_states(table, free)
        if free > 0:
            button = join_button(say, ref)
    else:
        states = [
            sentences("⏸️", HALTS[table.halt])
            if table.halt
            else phrase("🎲 playing", context="how a game stands")
        ]
        has_seat = game.gm or any(member.open for member in table.members)
        if has_seat and table.season_id is None and is_invited(table, ctx.user_id):
            states.append(phrase("open to a newcomer", context="how a game stands"))
            button = replace(join_button(say, ref), custom_id=TableButton.JOIN_LATE.custom_id(ref))
    if table.seat_of(ctx.user_id) is not None:
        button = Button(
            say("Open", context="a game, on a button"), TableButton.MY_MOVE.custom_id(ref)
        )
    about = [
        game_and_pace(game, table.table_options[TIMING.key]),
        _players(ctx, table),
        go_to_table(say, link(table.guild_id, table.channel_id)),
    ]
    heading = headed(say, table.name, say(joined(", ", states)))
    return Part(f"{heading}\n-# {say(joined(' · ', about))}", beside=button)


def _lobby_states(table: Table, free: int) -> list[Text]:
    seats = plural("🪑 lobby, {count} seat free", "🪑 lobby, {count} seats free", free)
    states: list[Text] = [seats if free > 0 else phrase("🪑 lobby, full")]
    if queue.awaits_moderator(table):
        states.append(phrase("for a moderator to start", context="how a game stands"))
    return states


def _players(ctx: Context, table: Table) -> Text:
    own = table.seat_of(ctx.user_id)
    names = [plain(clip(name, 12)) for seat, name in enumerate(table.names) if seat != own]
    names = names if own is None else [ctx.say(YOU), *names]
    return listed(first_few(ctx.say, names, _MOST_NAMES)) if names else phrase("nobody yet")


async def _queue_hint(ctx: Context) -> Text:
    waiting = await ctx.services.queue.waiting(ctx.guild_id)
    if not waiting:
        return phrase("`/game find` calls you when others want the same game.")
    return plural(
        "{count} person is looking for a game of {games}: see `/game find`.",
        "{count} people are looking for a game of {games}: see `/game find`.",
        len({entry.user_id for entry in waiting}),
        games=either(dict.fromkeys(ctx.services.games[one.game].title for one in waiting)),
    )
