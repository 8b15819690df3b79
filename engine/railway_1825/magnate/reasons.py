"""Why `Magnate` takes a step, with the figures by which it decided.

A `lead` is a change in the forecast of the seat's final worth, less a part of its rivals'.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.core.automation import Advice
from engine.railway_1825.actions import Action

Purpose: TypeAlias = Literal["profit", "control", "purchase", "limit"]
"""Of a trade: its own gain, a directorship, the means for a purchase, or the certificate limit."""


@dataclass(frozen=True, slots=True)
class Trade:
    """A certificate's `price`, and its `value`: all that it is forecast to bring in if held."""

    price: int
    value: float
    purpose: Purpose


@dataclass(frozen=True, slots=True)
class NoPurchase:
    """Passing is better, though a purchase may be `profitable`: with cash, or only by selling."""

    profitable: Literal["with cash", "by selling"] | None


@dataclass(frozen=True, slots=True)
class Builds:
    """What a tile or a token costs, and adds to the best run now and with the next train.

    If it adds to neither, it was chosen for the cities that it brings within reach.
    """

    cost: int
    now: float
    soon: float


@dataclass(frozen=True, slots=True)
class NothingToBuild:
    """No tile or token would repay its cost."""


@dataclass(frozen=True, slots=True)
class BestRun:
    revenue: int


@dataclass(frozen=True, slots=True)
class LeaseEarns:
    """What a leased train adds to the run."""

    revenue: float


@dataclass(frozen=True, slots=True)
class Payout:
    """The seat's part of the dividend, and the `lead` that withholding would gain it."""

    due: float
    lead: float


@dataclass(frozen=True, slots=True)
class TrainNeeded:
    """The company has no train, or may not end its turn without another."""


@dataclass(frozen=True, slots=True)
class TrainGains:
    """The `lead` from the best train that can be bought, or from selling one."""

    lead: float


@dataclass(frozen=True, slots=True)
class SellerWeakened:
    """The offer is below face value, or would leave the seller worse off for trains."""


@dataclass(frozen=True, slots=True)
class ByDefault:
    """There was nothing to weigh, so the rules' default is taken."""


Reason: TypeAlias = (
    Trade
    | NoPurchase
    | Builds
    | NothingToBuild
    | BestRun
    | LeaseEarns
    | Payout
    | TrainNeeded
    | TrainGains
    | SellerWeakened
    | ByDefault
)
Step: TypeAlias = Advice[Action, Reason]
