"""Opening the draft or the plan that a control or a command is meant for."""

from dataclasses import replace
from functools import partial

from bot.handlers.context import Context
from bot.railway_1825 import stored_drafts
from bot.railway_1825.context import TableContext, as_player
from bot.railway_1825.draft import OUTDATED, Draft, stored_draft
from bot.railway_1825.kept_plans import PLAN_OUTDATED, KeptPlans, orders_of
from bot.railway_1825.plan_draft import PlanDraft
from bot.thinking.fair_queue import Urgency
from engine.core import Refused
from engine.core.phrases import phrase, sentences
from engine.railway_1825.next_turns import next_turn
from engine.railway_1825.salvage import LeftOut, salvage
from engine.railway_1825.steps import DUTIES, StepName, waiting
from engine.railway_1825.turns import Sketch


async def open_draft(
    ctx: Context, checksum: int | None = None, step: StepName | None = None
) -> Draft:
    """Load the draft or the plan that a control belongs to.

    A command goes to the user's turn or, while they wait, to the plan that they have open.
    Refuses if there is none, or if `checksum` or `step` does not match.
    """
    table = await as_player(ctx)
    wait = waiting(table.view)
    assert wait
    awaited = table.seat in wait.seats
    draft: Draft
    for_plan = ctx.ref.decision is None if ctx.ref else not awaited
    if for_plan and (steps := (kept := await KeptPlans.load(table)).open):
        draft = await _load_plan(kept, steps.company)
        if draft.table.view.position.round != steps.round:
            raise Refused(PLAN_OUTDATED)
    elif for_plan and ctx.ref:
        raise Refused(PLAN_OUTDATED)
    elif not awaited:
        advice = phrase("`/1825 plan` lets you prepare while you wait.")
        raise Refused(sentences(DUTIES[wait.step].whose(), advice), about=wait.seats[0])
    else:
        draft = await open_turn(table)
    if checksum not in (None, draft.checksum) or step not in (None, draft.sketch.step):
        raise Refused(PLAN_OUTDATED if for_plan else OUTDATED)
    return draft


async def open_turn(table: TableContext) -> Draft:
    stored = await stored_draft(table)
    replay = partial(stored_drafts.replay, table.view, stored)
    sketch, left_out = await table.think(replay, Urgency.MOVE)
    return Draft(table, sketch, stored, left_out=left_out)


async def open_plan(kept: KeptPlans, company: str | None) -> PlanDraft:
    """Make this the plan that buttons and typed steps add to."""
    return await (await _load_plan(kept, company)).revise(lambda sketch: sketch)


async def _load_plan(kept: KeptPlans, company: str | None) -> PlanDraft:
    withheld = orders_of(kept.table, kept.table.seat).withheld(kept.table.view)
    later = await kept.table.think(partial(next_turn, kept.table.view, company, withheld))
    sketch, left_out = Sketch(later), LeftOut()
    if steps := kept.get(company, later.position.round):
        sketch, left_out = await kept.table.think(partial(salvage, steps, sketch))
    stored = stored_drafts.as_json(later, sketch)
    return PlanDraft(replace(kept.table, view=later), sketch, stored, kept, left_out=left_out)
