"""What a player has asked to have done for them: standing orders, and queued turns."""

from dataclasses import dataclass, field, replace

from engine.core import Player, Refused
from engine.railway_1825 import actions as do
from engine.railway_1825.lookout import TAKEN_BACK
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.plans import TurnPlan
from engine.railway_1825.run_orders import RunOrder
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting
from engine.railway_1825.stock_orders import StockOrders

_ROUTINE = do.EndBuild | do.Run | do.EndTurn
_MOST_PAST_PLANS = 20  # that an undo can bring back; they are stored with the orders


@dataclass(frozen=True, slots=True)
class PastPlan:
    """A plan that has been played or has lapsed, kept in case that is undone."""

    plan: TurnPlan
    last_decision: int  # at which it was still queued


@dataclass(frozen=True, slots=True)
class Orders(StockOrders):
    """A queued turn comes before a standing order. If it is held back, its player is asked."""

    plans: tuple[TurnPlan, ...] = ()  # after an undo a company can have several, the earliest first
    runs: tuple[RunOrder, ...] = ()
    past: tuple[PastPlan, ...] = field(default=(), compare=False)

    def plan_for(self, company: str | None) -> TurnPlan | None:
        return next((plan for plan in self.plans if plan.steps.company == company), None)

    def plan_due(self, view: View) -> TurnPlan | None:
        """The plan for the turn that has come. After an undo, one may be for a later round."""
        turn = company_of(view), view.position.round
        due = (plan for plan in self.plans if plan.steps.turn == turn)
        return next(due, None) if is_own_turn(view) else None

    def withheld(self, view: View) -> list[str]:
        """The companies whose queued turns withhold before the next stock round."""
        these_rounds = f"OR{view.position.stock_round}."
        return [
            steps.company
            for steps in (plan.steps for plan in self.plans if not plan.held)
            if steps.company
            and steps.round.startswith(these_rounds)
            and do.Dividend(pay=False) in steps.actions
        ]

    def run_for(self, company: str | None) -> RunOrder | None:
        return next((order for order in self.runs if order.company == company), None)

    def with_plan(self, plan: TurnPlan) -> "Orders":
        """Queue a plan, in place of any for the same company and round."""
        others = (other for other in self.plans if other.steps.turn != plan.steps.turn)
        return replace(self, plans=(plan, *others))

    def without_plan(self, plan: TurnPlan) -> "Orders":
        return replace(self, plans=tuple(other for other in self.plans if other is not plan))

    def with_run(self, company: str, order: RunOrder | None) -> "Orders":
        others = tuple(one for one in self.runs if one.company != company)
        return replace(self, runs=(*others, order) if order else others)

    def follow(self, view: View, decision: int | None) -> tuple[do.Turn | None, "Orders"]:
        orders, company = self.still_of_use(view), company_of(view)
        if plan := orders.plan_due(view):
            if decision is not None:
                return orders._follow_plan(view, plan, decision)
            # The plan is for this turn, and lapses with it even if a stand-in takes the turn.
            orders = orders._amended(plan, replace(plan, told_at=view.position.decision))
        order = orders.run_for(company)
        if order and decision is not None and is_own_turn(view) and not has_run(view):
            return orders._follow_run(view, order, decision)
        return orders.follow_in_stock_round(view, decision)

    def after_undo(self, view: View) -> "Orders":
        """Orders stop, and plans are held back, with those that the undone moves had used up."""
        now = view.position.decision
        plans = (*(past.plan for past in self.past if past.last_decision >= now), *self.plans)
        stopped = replace(
            self.ended(TAKEN_BACK if self.active or self.stopped else ""),
            plans=tuple(replace(plan, held=TAKEN_BACK, told_at=None) for plan in plans),
            runs=tuple(replace(order, stopped=TAKEN_BACK, told_at=None) for order in self.runs),
            past=tuple(past for past in self.past if past.last_decision < now),
        )
        due = stopped.plan_due(view)
        return stopped._amended(due, replace(due, told_at=now)) if due else stopped

    def is_choice(self, action: do.Move) -> bool:
        """Anything is, but passing, and running and paying."""
        actions = action.actions if isinstance(action, do.Turn) else (action,)
        return any(
            not isinstance(step, _ROUTINE) and step != do.Dividend(pay=True) for step in actions
        )

    def still_of_use(self, view: View) -> "Orders":
        """The orders without those for a turn that has gone, or a company that is now another's."""
        if not (self.plans or self.runs):
            return self
        position = view.position
        own, now = (None, *directed(position, view.seat)), (None, position.decision)
        runs = tuple(order for order in self.runs if order.company in own and order.told_at in now)
        orders = replace(self, runs=runs)
        for plan in self.plans:
            gone_by = plan.told_at not in now or plan.steps.is_past(position)
            if gone_by or plan.steps.company not in own:
                orders = orders._retired(plan, plan.told_at or position.decision - 1)
        return orders

    def _amended(self, old: TurnPlan, new: TurnPlan) -> "Orders":
        return replace(self, plans=tuple(new if plan is old else plan for plan in self.plans))

    def _retired(self, plan: TurnPlan, last_decision: int) -> "Orders":
        past = (*self.past, PastPlan(plan, last_decision))
        return replace(self.without_plan(plan), past=past[-_MOST_PAST_PLANS:])

    def _follow_plan(
        self, view: View, plan: TurnPlan, decision: int
    ) -> tuple[do.Turn | None, "Orders"]:
        try:
            return plan.turn(view), self._retired(plan, decision)
        except Refused as refusal:
            return None, self._amended(plan, replace(plan, held=refusal.text, told_at=decision))

    def _follow_run(
        self, view: View, order: RunOrder, decision: int
    ) -> tuple[do.Turn | None, "Orders"]:
        why = order.stopped
        if not why:
            try:
                turn, order = order.follow(view)
                return turn, self.with_run(order.company, order)
            except Refused as refusal:
                why = refusal.text
        return None, self.with_run(order.company, replace(order, stopped=why, told_at=decision))


def is_own_turn(view: View) -> bool:
    """Whether the viewer is asked for a turn, rather than for an answer in the course of one."""
    wait = waiting(view)
    return bool(wait and view.seat in wait.seats and wait.step not in ("home", "offer", "discard"))


def has_come(view: View, company: str | None) -> bool:
    """Whether the viewer is asked for this company's turn, or with none for their stock turn."""
    return company == company_of(view) and is_own_turn(view)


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
                orders = orders.with_plan(TurnPlan.of(later, actions))
    return orders
