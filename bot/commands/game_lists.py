"""Lists of games: `/mygames`, and a moderator's view of the server."""

from collections.abc import Sequence
from typing import TypeVar

from discord import app_commands

from bot.delivery import blocked_channels
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.services.lookup import Waiting
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Button, Panel, Part, Reply
from bot.messages.custom_ids import NO_TABLE, ControlRef
from bot.messages.paging import page_and_last, page_buttons, page_number
from bot.messages.text import clip, first_few, go_to_table, headed, link, plain
from bot.store import Status, Table, TableHeading
from bot.tables.buttons import TableButton
from bot.tables.clocks.table_clock import Allowance
from engine.core.phrases import Language, listed, phrase, plural

_A_PAGE = 8
HALTS = {
    "paused": phrase("paused", context="how a game stands"),
    "asleep": phrase("asleep", context="how a game stands"),
}

T = TypeVar("T")

routes = Routes()
command = CommandDecorator("Backlot")


@command(
    "mygames",
    "your games on every server, those that need you first",
    page="Which page of a long list",
)
async def mygames(ctx: Context, page: app_commands.Range[int, 1] = 1) -> Panel:
    return await my_games(ctx, page)


@routes.add(TableButton.MY_GAMES)
async def my_games(ctx: Context, page: int) -> Panel:
    lookup = ctx.services.lookup
    tables = [*await lookup.live_for(ctx.user_id), *await lookup.lobbies_for(ctx.user_id)]
    every = [await lookup.waiting(table) for table in tables]
    every.sort(key=lambda waiting: not _is_asked_to_finish(ctx, waiting))
    every.sort(key=lambda waiting: _longest_wait_first(_own_waits(ctx, waiting)))
    shown, page, last = _page(every, page)
    parts = [await _own_game(ctx, waiting) for waiting in shown]
    if buttons := page_buttons(ctx.say, page, last, lambda to: my_games.custom_id(NO_TABLE, to)):
        parts.append(Part(f"-# {ctx.say(page_number(page, last))}", [buttons]))
    return Panel(parts or [Part(ctx.say("You are in no games yet. `/game new` opens one."))])


async def for_moderator(ctx: Context, tables: Sequence[TableHeading], page: int) -> Reply:
    lookup = ctx.services.lookup
    table_ids, page, last = _page(await lookup.longest_wait_first(tables), page)
    found = [await lookup.get(table_id) for table_id in table_ids]
    shown = [await lookup.waiting(table) for table in found if table]
    lines = [_moderated_game(ctx, waiting) for waiting in shown]
    turning = phrase("-# Page {page} of {last}. The option `page` turns it.", page=page, last=last)
    footer = [ctx.say(turning)] if last > 1 else []
    return Reply("\n".join([*lines, *footer]) or ctx.say("There are no games here."))


def _moderated_game(ctx: Context, waiting: Waiting) -> str:
    table = waiting.table
    return f"`{table.id}` " + ctx.say(
        "{table}, {game} in {channel}: {detail}",
        table=plain(table.name),
        game=ctx.services.games[table.game].title,
        channel=f"<#{table.channel_id}>",
        detail=_state(ctx.say, waiting),
    )


async def _own_game(ctx: Context, waiting: Waiting) -> Part:
    table, mine = waiting.table, _own_waits(ctx, waiting)
    ref, title = ControlRef(table.id, table.epoch), ctx.services.games[table.game].title
    button = Button(
        ctx.say("Open", context="a game, on a button"), TableButton.MY_MOVE.custom_id(ref)
    )
    state = _state(ctx.say, waiting)
    if (seat := table.seat_of(ctx.user_id)) is None and ctx.user_id != table.creator_id:
        state = "✉️ " + ctx.say("you are invited")
        button = Button(ctx.say("Join"), TableButton.JOIN.custom_id(ref), "success")
    elif seat is not None and table.members[seat].computer:
        state = f"🤖 {ctx.say('going on without you')} · {state}"
    elif mine:
        button = Button(ctx.say("My move"), button.custom_id, "primary")
        if not waiting.block:
            state = f"🔔 {await _awaited_for(ctx, table, mine)}"
    if _is_asked_to_finish(ctx, waiting):
        button = Button(ctx.say("My move"), button.custom_id, "primary")
        state += "\n" + ctx.say("🏁 You are asked whether to finish this game now.")
    post = next((waiting.prompts.get(wait.prompt or 0) for wait in mine or waiting.waits), None)
    where = link(table.guild_id, table.channel_id, post.message_id if post else None)
    return Part(
        f"{headed(ctx.say, table.name, state)}\n-# {title} · {go_to_table(ctx.say, where)}",
        beside=button,
    )


async def _awaited_for(ctx: Context, table: Table, waits: Sequence[Allowance]) -> str:
    first, *later = waits
    words = clip(await ctx.services.lookup.decision_in_words(ctx.say, table, first), 110)
    if later:
        more = plural("and {count} more", "and {count} more", len(later))
        words = f"{words} ({ctx.say(more)})"
    # Translators: {decision} is the like of "your roll", and the time reads like "2 hours ago".
    return ctx.say("{decision}, since <t:{since}:R>", decision=words, since=first.since)


def _own_waits(ctx: Context, waiting: Waiting) -> list[Allowance]:
    return [wait for wait in waiting.waits if wait.seat == waiting.table.seat_of(ctx.user_id)]


def _is_asked_to_finish(ctx: Context, waiting: Waiting) -> bool:
    vote, seat = waiting.table.vote, waiting.table.seat_of(ctx.user_id)
    return vote is not None and vote.motion == "finish" and seat not in vote.in_favour


def _longest_wait_first(waits: Sequence[Allowance]) -> tuple[bool, int]:
    return not waits, waits[0].since if waits else 0


def _state(say: Language, waiting: Waiting) -> str:
    table, waits = waiting.table, waiting.waits
    if waiting.block:
        return say("⚠️ Held up. {reason}", reason=blocked_channels.REASONS[waiting.block.cause])
    if table.status is Status.LOBBY:
        return say(
            plural(
                "in the lobby, with {count} player",
                "in the lobby, with {count} players",
                len(table.members),
            )
        )
    if table.halt:
        return say(HALTS[table.halt])
    if not waits:
        return say("under way", context="how a game stands")
    names = [table.members[seat].name for seat in dict.fromkeys(wait.seat for wait in waits)]
    shown = first_few(say, [plain(clip(name, 12 if names[2:] else 32)) for name in names], 3)
    return say(
        "waiting for {players} since <t:{since}:R>", players=listed(shown), since=waits[0].since
    )


def _page(items: Sequence[T], number: int) -> tuple[Sequence[T], int, int]:
    """A page's items, the page's number and the last page's."""
    number, last = page_and_last(number, len(items), _A_PAGE)
    return items[(number - 1) * _A_PAGE : number * _A_PAGE], number, last
