"""What can happen. Every event is public."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.railway_1825.actions import Route
from engine.railway_1825.state import Ending, Offer


@dataclass(frozen=True, slots=True)
class Seated:
    seating: tuple[Seat, ...]
    cash: int
    type: Literal["seated"] = "seated"


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: str
    priority: Seat
    type: Literal["round-began"] = "round-began"


@dataclass(frozen=True, slots=True)
class PrivateBought:
    seat: Seat
    private: str
    price: int
    type: Literal["private-bought"] = "private-bought"


@dataclass(frozen=True, slots=True)
class PrivateSold:
    seat: Seat
    private: str
    price: int
    type: Literal["private-sold"] = "private-sold"


@dataclass(frozen=True, slots=True)
class PrivatesPaid:
    seat: Seat
    amount: int
    type: Literal["privates-paid"] = "privates-paid"


@dataclass(frozen=True, slots=True)
class Started:
    seat: Seat
    company: str
    par: int
    type: Literal["started"] = "started"


@dataclass(frozen=True, slots=True)
class SharesBought:
    seat: Seat
    company: str
    percent: int
    source: Literal["unsold", "pool"]
    price: int
    type: Literal["shares-bought"] = "shares-bought"


@dataclass(frozen=True, slots=True)
class SharesSold:
    seat: Seat
    company: str
    percent: int
    price: int
    type: Literal["shares-sold"] = "shares-sold"


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Seat
    skipped: bool = False  # there was nothing that they could buy or sell
    type: Literal["passed"] = "passed"


@dataclass(frozen=True, slots=True)
class DirectorChanged:
    """A company's director changed. With no director, the company is in receivership."""

    company: str
    director: Seat | None
    type: Literal["director-changed"] = "director-changed"


@dataclass(frozen=True, slots=True)
class Floated:
    """A company became active, with this treasury."""

    company: str
    cash: int
    type: Literal["floated"] = "floated"


@dataclass(frozen=True, slots=True)
class BandOpened:
    companies: tuple[str, ...]
    type: Literal["band-opened"] = "band-opened"


@dataclass(frozen=True, slots=True)
class TurnBegan:
    company: str
    operator: Seat
    type: Literal["turn-began"] = "turn-began"


@dataclass(frozen=True, slots=True)
class TileLaid:
    company: str
    hex: str
    tile: str
    rotation: int
    cost: int
    type: Literal["tile-laid"] = "tile-laid"


@dataclass(frozen=True, slots=True)
class TokenPlaced:
    company: str
    city: str
    cost: int
    type: Literal["token-placed"] = "token-placed"


@dataclass(frozen=True, slots=True)
class Leased:
    company: str
    train: str
    cost: int
    type: Literal["leased"] = "leased"


@dataclass(frozen=True, slots=True)
class Ran:
    company: str
    routes: tuple[Route, ...]
    revenues: tuple[int, ...]
    type: Literal["ran"] = "ran"


@dataclass(frozen=True, slots=True)
class Paid:
    company: str
    revenue: int
    dividends: tuple[int, ...]  # by seat
    type: Literal["paid"] = "paid"


@dataclass(frozen=True, slots=True)
class Withheld:
    company: str
    revenue: int
    type: Literal["withheld"] = "withheld"


@dataclass(frozen=True, slots=True)
class PriceMoved:
    company: str
    before: int
    after: int
    type: Literal["price-moved"] = "price-moved"


@dataclass(frozen=True, slots=True)
class Closed:
    company: str
    trains: tuple[str, ...]
    type: Literal["closed"] = "closed"


@dataclass(frozen=True, slots=True)
class TrainBought:
    company: str
    train: str
    source: str  # "bank", "pool" or a company
    price: int
    type: Literal["train-bought"] = "train-bought"


@dataclass(frozen=True, slots=True)
class Offered:
    company: str
    offer: Offer
    type: Literal["offered"] = "offered"


@dataclass(frozen=True, slots=True)
class OfferDeclined:
    company: str
    offer: Offer
    type: Literal["offer-declined"] = "offer-declined"


@dataclass(frozen=True, slots=True)
class PhaseBegan:
    phase: str
    type: Literal["phase-began"] = "phase-began"


@dataclass(frozen=True, slots=True)
class Scrapped:
    train: str
    count: int
    type: Literal["scrapped"] = "scrapped"


@dataclass(frozen=True, slots=True)
class Discarded:
    company: str
    train: str
    type: Literal["discarded"] = "discarded"


@dataclass(frozen=True, slots=True)
class BankBroke:
    type: Literal["bank-broke"] = "bank-broke"


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: Seat
    type: Literal["resigned"] = "resigned"


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending
    scores: tuple[int, ...]
    type: Literal["ended"] = "ended"


Event: TypeAlias = Annotated[
    Seated
    | RoundBegan
    | PrivateBought
    | PrivateSold
    | PrivatesPaid
    | Started
    | SharesBought
    | SharesSold
    | Passed
    | DirectorChanged
    | Floated
    | BandOpened
    | TurnBegan
    | TileLaid
    | TokenPlaced
    | Leased
    | Ran
    | Paid
    | Withheld
    | PriceMoved
    | Closed
    | TrainBought
    | Offered
    | OfferDeclined
    | PhaseBegan
    | Scrapped
    | Discarded
    | BankBroke
    | Resigned
    | Ended,
    Field(discriminator="type"),
]
