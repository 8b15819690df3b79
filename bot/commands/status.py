"""`/game status`: what a player has missed, how the game stands, and their live buttons."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.handlers.context import Context
from bot.handlers.table_context import TableContext, any_game, find_table, table_context
from bot.messages.controls import MOST_ROWS, Reply, Row
from bot.messages.text import LONGEST_MESSAGE, link, paragraphs
from bot.store import Status
from bot.tables.prompts.table import OpenPrompt

_PROMPTS_ROOM = 1100  # characters for the prompts, which matter most
_SPECTATOR_ENTRIES = 5


async def status(ctx: Context) -> Reply:
    row = await find_table(ctx)
    if row.live:
        # This also brings back a deleted prompt, and tries again a channel that refused us.
        session, prompts = await ctx.services.tables.check_prompts(row.id)
        if session.table.status is Status.LOBBY:
            return Reply(prompts[0].prompt.text, prompts[0].prompt.rows)
        table = table_context(ctx, session)
    else:
        table, prompts = await any_game.as_spectator(ctx), []
    waiting, rows = await _waiting(table, prompts) if prompts else ("This game is over.", [])
    summary = await asyncio.to_thread(table.session.game.summary, table)
    recent = await _recent(table, LONGEST_MESSAGE - len(paragraphs(summary, waiting)) - 80)
    return Reply(paragraphs(recent, summary, waiting), rows)


async def _recent(table: TableContext[Any, Any], room: int) -> str:
    if room <= 100:
        return ""
    if table.seat is None:
        heading, since = "Lately", table.row.moves - _SPECTATOR_ENTRIES
    else:
        heading, since = "Since your last move", table.row.members[table.seat].last_move
    page = await table.ctx.services.history.page_before(table.session, room=room, first=since + 1)
    more = " (more in `/game log`)" if page.earlier else ""
    return page.text and f"**{heading}**{more}\n{page.text}"


async def _waiting(
    table: TableContext[Any, Any], prompts: Sequence[OpenPrompt]
) -> tuple[str, list[Row]]:
    """The prompts that await the user, with their buttons, and links to the rest."""
    posts, main = (await table.ctx.services.lookup.waiting(table.row)).prompts, prompts[0]
    texts: list[str] = []
    rows: list[Row] = []
    others = []
    for open_prompt in prompts:
        prompt, seats = open_prompt.prompt, open_prompt.seats
        fits = (
            len(rows) + len(prompt.rows) <= MOST_ROWS
            and len(paragraphs(*texts, prompt.text)) <= _PROMPTS_ROOM
        )
        if fits and (table.seat in seats or (open_prompt.id < 0 and not seats)):
            texts.append(prompt.text)
            rows += prompt.rows
        elif seats:
            post = posts.get(open_prompt.id)
            where = link(
                table.row.guild_id, table.row.channel_id, post.message_id if post else None
            )
            lead = "Play waits" if open_prompt is main else "A side matter waits"
            others.append(f"{lead} for {table.mention(*seats)}: {where}")
    if table.row.halt == "paused" and table.seat not in main.seats:
        others.append("⏸️ The game is paused.")
    if table.seat in table.session.in_play():
        rows += main.prompt.extras[: MOST_ROWS - len(rows)]
    return paragraphs(*texts, "\n".join(others[:4])), rows
