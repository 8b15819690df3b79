"""Hint, on My move: what the computer would do in a player's place, and a button that does it.

Nothing is stored. The button carries a checksum of its move, which is worked out again on a tap.
"""

from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from bot.game.parts import Hint
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import TableContext, any_game
from bot.messages.controls import Button, Reply, Row
from bot.tables.access import STALE, Outdated
from bot.tables.table_options import has_hints
from engine.core import Refused
from engine.core.phrases import lines, phrase

_CHANGED = phrase("-# Things have changed, so nothing was done. This is the hint now.")

routes = Routes()


def buttons(table: TableContext[Any, Any]) -> Row:
    """The button for My move, if the table has hints and something awaits the user."""
    if not (table.loaded.game.computers.hint and has_hints(table.row) and _awaiting(table)):
        return ()
    return (Button(table.say("Hint"), show_hint.custom_id(table.ref()), emoji="💡"),)


@routes.add("game.hint", FirstResponse.PRIVATE)
async def show_hint(ctx: Context) -> Reply:
    table = await any_game.as_player(ctx)
    return _page(table, await _hint(table))


@routes.add("game.hint-play")
async def follow_hint(ctx: Context, checksum: int) -> Reply | None:
    table = await any_game.as_player(ctx)
    hint = await _hint(table)
    if _checksum(table, hint) != checksum:
        return _page(table, replace(hint, text=lines(_CHANGED, hint.text)))
    return await table.play(hint.action)


async def _hint(table: TableContext[Any, Any]) -> Hint[Any]:
    """The hint for the control's decision or, if it names none, the first that awaits the user."""
    ctx, give_hint = table.ctx, table.loaded.game.computers.hint
    if not (give_hint and has_hints(table.row)):
        raise Refused("This table plays without hints.")
    named = ctx.ref.decision if ctx.ref else None
    decision = next((number for number in _awaiting(table) if named in (None, number)), None)
    if decision is None or table.seat is None:
        raise Outdated(STALE)
    draft = await ctx.services.drafts.get(table.row, table.seat, decision)
    return await table.think(
        partial(give_hint, table.loaded.table_view(table.seat), decision, draft)
    )


def _page(table: TableContext[Any, Any], hint: Hint[Any]) -> Reply:
    follow = follow_hint.custom_id(table.single_use_ref(hint.decision), _checksum(table, hint))
    # Translators: the button that makes the move which a hint suggests.
    row = [Button(table.say("Do it"), follow, "success")]
    awaiting = _awaiting(table)
    if later := awaiting[awaiting.index(hint.decision) + 1 :]:
        row.append(Button(table.say("Next hint"), show_hint.custom_id(table.ref(later[0]))))
    return Reply(table.say(hint.text), [tuple(row)])


def _awaiting(table: TableContext[Any, Any]) -> list[int]:
    return [decision.id for decision in table.loaded.decisions() if table.seat in decision.seats]


def _checksum(table: TableContext[Any, Any], hint: Hint[Any]) -> int:
    return crc32(table.loaded.rules.actions.dump_json(hint.action))
