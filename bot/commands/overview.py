"""Lists of games: `/mygames`, and a moderator's view of the server."""

from collections.abc import Sequence

from discord import app_commands

from bot.store import Status, Table, Timer, Transaction
from bot.tables import stoppages
from bot.ui.controls import Reply
from bot.ui.text import clip, link, plain
from bot.ui.visit import Visit, slash
from engine.core.words import listed

_LINES_A_PAGE = 8


async def _waits(db: Transaction, table: Table) -> list[Timer]:
    """Who is awaited, the longest first."""
    timers = (timer for timer in await db.timers.of(table.id) if timer.seat >= 0)
    return sorted(timers, key=lambda timer: timer.since)


async def _state(db: Transaction, table: Table, waits: Sequence[Timer]) -> str:
    if stoppage := await db.stoppages.of(table.id):
        return f"⚠️ held up, because {stoppages.IN_BRIEF[stoppage.cause]}"
    if table.status is Status.LOBBY:
        return "in the lobby"
    if table.halt or not waits:
        return table.halt or "under way"
    seats = dict.fromkeys(timer.seat for timer in waits)
    names = [plain(clip(table.members[seat].name, 12 if len(seats) > 2 else 32)) for seat in seats]
    return f"waiting for {listed(names)} since <t:{waits[0].since}:R>"


def _page(lines: list[str], number: int) -> Reply:
    last = -(-len(lines) // _LINES_A_PAGE)
    number = min(number, last)
    shown = lines[(number - 1) * _LINES_A_PAGE : number * _LINES_A_PAGE]
    footer = [f"-# Page {number} of {last}. The option `page` turns it."] if last > 1 else []
    return Reply("\n".join([*shown, *footer]))


@app_commands.command(description="Backlot: your games on every server, those that need you first")
@app_commands.describe(page="Which page of a long list")
@slash
async def mygames(visit: Visit, page: app_commands.Range[int, 1] = 1) -> Reply:
    rows = []
    async with visit.bot.store.transaction() as db:
        for table in await db.tables.live_for(visit.user_id):
            waits, homes = await _waits(db, table), await db.posts.prompting(table.id)
            mine = [timer for timer in waits if timer.seat == table.seat_of(visit.user_id)]
            home = next((homes.get(timer.decision) for timer in mine or waits), None)
            where = link(table.guild_id, table.channel_id, home.message_id if home else None)
            state = await _state(db, table, waits)
            if mine and not await db.stoppages.of(table.id):
                state = f"**your move** since <t:{mine[0].since}:R>"
            line = f"- {visit.bot.shelf.games[table.game].title}: {state} {where}"
            rows.append((not mine, mine[0].since if mine else 0, line))
    return _page([line for *_, line in sorted(rows)] or ["You are in no games yet."], page)


async def for_moderator(visit: Visit, tables: Sequence[Table], page: int) -> Reply:
    rows = []
    async with visit.bot.store.transaction() as db:
        for table in tables:
            waits, title = await _waits(db, table), visit.bot.shelf.games[table.game].title
            line = (
                f"`{table.id}` {title} in <#{table.channel_id}>: {await _state(db, table, waits)}"
            )
            rows.append((not waits, waits[0].since if waits else 0, line))
    return _page([line for *_, line in sorted(rows)] or ["There are no games here."], page)
