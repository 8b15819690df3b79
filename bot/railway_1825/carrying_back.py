"""Carrying a turn back from a copy to the real game, as a queued plan or as the draft of it.

The plan rests on the copy's position. So it is held back if the real game goes another way.
"""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Reply, in_rows
from bot.messages.text import LONGEST_MESSAGE, clip
from bot.railway_1825.context import TableContext, as_player, as_spectator
from bot.railway_1825.kept_plans import STOOD_IN, orders_of
from bot.railway_1825.open_drafts import open_turn
from bot.railway_1825.panel import show
from bot.railway_1825.plan_draft import PlanButton
from bot.railway_1825.plan_words import plan_in_words
from bot.store import Entry
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from engine.core import Refused
from engine.core.phrases import Text, lines, phrase, sentences
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.names import round_name
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, has_come, is_own_turn
from engine.railway_1825.plans import Steps, TurnPlan

routes = Routes()

_MOST_TURNS = 8
_NONE = phrase(
    "No turn of this copy is one of your next in the real game. Play your next stock turn here, "
    "or "
    "the next turn of a company that you direct there, and you can carry it back."
)
_ADVICE = phrase(
    "-# A queued turn is played when it comes. If something that it rests on is not as it was in "
    "this copy, you are asked instead. A turn that has come is filled in, for you to post."
)
_MOVED_ON = phrase("The real game has moved on, so nothing was carried back.")
_FILLED_IN = phrase(
    "**This is the real game.** Your turn from the copy is filled in, and not yet posted."
)


@dataclass(frozen=True, slots=True)
class _Found:
    """A turn that was made in the copy."""

    number: int  # in the copy's log
    view: View  # its player's, before it
    actions: tuple[do.Action, ...]


@routes.add("rail.carry")
async def offer_turns(ctx: Context) -> Reply:
    copy, real = await _open(ctx)
    return await _page(copy, real)


@routes.add("rail.carry-turn")
async def carry_turn(ctx: Context, number: int, real_moves: int) -> Reply:
    """`real_moves` is the length of the real game's log when the turns were offered."""
    copy, real = await _open(ctx)
    found = next((one for one in await _turns(copy, real) if one.number == number), None)
    if found is None or real.table.moves != real_moves:
        return await _page(copy, real, _MOVED_ON)
    plan = await copy.think(partial(TurnPlan.of, found.view, found.actions))
    ctx.ref, ctx.table = real.ref, None
    table = await as_player(ctx)
    if table.row.members[table.seat or 0].computer:
        raise Refused(STOOD_IN)
    if has_come(table.view, plan.steps.company):
        draft = await (await open_turn(table)).rewrite(())
        page = await show(await draft.use(plan.steps))
        return replace(page, text=f"{ctx.say(_FILLED_IN)}\n{page.text}")

    def queue(loaded: LoadedTable, orders: Orders) -> Orders:
        if loaded.table.moves != real_moves:
            raise Refused(_MOVED_ON)
        return orders.with_plan(replace(plan, is_from_copy=True))

    await change_orders(ctx, queue)
    queued = ctx.say("**Queued in the real game**")
    return Reply(
        f"✅ {queued}\n{_in_words(table, table.view, plan.steps)}",
        [(Button(ctx.say("All plans"), PlanButton.ALL.custom_id(table.ref())),)],
    )


async def _open(ctx: Context) -> tuple[TableContext, LoadedTable]:
    """The user's copy, and the real game."""
    copy = await as_spectator(ctx)
    real = await ctx.services.practice.original(copy.row)
    if not (real.table.live and real.table.seat_of(ctx.user_id) in real.in_play()):
        raise Refused("A turn can be carried back only to a game that you are still playing.")
    return copy, real


async def _page(copy: TableContext, real: LoadedTable, notice: Text | None = None) -> Reply:
    table, say = real.table_view(seat := real.table.seat_of(copy.ctx.user_id)), copy.say
    if not (turns := await _turns(copy, real)):
        return Reply(say(sentences(notice, _NONE)))
    orders, heading = orders_of(table, seat), phrase("### Carry a turn back")
    room = (LONGEST_MESSAGE - len(say(lines(heading, notice, _ADVICE)))) // len(turns)
    offered, buttons = list[Text](), list[Button]()
    for place, found in enumerate(turns, 1):
        steps, warning = await copy.think(partial(Steps.of, found.view, found.actions)), ""
        if has_come(table.view, steps.company):
            label = say("Fill in {number}", number=place)
        else:
            label = say("Queue {number}", number=place)
            if any(plan.steps.turn == steps.turn for plan in orders.plans):
                warning = say("It replaces the one that you have queued.")
        line = f"{place}. {_in_words(copy, found.view, steps)}"
        offered.append(sentences(clip(line, room - len(f" {warning}\n")), warning))
        custom_id = carry_turn.custom_id(copy.ref(), found.number, real.table.moves)
        buttons.append(Button(label, custom_id, "primary"))
    return Reply(say(lines(heading, notice, *offered, _ADVICE)), in_rows(buttons))


def _in_words(table: TableContext, view: View, steps: Steps) -> str:
    turn = steps.company or round_name(steps.round)
    return table.say("**{turn}:** {steps}.", turn=turn, steps=plan_in_words(view, steps))


async def _turns(copy: TableContext, real: LoadedTable) -> list[_Found]:
    moves = [move async for move in copy.ctx.services.history.latest_moves(copy.row)]
    now = real.view(real.table.seat_of(copy.ctx.user_id))
    return await asyncio.to_thread(_next_turns_among, copy.loaded, moves[::-1], now)


def _next_turns_among(copy: LoadedTable, moves: list[Entry], now: View) -> list[_Found]:
    """The copy's moves that are for one of the viewer's next turns in the real game."""
    wanted = {
        (company, (now if has_come(now, company) else next_turn(now, company)).position.round)
        for company in (None, *directed(now.position, now.seat))
    }
    found: dict[object, _Found] = {}
    for move, before in zip(moves, replay.states(copy, moves), strict=False):
        view: View = copy.rules.view(before, move.seat)
        if view.position.stock_round > now.position.stock_round + 1:
            break
        company, action = company_of(view), copy.action_of(move)
        turn = company, view.position.round
        if move.seat == now.seat and is_own_turn(view) and turn in wanted:
            actions = action.actions if isinstance(action, do.Turn) else (action,)
            # Of two alike, such as passes, the first that the real game has not gone past.
            alike = found.get((turn, actions))
            if alike is None or alike.view.position.decision < now.position.decision:
                found[turn, actions] = _Found(move.number, view, actions)
            if company:  # any later move only goes on with its turn, after an offer
                wanted.remove(turn)
    return list(found.values())[:_MOST_TURNS]
