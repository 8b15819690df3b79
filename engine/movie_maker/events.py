"""What can happen. Every event is public. A creditor of None is the bank."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.state import Auction, Debt, Film, Goods, Offer, WorkingTitle


@dataclass(frozen=True, slots=True)
class RolledForStart:
    totals: tuple[tuple[Seat, int], ...]
    type: Literal["rolled-for-start"] = "rolled-for-start"


@dataclass(frozen=True, slots=True)
class Dealt:
    seat: Seat
    cards: tuple[str, ...]
    type: Literal["dealt"] = "dealt"


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: Seat
    dice: tuple[int, int]
    origin: int
    square: int
    type: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Received:
    """The bank pays."""

    seat: Seat
    amount: int
    cause: SquareKind
    type: Literal["received"] = "received"


@dataclass(frozen=True, slots=True)
class GivenLocation:
    """A generous supply's gift to a producer with no film."""

    seat: Seat
    type: Literal["given-location"] = "given-location"


@dataclass(frozen=True, slots=True)
class Paid:
    seat: Seat
    debt: Debt
    type: Literal["paid"] = "paid"


@dataclass(frozen=True, slots=True)
class Owes:
    seat: Seat
    debt: Debt
    type: Literal["owes"] = "owes"


@dataclass(frozen=True, slots=True)
class Spared:
    """The square does nothing to this producer."""

    seat: Seat
    cause: SquareKind
    type: Literal["spared"] = "spared"


@dataclass(frozen=True, slots=True)
class Drew:
    seat: Seat
    card: str
    type: Literal["drew"] = "drew"


@dataclass(frozen=True, slots=True)
class Bought:
    seat: Seat
    goods: Goods
    price: int
    type: Literal["bought"] = "bought"


@dataclass(frozen=True, slots=True)
class Declined:
    seat: Seat
    goods: Goods
    unaffordable: bool
    type: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class Lost:
    seat: Seat
    goods: Goods
    type: Literal["lost"] = "lost"


@dataclass(frozen=True, slots=True)
class WonOscar:
    seat: Seat
    film: Film
    type: Literal["won-oscar"] = "won-oscar"


@dataclass(frozen=True, slots=True)
class Flopped:
    seat: Seat
    film: Film
    type: Literal["flopped"] = "flopped"


@dataclass(frozen=True, slots=True)
class TookCharityCard:
    seat: Seat
    type: Literal["took-charity-card"] = "took-charity-card"


@dataclass(frozen=True, slots=True)
class SitsOut:
    seat: Seat
    turns: int
    unaffordable: bool = False  # a retake that could not be paid for
    type: Literal["sits-out"] = "sits-out"


@dataclass(frozen=True, slots=True)
class MissedTurn:
    seat: Seat
    type: Literal["missed-turn"] = "missed-turn"


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """How a long turn has left its producer and the deck. Version 1 of the rulings has none."""

    seat: Seat
    goods: Goods
    cards_left: int
    type: Literal["turn-ended"] = "turn-ended"


@dataclass(frozen=True, slots=True)
class AuctionOpened:
    auction: Auction
    type: Literal["auction-opened"] = "auction-opened"


@dataclass(frozen=True, slots=True)
class Answered:
    """A sealed bid or pass, which look the same, or a pass in an open auction."""

    seat: Seat
    auction: int
    type: Literal["answered"] = "answered"


@dataclass(frozen=True, slots=True)
class Raised:
    seat: Seat
    lot: Goods
    amount: int
    type: Literal["raised"] = "raised"


@dataclass(frozen=True, slots=True)
class Outbid:
    """The leader's maximum held. The bid is not told: a tie would give that maximum away."""

    seat: Seat
    leader: Seat
    lot: Goods
    amount: int
    type: Literal["outbid"] = "outbid"


@dataclass(frozen=True, slots=True)
class BiddingRestarted:
    """The leader of an open auction could no longer stand behind their bid."""

    seat: Seat
    lot: Goods
    type: Literal["bidding-restarted"] = "bidding-restarted"


