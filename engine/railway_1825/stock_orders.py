"""Standing orders for a stock round: buying one company, and passing."""

from dataclasses import dataclass, replace
from typing import Self

from engine.core import Refused
from engine.core.phrases import Text, phrase
from engine.railway_1825 import actions as do
from engine.railway_1825 import stock
from engine.railway_1825.lookout import TAKEN_BACK, Lookout
from engine.railway_1825.state import Position, StockTurn, View
from engine.railway_1825.turns import Sketch


@dataclass(frozen=True, slots=True)
class StockOrders:
    """Orders to buy or pass in one stock round: the round under way, or else the next."""

    company: str | None = None  # to buy, one certificate a turn
    percent: int | None = None  # to hold of it; with none, it is bought until it floats
    passing: bool = False  # when there is nothing to buy
    lookout: Lookout | None = None
    stopped: Text = ""  # why they stopped, which is kept until their player has moved
    told_at: int | None = None  # the decision at which that was said
    is_secret: bool = False  # why they stopped would tell the table what they were to buy
    with_train: str | None = None  # the company to buy, once it has been seen to have a train

    @property
    def active(self) -> bool:
        return self.passing or self.company is not None

    def resumed(self) -> Self:
        """The orders as if they had just been given."""
        return replace(
            self, lookout=None, with_train=None, stopped="", told_at=None, is_secret=False
        )

    def ended(self, why: Text = "", told_at: int | None = None, *, is_secret: bool = False) -> Self:
        bare = replace(self, company=None, percent=None, passing=False)
        return replace(bare.resumed(), stopped=why, told_at=told_at, is_secret=is_secret)

    def follow_in_stock_round(
        self, view: View, decision: int | None
    ) -> tuple[do.Turn | None, Self]:
        position = view.position
        if not isinstance(position.turn, StockTurn):
            was_undone = self.stopped in (TAKEN_BACK, TAKEN_BACK.message)  # 0.2.0 stored English
            if was_undone and self.told_at is None:  # said at their next stock turn
                return None, self
            return None, self.ended() if self.lookout or self.stopped else self._noting_train(view)
        if not self.active:
            moved_on = self.told_at not in (None, position.decision)
            if moved_on or not self.stopped:
                return None, self.ended()
            return None, replace(self, told_at=decision or self.told_at)
        if self.lookout and self.lookout.stock_round != position.stock_round:
            return None, self.ended()
        if news := self.lookout and self.lookout.news(view):
            return None, self.ended(news)
        if self.company and self.company == self.with_train and not _has_train(view, self.company):
            why = phrase("{company} no longer has a train.", company=self.company)
            return None, self.ended(why, is_secret=True)
        orders = replace(self, lookout=Lookout.of(view))
        if decision is None:
            return None, orders
        try:
            return orders._turn(view)
        except Refused as refusal:
            return None, self.ended(refusal.text, decision, is_secret=True)

    def _noting_train(self, view: View) -> Self:
        """Orders that are given while companies operate wait through the rest of their turns."""
        has_train = self.company and _has_train(view, self.company)
        return replace(self, with_train=self.company) if has_train else self

    def _turn(self, view: View) -> tuple[do.Turn | None, Self]:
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
            phrase(
                "You hold {percent}% of {company}.", percent=view.trader.holding(name), company=name
            )
            if self.percent
            else phrase("{company} has floated.", company=name)
        )
        return None, self.ended(why, view.position.decision)

    def _fulfilled(self, view: View, company: str) -> bool:
        if self.percent is None:
            return company in view.position.active
        return view.trader.holding(company) >= self.percent


def round_for_orders(position: Position) -> int:
    """The stock round that orders given now are for."""
    return position.stock_round + bool(position.operating_round)


def _has_train(view: View, name: str) -> bool:
    company = view.position.companies.get(name)
    return bool(company and company.trains)


def _purchase(view: View, name: str, percent: int | None) -> do.Start | do.Buy:
    """The cheaper purchase, or an unsold share if the aim is to float, as only those do."""
    company = view.position.companies.get(name)
    if company is None and view.setup.charters[name].minor:
        raise Refused("Somebody must first choose a par for {company}.", company=name)
    if company is None:
        return do.Start(name, view.setup.charters[name].par)
    return stock.cheapest(view, name) if percent else do.Buy(name)
