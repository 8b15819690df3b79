"""A standing order for a company: build nothing, run the best routes, pay, and buy nothing."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import Text
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings
from engine.railway_1825.defaults import default
from engine.railway_1825.state import View
from engine.railway_1825.turns import whole_turn

Until: TypeAlias = Literal["stock-round", "phase", "revenue", "end"]


@dataclass(frozen=True, slots=True)
class RunOrder:
    company: str
    until: Until
    stock_round: int  # this, the phase and the revenue are as they were when it was last checked
    phase: int
    revenue: int = 0
    stopped: Text = ""
    told_at: int | None = None  # the decision at which that was said

    @classmethod
    def of(cls, view: View, company: str, until: Until) -> Self:
        """Make an order to run a company, from a view that `next_turn` gave."""
        position = view.position
        revenue = position.companies[company].last_revenue
        return cls(company, until, position.stock_round, position.phase, revenue)

    def follow(self, view: View) -> tuple[do.Turn, Self]:
        """The company's turn and the order after it; or `Refused` with why it has stopped."""
        position = view.position
        if self.until == "stock-round" and position.stock_round != self.stock_round:
            raise Refused("There has been a stock round.")
        if self.until == "phase" and position.phase != self.phase:
            raise Refused("Phase {phase} has begun.", phase=view.phase.name)
        if view.turn.step == "trains" or not (revenue := earnings.best_routes(view).revenue):
            raise Refused("{company} has nothing to run.", company=self.company)
        if self.until == "revenue" and revenue < self.revenue:
            raise Refused("Its best run has fallen to {revenue}.", revenue=money(revenue))
        return whole_turn(view, default), replace(self, revenue=revenue)
