"""A draft: the turn that a player puts together in private, and then posts as one move.

It is stored as a list of actions and replayed on each interaction, so it survives a restart.
A plan is a draft of a turn that has not come yet. It has the same pages, and is queued instead.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from pydantic import TypeAdapter, ValidationError

from bot.handlers.context import Context
from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import ControlRef, write_custom_id
from bot.railway_1825.context import TableContext, TableView, as_player
from bot.railway_1825.kept_plans import PLAN_OUTDATED, KeptPlans, orders_of
from bot.railway_1825.plan_words import plan_in_words, plan_name
from bot.tables.session import Session
from engine.core import Refused
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.defaults import default
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, is_own_turn
from engine.railway_1825.plans import Plan, Steps
from engine.railway_1825.steps import DUTIES, StepName, waiting
from engine.railway_1825.turns import Sketch

OUTDATED = "Your turn has changed since that was shown. `/1825 turn` shows it as it stands."

_ACTION_JSON = TypeAdapter[do.Action](do.Action)
_ACTIONS_JSON = TypeAdapter(tuple[do.Action, ...])


class PlanButton(StrEnum):
    """Routes' names, which are in posted messages. `planning` has the handlers."""

    ALL = "rail.plans"
    USE = "rail.plan-use"
    DROP = "rail.plan-drop"
    CLEAR = "rail.plan-clear"
    TRY_TRAINS = "rail.plan-trains"

    def custom_id(self, ref: ControlRef, *arguments: int) -> str:
        return write_custom_id(self.value, ref, arguments)


@dataclass(frozen=True, slots=True)
class Draft:
    """`sketch` is the game after the draft's actions, and `stored` is those actions as JSON."""

    table: TableContext
    sketch: Sketch
    stored: str

    @property
    def view(self) -> View:
        """The game as it would be if the draft were posted."""
        return self.sketch.view

    @property
    def table_view(self) -> TableView:
        return replace(self.table, view=self.view)

    @property
    def ref(self) -> ControlRef:
        return self.table.ref(self.table.view.position.decision)

    @property
    def checksum(self) -> int:
        """Identifies this version of the draft, so that outdated controls can be refused."""
        # A resignation keeps the decision open, but can change what the draft would do.
        playing = self.table.session.in_play()
        return zlib.crc32(f"{self.stored}{playing}".encode()) if self.stored else 0

    async def add(self, action: do.Action) -> "Draft":
        return await self.revise(lambda sketch: sketch.skipping_to(action))

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "Draft":
        sketch = await asyncio.to_thread(edit, self.sketch)
        stored = _as_json(sketch)
        drafts, key = self.table.ctx.services.drafts, _draft_key(self.table)
        if not await drafts.replace(self.table.row, *key, old=self.stored, new=stored):
            raise Refused(OUTDATED)
        return replace(self, sketch=sketch, stored=stored)

    async def rewrite(self, actions: Sequence[do.Action]) -> "Draft":
        return await self.revise(lambda _: Sketch.of(self.table.view, actions))

    async def take_back(self) -> "Draft":
        if not self.sketch.actions:
            raise Refused("There is nothing to take back. `/game undo` is for a posted move.")
        *kept, last = self.sketch.actions
        # A run adds its own `EndBuild`, so the two are taken back together.
        if isinstance(last, do.Run) and kept[-1:] == [do.EndBuild()]:
            kept.pop()
        return await self.rewrite(kept)

    async def post(self, *last: do.Action) -> Reply | None:
        """Play the draft, these actions and the end of the turn, as one move."""
        self.table.ctx.ref = self.ref
        return await self.table.play(
            (await asyncio.to_thread(_finish_turn, self.sketch, last)).turn
        )

    async def prepared(self) -> tuple[Steps | None, str]:
        """What was planned for this turn, if anything, and why it was held back if it was."""
        view, company = self.table.view, company_of(self.table.view)
        if not is_own_turn(view):
            return None, ""
        if plan := orders_of(self.table, self.table.seat).plan_for(company):
            return plan.steps, plan.held
        steps = (await KeptPlans.load(self.table)).get(company, view.position.round)
        return steps if steps and steps.actions else None, ""


