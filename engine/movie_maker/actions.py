"""Everything that a producer can do."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.movie_maker.state import NOTHING, Goods, Text


@dataclass(frozen=True, slots=True)
class Roll:
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Buy:
    """Buy what the square offers. Only locations come more than one at a time."""

    count: int = 1
    type: Literal["buy"] = "buy"


@dataclass(frozen=True, slots=True)
class Decline:
    """Do not buy. A declined card goes to auction."""

    type: Literal["decline"] = "decline"


@dataclass(frozen=True, slots=True)
class Retake:
    """Pay for the retake, or miss two turns."""

    pay: bool
    type: Literal["retake"] = "retake"


@dataclass(frozen=True, slots=True)
class GiveUp:
    card: str
    type: Literal["give-up"] = "give-up"


@dataclass(frozen=True, slots=True)
class PlaceOscar:
    film: str
    type: Literal["place-oscar"] = "place-oscar"


@dataclass(frozen=True, slots=True)
class Bid:
    """Sealed: `amount` is the secret maximum. Open: it is public, and `maximum` is the secret."""

    auction: int
    amount: int
    maximum: int | None = None
    type: Literal["bid"] = "bid"


@dataclass(frozen=True, slots=True)
class Pass:
    auction: int
    type: Literal["pass"] = "pass"


@dataclass(frozen=True, slots=True)
class PutUp:
    """Auction one thing of your own."""

    lot: Goods
    reserve: int
    type: Literal["put-up"] = "put-up"


@dataclass(frozen=True, slots=True)
class Propose:
    """Offer a deal. `cash` is what you pay, or, if negative, what you ask for."""

    to: Seat
    give: Goods = NOTHING
    get: Goods = NOTHING
    cash: int = 0
    counters: int | None = None
    type: Literal["propose"] = "propose"
    note: Text = None


@dataclass(frozen=True, slots=True)
class Accept:
    offer: int
    type: Literal["accept"] = "accept"


@dataclass(frozen=True, slots=True)
class Reject:
    offer: int
    type: Literal["reject"] = "reject"


@dataclass(frozen=True, slots=True)
class Withdraw:
    offer: int
    type: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True, slots=True)
class MakeFilm:
    story: str
    director: str
    male_star: str
    female_star: str
    type: Literal["make-film"] = "make-film"
    title: Text = None
    tagline: Text = None


@dataclass(frozen=True, slots=True)
class NameFilm:
    """Name a film of your own, or the one that you will make of a story that you hold."""

    story: str
    title: Text = None
    tagline: Text = None
    type: Literal["name-film"] = "name-film"


@dataclass(frozen=True, slots=True)
class Sell:
    """Sell to the bank, at half price."""

    goods: Goods
    type: Literal["sell"] = "sell"


@dataclass(frozen=True, slots=True)
class Borrow:
    film: str
    type: Literal["borrow"] = "borrow"


@dataclass(frozen=True, slots=True)
class Repay:
    film: str
    type: Literal["repay"] = "repay"


@dataclass(frozen=True, slots=True)
class Resign:
    type: Literal["resign"] = "resign"


Action: TypeAlias = Annotated[
    Roll
    | Buy
    | Decline
    | Retake
    | GiveUp
    | PlaceOscar
    | Bid
    | Pass
    | PutUp
    | Propose
    | Accept
    | Reject
    | Withdraw
    | MakeFilm
    | NameFilm
    | Sell
    | Borrow
    | Repay
    | Resign,
    Field(discriminator="type"),
]
