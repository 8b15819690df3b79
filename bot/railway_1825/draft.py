"""A draft: the turn that a player puts together in private, and then posts as one move.

It is stored as a list of actions and replayed on each interaction, so it survives a restart.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from bot.handlers.context import Context
from bot.messages.controls import Reply
from bot.messages.custom_ids import ControlRef
from bot.railway_1825 import stored_drafts
from bot.railway_1825.context import TableContext, TableView
from bot.railway_1825.kept_plans import KeptPlans, orders_of
from bot.tables.practice import lessons
from bot.thinking.fair_queue import Urgency
from engine.core import Refused
from engine.core.phrases import Language, Text, phrase
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.defaults import default
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.orders import Orders, is_own_turn
from engine.railway_1825.plans import Steps
from engine.railway_1825.salvage import LeftOut, salvage
from engine.railway_1825.turns import Sketch

OUTDATED = phrase("Your turn has changed since that was shown. `/1825 turn` shows it as it stands.")

_ACTION_JSON = TypeAdapter[do.Action](do.Action)


@dataclass(frozen=True, slots=True)
class Draft:
    """`sketch` is the game after the draft's actions, and `stored` is those actions as JSON."""

    table: TableContext
    sketch: Sketch
    stored: str
    # What was not taken when it was loaded or filled from a plan, which its player must be told.
    left_out: LeftOut = field(default=LeftOut(), kw_only=True)

    @property
    def view(self) -> View:
        """The game as it would be if the draft were posted."""
        return self.sketch.view

    @property
    def say(self) -> Language:
        return self.table.say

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
        playing = self.table.loaded.in_play()
        return zlib.crc32(f"{self.stored}{playing}".encode()) if self.stored else 0

    async def add(self, action: do.Action) -> "Draft":
        return await self.revise(lambda sketch: sketch.skipping_to(action))

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "Draft":
        sketch = await self.table.think(lambda: edit(self.sketch))
        await lessons.check_draft(self.table.ctx.services.history, self.table.loaded, sketch.turn)
        stored = stored_drafts.as_json(self.table.view, sketch)
        drafts, key = self.table.ctx.services.drafts, _draft_key(self.table)
        if not await drafts.replace(self.table.row, *key, old=self.stored, new=stored):
            raise Refused(OUTDATED)
        return replace(self, sketch=sketch, stored=stored)

    async def use(self, steps: Steps) -> "Draft":
        """Add what still works of a plan."""
        sketch, left_out = await self.table.think(lambda: salvage(steps, self.sketch))
        return replace(await self.revise(lambda _: sketch), left_out=left_out)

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
        finished = await self.table.think(lambda: finish_turn(self.sketch, last), Urgency.MOVE)
        reply = await self.table.play(finished.turn)
        ctx = self.table.ctx
        await ctx.services.draft_panels.close(self.table.id, ctx.interaction)
        return reply

    def note_panel(self) -> None:
        """Have the answer to this interaction taken away once the draft is posted."""
        ctx = self.table.ctx
        if not (ctx.on_my_move or self.table.row.practice):  # those go on to show other things
            ctx.services.draft_panels.remember(self.table.id, ctx.interaction)

    async def prepared(self) -> tuple[Steps | None, Text]:
        """What was planned for this turn, if anything, and why it was held back if it was."""
        view, company = self.table.view, company_of(self.table.view)
        if not is_own_turn(view):
            return None, ""
        if plan := orders_of(self.table, self.table.seat).plan_due(view):
            return plan.steps, plan.held
        steps = (await KeptPlans.load(self.table)).get(company, view.position.round)
        return steps if steps and steps.actions else None, ""


def turn_at_deadline(view: View, stored: str, orders: Orders) -> do.Turn | None:
    """A draft that all still works, finished by defaults; or a plan that is not held back.

    Such a plan is still there only if orders are waiting for somebody to move.
    """
    if stored:
        sketch, left_out = stored_drafts.replay(view, stored)
        return None if left_out else sketch.finished_by(default).turn
    try:
        return plan.turn(view) if (plan := orders.plan_due(view)) else None
    except Refused:
        return None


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


def finish_turn(sketch: Sketch, last: Sequence[do.Action]) -> Sketch:
    for action in last:
        sketch = sketch.skipping_to(action)
    return sketch.finished()


def _draft_key(table: TableContext) -> tuple[int, int]:
    assert table.seat is not None
    return table.seat, table.view.position.decision