@dataclass(frozen=True, slots=True)
class PlanDraft(Draft):
    """Its `table` shows the game as if the turn had come, and that of `kept` as it is."""

    kept: KeptPlans

    @property
    def company(self) -> str | None:
        return company_of(self.table.view)

    @property
    def can_be_queued(self) -> bool:
        now = self.kept.table.view
        waits = self.company in directed(now.position, now.seat) and self.company != company_of(now)
        return self.company is None or waits

    @property
    def ref(self) -> ControlRef:
        return self.table.ref()

    @property
    def checksum(self) -> int:
        """Any move changes it too, so that what is queued is what its player saw."""
        return zlib.crc32(f"{self.company}{self.stored}{self.table.row.moves}".encode())

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "PlanDraft":
        sketch = await asyncio.to_thread(edit, self.sketch)
        steps = await asyncio.to_thread(Steps.of, self.table.view, sketch.actions)
        kept = await self.kept.keep(steps)
        return replace(self, sketch=sketch, stored=_as_json(sketch), kept=kept)

    async def post(self, *last: do.Action) -> Reply:
        """Queue the plan, with these actions and the end of the turn."""
        if not self.can_be_queued:
            raise Refused("You can queue a turn only for a company of yours that waits for it.")
        if self.table.row.members[self.table.seat or 0].computer:
            raise Refused("The computer is standing in for you. `/game join` takes your seat back.")
        turn = await asyncio.to_thread(_finish_turn, self.sketch, last)
        plan = await asyncio.to_thread(Plan.of, self.table.view, turn.actions)

        def queue(session: Session, orders: Orders) -> Orders:
            if session.table.moves != self.table.row.moves:
                raise Refused(PLAN_OUTDATED)
            return orders.with_plan(self.company, plan)

        await change_orders(self.table.ctx, queue)
        await self.kept.drop(self.company)
        text = (
            f"✅ **Queued for {plan_name(self.company)}:** "
            f"{plan_in_words(self.view, plan.steps)}.\n-# It is played when the turn comes. If "
            "something that it rests on has changed, you are asked instead, and keep the plan."
        )
        return Reply(text, [(Button("All plans", PlanButton.ALL.custom_id(self.ref)),)])

    async def prepared(self) -> tuple[Steps | None, str]:
        return None, ""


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
    awaited, draft = table.seat in wait.seats, None
    for_plan = ctx.ref.decision is None if ctx.ref else not awaited
    if for_plan and (steps := (kept := await KeptPlans.load(table)).open):
        draft = await _load_plan(kept, steps.company)
    elif for_plan and ctx.ref:
        raise Refused(PLAN_OUTDATED)
    elif not awaited:
        raise Refused(
            f"It is for {{player}} to {DUTIES[wait.step].task}. "
            "`/1825 plan` lets you prepare while you wait.",
            about=wait.seats[0],
        )
    turn_or_plan = draft or await open_turn(table)
    if checksum not in (None, turn_or_plan.checksum) or step not in (
        None,
        turn_or_plan.sketch.step,
    ):
        raise Refused(PLAN_OUTDATED if for_plan else OUTDATED)
    return turn_or_plan


async def open_turn(table: TableContext) -> Draft:
    stored = await stored_draft(table)
    return Draft(table, await asyncio.to_thread(_replay_stored, table.view, stored), stored)


async def open_plan(kept: KeptPlans, company: str | None) -> PlanDraft:
    """Make this the plan that buttons and typed steps add to."""
    return await (await _load_plan(kept, company)).revise(lambda sketch: sketch)


async def _load_plan(kept: KeptPlans, company: str | None) -> PlanDraft:
    later = await asyncio.to_thread(next_turn, kept.table.view, company)
    steps = kept.get(company, later.position.round)
    sketch = await asyncio.to_thread(steps.salvage, Sketch(later)) if steps else Sketch(later)
    return PlanDraft(replace(kept.table, view=later), sketch, _as_json(sketch), kept)


def turn_at_deadline(view: View, stored: str, orders: Orders) -> do.Turn | None:
    """A draft, or else a plan that was held back, if all of it is legal. Defaults finish it."""
    plan = orders.plan_for(company_of(view)) if is_own_turn(view) else None
    try:
        if stored:
            sketch = Sketch.of(view, _ACTIONS_JSON.validate_json(stored))
        elif plan and plan.steps.round == view.position.round:
            sketch = reduce(plan.steps.take, plan.steps.actions, Sketch(view))
        else:
            return None
    except Refused:
        return None
    return sketch.finished_by(default).turn


async def stored_draft(table: TableContext) -> str:
    return await table.ctx.services.drafts.get(table.row, *_draft_key(table))


def option_value(action: do.Action) -> str:
    """An action as the value of a select's option."""
    return _ACTION_JSON.dump_json(action).decode()


def chosen_action(ctx: Context) -> do.Action:
    try:
        return _ACTION_JSON.validate_json("".join(ctx.selected))
    except ValidationError:
        raise Refused(OUTDATED) from None


def _as_json(sketch: Sketch) -> str:
    return _ACTIONS_JSON.dump_json(sketch.actions).decode() if sketch.actions else ""


def _draft_key(table: TableContext) -> tuple[int, int]:
    assert table.seat is not None
    return table.seat, table.view.position.decision


def _replay_stored(view: View, stored: str) -> Sketch:
    """Replay a stored draft up to its first illegal action, which a resignation can cause."""
    sketch = Sketch(view)
    for action in _ACTIONS_JSON.validate_json(stored or "[]"):
        try:
            sketch = sketch.then(action)
        except Refused:
            break
    return sketch


def _finish_turn(sketch: Sketch, last: Sequence[do.Action]) -> Sketch:
    for action in last:
        sketch = sketch.skipping_to(action)
    return sketch.finished()
