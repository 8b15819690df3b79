"""Why `Strong` makes a move, with the figures by which it decided.

A gain, and what a thing adds, are changes in `Outlook`'s estimate of a final score.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class BidLimit:
    """What a lot `adds`, the `most` that may be bid for it, and what sets that limit."""

    adds: float
    most: int
    set_by: Literal["worth", "cash", "ceiling", "fairness"]


@dataclass(frozen=True, slots=True)
class Gains:
    """What a deal gains the viewer, and the rival who offers it."""

    mine: float
    theirs: float


@dataclass(frozen=True, slots=True)
class Overpriced:
    """An offer asks for more than the most that is ever paid for such goods."""

    ceiling: int


@dataclass(frozen=True, slots=True)
class BetterBuyer:
    """An offer `brings` less than a third producer should pay for the same goods."""

    brings: int
    resale: int


@dataclass(frozen=True, slots=True)
class Adds:
    """What a card or a company on sale adds, which was weighed against its price."""

    amount: float


@dataclass(frozen=True, slots=True)
class ForResale:
    """Another producer lacks this kind of card, and can pay well for it."""


@dataclass(frozen=True, slots=True)
class LocationsCount:
    """Locations limit how many films can be made, and keep their value if unused."""


@dataclass(frozen=True, slots=True)
class TooPoor:
    """The price is more than the cash that is free."""

    free: int


@dataclass(frozen=True, slots=True)
class TimeLeft:
    """The rolls that are left, and whether the cash for a retake can be spared."""

    rolls: float
    can_spare: bool


@dataclass(frozen=True, slots=True)
class LeastMissed:
    """Of all that could go, this costs the least, or in a debt the least for what it fetches."""

    loss: float


@dataclass(frozen=True, slots=True)
class FurthestFromFlop:
    """A flop takes the newest film."""


@dataclass(frozen=True, slots=True)
class FilmTiming:
    """What making a film now, rather than later, gains on the next roll on average."""

    gain: float


@dataclass(frozen=True, slots=True)
class SpareCard:
    """The gain from selling a card that another lacks, or from buying one that they can spare."""

    gain: float


@dataclass(frozen=True, slots=True)
class RaisesCash:
    """It is the next step towards a debt, of which so much is `short`."""

    short: int


@dataclass(frozen=True, slots=True)
class NothingBetter:
    """Nothing else is both allowed and wanted."""


Reason: TypeAlias = (
    BidLimit
    | Gains
    | Overpriced
    | BetterBuyer
    | Adds
    | ForResale
    | LocationsCount
    | TooPoor
    | TimeLeft
    | LeastMissed
    | FurthestFromFlop
    | FilmTiming
    | SpareCard
    | RaisesCash
    | NothingBetter
)
