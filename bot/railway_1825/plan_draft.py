"""A plan: a draft of a turn that has not come yet. It has the same pages, and is queued instead."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import ControlRef, RouteName
from bot.railway_1825 import stored_drafts
from bot.railway_1825.draft import Draft, finish_turn
from bot.railway_1825.kept_plans import PLAN_OUTDATED, STOOD_IN, KeptPlans
from bot.railway_1825.plan_words import plan_in_words
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused
from engine.core.phrases import Template, Text, lines, phrase, sentences
from engine.railway_1825 import actions as do
from engine.railway_1825.next_turns import company_of, directed
from engine.railway_1825.orders import Orders
from engine.railway_1825.plans import Steps, TurnPlan
from engine.railway_1825.turns import Sketch


class PlanButton(RouteName):
    """Routes' names, which are in posted messages. `planning` has the handlers."""

    ALL = "rail.plans"
    USE = "rail.plan-use"
    DROP = "rail.plan-drop"
    CLEAR = "rail.plan-clear"
    TRY_TRAINS = "rail.plan-trains"


@dataclass(frozen=True, slots=True)
class PlanDraft(Draft):
    """A draft whose `table` shows the game as if the turn had come. `kept.table` is the present."""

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
    def income(self) -> int:
        """The cash that the plan has and its player has not had yet."""
        seat = self.table.seat or 0
        then, now = (table.view.position.players[seat] for table in (self.table, self.kept.table))
        return then.cash - now.cash

    @property
    def ref(self) -> ControlRef:
        return self.table.ref()

    @property
    def checksum(self) -> int:
        """The plan's checksum. Any move changes it too, so that a player queues what they saw."""
        return zlib.crc32(f"{self.company}{self.stored}{self.table.row.moves}".encode())

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "PlanDraft":
        sketch = await self.table.think(lambda: edit(self.sketch))
        steps = await self.table.think(lambda: Steps.of(self.table.view, sketch.actions))
        kept = await self.kept.keep(steps)
        stored = stored_drafts.as_json(self.table.view, sketch)
        return replace(self, sketch=sketch, stored=stored, kept=kept)

    async def post(self, *last: do.Action) -> Reply:
        """Queue the plan, with these actions and the end of the turn."""
        if not self.can_be_queued:
            raise Refused("You can queue a turn only for a company of yours that waits for it.")
        if self.table.row.members[self.table.seat or 0].computer:
            raise Refused(STOOD_IN)
        turn = await self.table.think(lambda: finish_turn(self.sketch, last))
        plan = await self.table.think(lambda: TurnPlan.of(self.table.view, turn.actions))

        def queue(loaded: LoadedTable, orders: Orders) -> Orders:
            if loaded.table.moves != self.table.row.moves:
                raise Refused(PLAN_OUTDATED)
            return orders.with_plan(plan)

        await change_orders(self.table.ctx, queue)
        await self.kept.drop(self.company)
        button = Button(self.say("All plans"), PlanButton.ALL.custom_id(self.ref))
        return Reply(self.say(self._receipt(plan)), [(button,)])

    def _receipt(self, plan: TurnPlan) -> Text:
        if self.company:
            queued = Template("✅ **Queued for {company}'s turn:** {steps}.")
        else:
            queued = Template("✅ **Queued for your stock turn:** {steps}.")
        may_lapse = self.company is None and company_of(self.kept.table.view) is None
        return lines(
            queued(company=self.company or "", steps=plan_in_words(self.view, plan.steps)),
            sentences(
                phrase(
                    "-# It is played when the turn comes. If something that it rests on has "
                    "changed, you are asked instead, and keep the plan."
                ),
                phrase("It lapses if this stock round ends first.") if may_lapse else None,
            ),
        )

    async def prepared(self) -> tuple[Steps | None, str]:
        return None, ""