@dataclass(frozen=True, slots=True)
class Contest:
    """What the table learns of the bids that lost."""

    runner_up: Seat
    others: tuple[Seat, ...]  # in turn order, which says nothing of their bids
    tie: bool  # the runner-up bid as much as the winner


@dataclass(frozen=True, slots=True)
class AuctionWon:
    auction: Auction
    seat: Seat
    price: int
    type: Literal["auction-won"] = "auction-won"
    # From version 2 of the rulings, of a sealed auction with more than one bid.
    contest: Annotated[Contest | None, Field(exclude_if=lambda value: not value)] = None


@dataclass(frozen=True, slots=True)
class AuctionEnded:
    auction: Auction
    how: Literal["unsold", "unfair", "cancelled"]
    type: Literal["auction-ended"] = "auction-ended"


@dataclass(frozen=True, slots=True)
class Offered:
    offer: Offer
    counter: bool
    type: Literal["offered"] = "offered"


@dataclass(frozen=True, slots=True)
class OfferEnded:
    offer: Offer
    how: Literal["declined", "withdrawn", "void", "unfair", "cancelled"]
    type: Literal["offer-ended"] = "offer-ended"


@dataclass(frozen=True, slots=True)
class DealWaits:
    offer: Offer
    type: Literal["deal-waits"] = "deal-waits"


@dataclass(frozen=True, slots=True)
class DealClosed:
    offer: Offer
    type: Literal["deal-closed"] = "deal-closed"


@dataclass(frozen=True, slots=True)
class MadeFilm:
    seat: Seat
    film: Film
    type: Literal["made-film"] = "made-film"


@dataclass(frozen=True, slots=True)
class NamedFilm:
    seat: Seat
    film: Film
    type: Literal["named-film"] = "named-film"


@dataclass(frozen=True, slots=True)
class NamedStory:
    seat: Seat
    working_title: WorkingTitle
    type: Literal["named-story"] = "named-story"


@dataclass(frozen=True, slots=True)
class Sold:
    seat: Seat
    goods: Goods
    price: int
    type: Literal["sold"] = "sold"


@dataclass(frozen=True, slots=True)
class Borrowed:
    seat: Seat
    film: Film
    amount: int
    type: Literal["borrowed"] = "borrowed"


@dataclass(frozen=True, slots=True)
class Repaid:
    seat: Seat
    film: Film
    amount: int
    type: Literal["repaid"] = "repaid"


@dataclass(frozen=True, slots=True)
class WentOut:
    """The creditor was `paid` what could be raised, and the bank had the cash `returned`."""

    seat: Seat
    how: Literal["bankrupt", "resigned"]
    creditor: Seat | None
    paid: int
    returned: int
    type: Literal["went-out"] = "went-out"


@dataclass(frozen=True, slots=True)
class Reshuffled:
    cards: int
    type: Literal["reshuffled"] = "reshuffled"


@dataclass(frozen=True, slots=True)
class Wrapped:
    """Play is over. The last loans repaid and films made follow this event."""

    why: Literal["last card", "last producer"]
    type: Literal["wrapped"] = "wrapped"


Event: TypeAlias = Annotated[
    RolledForStart
    | Dealt
    | Rolled
    | Received
    | GivenLocation
    | Paid
    | Owes
    | Spared
    | Drew
    | Bought
    | Declined
    | Lost
    | WonOscar
    | Flopped
    | TookCharityCard
    | SitsOut
    | MissedTurn
    | TurnEnded
    | AuctionOpened
    | Answered
    | Raised
    | Outbid
    | BiddingRestarted
    | AuctionWon
    | AuctionEnded
    | Offered
    | OfferEnded
    | DealWaits
    | DealClosed
    | MadeFilm
    | NamedFilm
    | NamedStory
    | Sold
    | Borrowed
    | Repaid
    | WentOut
    | Reshuffled
    | Wrapped,
    Field(discriminator="type"),
]
