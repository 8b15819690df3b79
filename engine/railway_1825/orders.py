"""Standing orders for a stock round: buying one company, and passing."""

from dataclasses import dataclass, replace
from typing import Self

from engine.core import Refused
from engine.railway_1825 import actions as do
from engine.railway_1825 import stock
from engine.railway_1825.state import StockTurn, View
from engine.railway_1825.turns import Sketch

_MAJORITY = 50  # percent, at which nobody can take a company away
_TAKEN_BACK = "A move was taken back."


@dataclass(frozen=True, slots=True)
class Lookout:
    """What concerns a player in a stock round. Their orders stop when any of it changes."""

    stock_round: int
    sales: tuple[str, ...]  # by others
    started: tuple[str, ...]
    open_bands: int
    rivals: tuple[tuple[str, int], ...]  # what others hold of each company that they could lose

    @classmethod
    def of(cls, view: View) -> Self:
        position, seat = view.position, view.seat
        assert seat is not None
        me = position.players[seat]
        return cls(
            position.stock_round,
            tuple(name for seller, name in view.stock_turn.sold if seller != seat),
            tuple(position.companies),
            position.open_bands,
            tuple(
                (name, sum(one.holding(name) for one in position.players) - me.holding(name))
                for name, company in position.companies.items()
                if company.director == seat and me.holding(name) < _MAJORITY
            ),
        )

    def news(self, now: Self, view: View) -> str | None:
        # Release 0.1.0 kept a lookout through an undo, so a stored one may be from the future.
        if not set(self.started) <= set(now.started) or len(self.sales) > len(now.sales):
            return _TAKEN_BACK
        if sold := now.sales[len(self.sales) :]:
            return f"Somebody sold {sold[0]}."
        if started := [name for name in now.started if name not in self.started]:
            return f"{started[0]} was started."
        if now.open_bands > self.open_bands:
            return "A new band of companies opened."
        for name, held in self.rivals:
            if view.position.companies[name].director != view.seat:
                return f"Somebody took over {name}."
            if dict(now.rivals).get(name, 0) > held:
                return f"Somebody bought into {name}."
        return None


@dataclass(frozen=True, slots=True)
class Orders:
    """They hold for one stock round: the one under way, or else the next."""

    company: str | None = None  # to buy, one certificate a turn
    percent: int | None = None  # to hold of it; with none, it is bought until it floats
    passing: bool = False  # when there is nothing to buy
    lookout: Lookout | None = None
    stopped: str = ""  # why they stopped, which is kept until their player has moved
    told_at: int | None = None  # the decision at which that was said

    @property
    def active(self) -> bool:
        return self.passing or self.company is not None

    def follow(self, view: View, decision: int | None) -> tuple[do.Turn | None, "Orders"]:
        position = view.position
        if not isinstance(position.turn, StockTurn):
            return None, Orders() if self.lookout or self.stopped else self
        if not self.active:
            moved_on = self.told_at not in (None, position.decision)
            if moved_on or not self.stopped:
                return None, Orders()
            return None, replace(self, told_at=decision or self.told_at)
        now = Lookout.of(view)
        if self.lookout and self.lookout.stock_round != now.stock_round:
            return None, Orders()
        if news := self.lookout and self.lookout.news(now, view):
            return None, Orders(stopped=news)
        orders = replace(self, lookout=now)
        if decision is None:
            return None, orders
        try:
            return orders._turn(view)
        except Refused as refusal:
            return None, Orders(stopped=str(refusal), told_at=decision)

    def after_undo(self) -> "Orders":
        """They were given for a position that is gone, so they stop."""
        return Orders(stopped=_TAKEN_BACK) if self.active or self.stopped else Orders()

    def is_choice(self, action: do.Move) -> bool:
        """A purchase is, since the player named the company."""
        actions = action.actions if isinstance(action, do.Turn) else (action,)
        return any(isinstance(step, do.Start | do.Buy) for step in actions)

    def _turn(self, view: View) -> tuple[do.Turn | None, "Orders"]:
        if self.company and not self._fulfilled(view, self.company):
            sketch = Sketch.of(view, (_purchase(view, self.company, self.percent),))
            # What one's own purchase changes is no news.
            orders = replace(self, lookout=Lookout.of(sketch.view))
            return sketch.then(do.EndTurn()).turn, orders
        if self.passing:
            orders = replace(self, company=None, percent=None)
            return Sketch.of(view, (do.EndTurn(),)).turn, orders
        name = self.company or ""
        why = (
            f"You hold {view.trader.holding(name)}% of {name}."
            if self.percent
            else f"{name} has floated."
        )
        return None, Orders(stopped=why, told_at=view.position.decision)

    def _fulfilled(self, view: View, company: str) -> bool:
        if self.percent is None:
            return company in view.position.active
        return view.trader.holding(company) >= self.percent


def _purchase(view: View, name: str, percent: int | None) -> do.Start | do.Buy:
    """Only unsold shares float a company. Otherwise the cheaper certificate is bought."""
    company = view.position.companies.get(name)
    if company is None and view.setup.charters[name].minor:
        raise Refused(f"Somebody must first choose a par for {name}.")
    if company is None:
        return do.Start(name, view.setup.charters[name].par)
    return stock.cheapest(view, name) if percent else do.Buy(name)
