"""Lists of games: `/mygames`, and a moderator's view of the server."""

from collections.abc import Iterable, Sequence

from discord import app_commands

from bot.delivery import blocked_channels
from bot.handlers.context import Context
from bot.handlers.services.lookup import Waiting
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Reply
from bot.messages.text import clip, link, plain
from bot.store import Status, Table, Timer
from engine.core.words import listed

_LINES_A_PAGE = 8

command = CommandDecorator("Backlot")


@command(
    "mygames",
    "your games on every server, those that need you first",
    page="Which page of a long list",
)
async def mygames(ctx: Context, page: app_commands.Range[int, 1] = 1) -> Reply:
    rows = []
    for table in await ctx.services.lookup.live_for(ctx.user_id):
        waiting, seat = await ctx.services.lookup.waiting(table), table.seat_of(ctx.user_id)
        mine = [timer for timer in waiting.timers if timer.seat == seat]
        post = next((waiting.prompts.get(timer.decision) for timer in mine or waiting.timers), None)
        where = link(table.guild_id, table.channel_id, post.message_id if post else None)
        state = _state(waiting)
        if mine and not waiting.block:
            state = f"**your move** since <t:{mine[0].since}:R>"
        rows.append((mine, f"- {ctx.services.games[table.game].title}: {state} {where}"))
    return _page(_longest_wait_first(rows) or ["You are in no games yet."], page)


async def for_moderator(ctx: Context, tables: Sequence[Table], page: int) -> Reply:
    rows = []
    for table in tables:
        waiting, game = await ctx.services.lookup.waiting(table), ctx.services.games[table.game]
        line = f"`{table.id}` {game.title} in <#{table.channel_id}>: {_state(waiting)}"
        rows.append((waiting.timers, line))
    return _page(_longest_wait_first(rows) or ["There are no games here."], page)


def _longest_wait_first(rows: Iterable[tuple[Sequence[Timer], str]]) -> list[str]:
    ranked = sorted((not timers, timers[0].since if timers else 0, line) for timers, line in rows)
    return [line for *_, line in ranked]


def _state(waiting: Waiting) -> str:
    table, timers = waiting.table, waiting.timers
    if waiting.block:
        return f"⚠️ held up, because {blocked_channels.IN_BRIEF[waiting.block.cause]}"
    if table.status is Status.LOBBY:
        return "in the lobby"
    if table.halt or not timers:
        return table.halt or "under way"
    seats = dict.fromkeys(timer.seat for timer in timers)
    names = [plain(clip(table.members[seat].name, 12 if len(seats) > 2 else 32)) for seat in seats]
    return f"waiting for {listed(names)} since <t:{timers[0].since}:R>"


def _page(lines: list[str], number: int) -> Reply:
    last = -(-len(lines) // _LINES_A_PAGE)
    number = min(number, last)
    shown = lines[(number - 1) * _LINES_A_PAGE : number * _LINES_A_PAGE]
    footer = [f"-# Page {number} of {last}. The option `page` turns it."] if last > 1 else []
    return Reply("\n".join([*shown, *footer]))
