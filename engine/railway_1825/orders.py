"""What a player has asked to have done for them: standing orders, and queued turns."""

from dataclasses import dataclass, replace

from engine.core import Player, Refused
from engine.railway_1825 import actions as do
from engine.railway_1825.lookout import TAKEN_BACK
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.plans import Plan
from engine.railway_1825.run_orders import RunOrder
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting
from engine.railway_1825.stock_orders import StockOrders

_ROUTINE = do.EndBuild | do.Run | do.EndTurn


@dataclass(frozen=True, slots=True)
class Orders(StockOrders):
    """A queued turn comes before a standing order. If it is held back, its player is asked."""

    plans: tuple[Plan, ...] = ()
    runs: tuple[RunOrder, ...] = ()

    def plan_for(self, company: str | None) -> Plan | None:
        return next((plan for plan in self.plans if plan.steps.company == company), None)

    def plan_due(self, view: View) -> Plan | None:
        """The plan for the turn that has come. After an undo, one may be for a later round."""
        plan = self.plan_for(company_of(view)) if is_own_turn(view) else None
        return plan if plan and plan.steps.round == view.position.round else None

    def run_for(self, company: str | None) -> RunOrder | None:
        return next((order for order in self.runs if order.company == company), None)

    def with_plan(self, company: str | None, plan: Plan | None) -> "Orders":
        others = tuple(one for one in self.plans if one.steps.company != company)
        return replace(self, plans=(*others, plan) if plan else others)

    def with_run(self, company: str, order: RunOrder | None) -> "Orders":
        others = tuple(one for one in self.runs if one.company != company)
        return replace(self, runs=(*others, order) if order else others)

    def follow(self, view: View, decision: int | None) -> tuple[do.Turn | None, "Orders"]:
        orders, company = self.still_of_use(view), company_of(view)
        if decision is not None and is_own_turn(view):
            if plan := orders.plan_due(view):
                return orders._follow_plan(view, plan, decision)
            if (order := orders.run_for(company)) and not has_run(view):
                return orders._follow_run(view, order, decision)
        return orders.follow_in_stock_round(view, decision)

    def after_undo(self) -> "Orders":
        """They were given for a position that is gone, so they stop."""
        return replace(
            self.ended(TAKEN_BACK if self.active or self.stopped else ""),
            plans=tuple(replace(plan, held=TAKEN_BACK, told_at=None) for plan in self.plans),
            runs=tuple(replace(order, stopped=TAKEN_BACK, told_at=None) for order in self.runs),
        )

    def is_choice(self, action: do.Move) -> bool:
        """Anything is, but passing, and running and paying."""
        actions = action.actions if isinstance(action, do.Turn) else (action,)
        return any(
            not isinstance(step, _ROUTINE) and step != do.Dividend(pay=True) for step in actions
        )

    def still_of_use(self, view: View) -> "Orders":
        """Without what is for a turn that has gone by, or for a company that is another's now."""
        if not (self.plans or self.runs):
            return self
        own, now = (None, *directed(view.position, view.seat)), (None, view.position.decision)
        return replace(
            self,
            plans=tuple(
                one
                for one in self.plans
                if one.steps.company in own
                and one.told_at in now
                and not one.steps.is_past(view.position)
            ),
            runs=tuple(one for one in self.runs if one.company in own and one.told_at in now),
        )

    def _follow_plan(
        self, view: View, plan: Plan, decision: int
    ) -> tuple[do.Turn | None, "Orders"]:
        company, why = plan.steps.company, plan.held
        if not why:
            try:
                return plan.turn(view), self.with_plan(company, None)
            except Refused as refusal:
                why = str(refusal)
        return None, self.with_plan(company, replace(plan, held=why, told_at=decision))

    def _follow_run(
        self, view: View, order: RunOrder, decision: int
    ) -> tuple[do.Turn | None, "Orders"]:
        why = order.stopped
        if not why:
            try:
                turn, order = order.follow(view)
                return turn, self.with_run(order.company, order)
            except Refused as refusal:
                why = str(refusal)
        return None, self.with_run(order.company, replace(order, stopped=why, told_at=decision))


def is_own_turn(view: View) -> bool:
    """Whether the viewer is asked for a turn, rather than for an answer in the course of one."""
    wait = waiting(view)
    return bool(wait and view.seat in wait.seats and wait.step not in ("home", "offer", "discard"))


def has_run(view: View) -> bool:
    """Whether the operating company has earned already, as it has after an offer is answered."""
    return view.turn.step == "trains" and view.turn.revenue > 0


def plan_ahead(view: View, player: Player[View, do.Move], orders: Orders) -> Orders:
    """Queue what a computer player would do in each of the seat's next turns."""
    for company in (None, *directed(view.position, view.seat)):
        if company is None or company != company_of(view):
            later = next_turn(view, company)
            if is_own_turn(later):
                move = player.choose(later, later.position.decision)
                actions = move.actions if isinstance(move, do.Turn) else (move,)
                orders = orders.with_plan(company, Plan.of(later, actions))
    return orders
