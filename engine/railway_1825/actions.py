"""Everything that a player can do, for themselves or for the company that they operate."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field


@dataclass(frozen=True, slots=True)
class Route:
    """The route of a train, or of two double-heading, with every hex and stop in order."""

    trains: tuple[str, ...]
    hexes: tuple[str, ...]
    stops: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Start:
    """Buy the director's certificate."""

    company: str
    par: int
    type: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class Buy:
    company: str
    source: Literal["unsold", "pool"] = "unsold"
    type: Literal["buy"] = "buy"


@dataclass(frozen=True, slots=True)
class Sell:
    company: str
    percent: int
    type: Literal["sell"] = "sell"


@dataclass(frozen=True, slots=True)
class BuyPrivate:
    private: str
    type: Literal["buy-private"] = "buy-private"


@dataclass(frozen=True, slots=True)
class SellPrivate:
    private: str
    type: Literal["sell-private"] = "sell-private"


@dataclass(frozen=True, slots=True)
class ChooseHome:
    city: str
    type: Literal["choose-home"] = "choose-home"


@dataclass(frozen=True, slots=True)
class Lay:
    hex: str
    tile: str
    rotation: int
    type: Literal["lay"] = "lay"


@dataclass(frozen=True, slots=True)
class PlaceToken:
    city: str
    type: Literal["place-token"] = "place-token"


@dataclass(frozen=True, slots=True)
class Lease:
    train: str
    type: Literal["lease"] = "lease"


@dataclass(frozen=True, slots=True)
class EndBuild:
    type: Literal["end-build"] = "end-build"


@dataclass(frozen=True, slots=True)
class Run:
    routes: tuple[Route, ...] = ()
    type: Literal["run"] = "run"


@dataclass(frozen=True, slots=True)
class Dividend:
    pay: bool
    type: Literal["dividend"] = "dividend"


@dataclass(frozen=True, slots=True)
class BuyTrain:
    train: str
    source: Literal["bank", "pool"] = "bank"
    type: Literal["buy-train"] = "buy-train"


@dataclass(frozen=True, slots=True)
class OfferForTrain:
    """Bid for another company's train. It is sold at once if one player operates both."""

    seller: str
    train: str
    price: int
    type: Literal["offer-for-train"] = "offer-for-train"


@dataclass(frozen=True, slots=True)
class Answer:
    """The seller's answer to an offer. The buyer may also decline it, to withdraw it."""

    accept: bool
    type: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class Discard:
    company: str
    train: str
    type: Literal["discard"] = "discard"


@dataclass(frozen=True, slots=True)
class EndTurn:
    """End a company's turn or a stock turn. A stock turn without a purchase is a pass."""

    type: Literal["end-turn"] = "end-turn"


@dataclass(frozen=True, slots=True)
class Resign:
    type: Literal["resign"] = "resign"


Action: TypeAlias = Annotated[
    Start
    | Buy
    | Sell
    | BuyPrivate
    | SellPrivate
    | ChooseHome
    | Lay
    | PlaceToken
    | Lease
    | EndBuild
    | Run
    | Dividend
    | BuyTrain
    | OfferForTrain
    | Answer
    | Discard
    | EndTurn
    | Resign,
    Field(discriminator="type"),
]


@dataclass(frozen=True, slots=True)
class Turn:
    """Several of one player's actions as one move: all are played, or none."""

    actions: tuple[Action, ...]
    type: Literal["turn"] = "turn"


Move: TypeAlias = Annotated[Action | Turn, Field(discriminator="type")]
