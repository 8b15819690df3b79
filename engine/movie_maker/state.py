"""The state of a game, split into what everyone sees and what is secret.

`Position`, `Producer` and `Auction` have no slots, so that `copy_with` can copy them quickly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from engine.core import Chance, Refused, Seat
from engine.core.content import Content
from engine.movie_maker.edition import Edition, SquareKind

# Left out of the JSON while empty, so that a game without the option is stored as it always was.
_WITH_ITS_OPTION = Field(exclude_if=lambda value: not value)

Text: TypeAlias = Annotated[int | None, Field(exclude_if=lambda number: number is None)]
"""The number of something that a player wrote, if they wrote anything. It never affects play."""


class Options(Content):
    variant: Literal["standard", "short", "extended"] = "standard"
    auction: Literal["sealed", "open"] = "sealed"
    turns: Literal["single", "long"] = "single"
    deals: Literal["free", "fair"] = "free"
    supply: Literal["printed", "generous"] = "printed"


@dataclass(frozen=True, slots=True)
class Goods:
    """Things that can change hands: unused cards by id, companies by name, and locations."""

    cards: tuple[str, ...] = ()
    companies: tuple[str, ...] = ()
    locations: int = 0

    def __len__(self) -> int:
        return len(self.cards) + len(self.companies) + self.locations

    def __add__(self, other: "Goods") -> "Goods":
        return Goods(
            self.cards + other.cards,
            self.companies + other.companies,
            self.locations + other.locations,
        )

    def __sub__(self, other: "Goods") -> "Goods":
        cards = [card for card in self.cards if card not in other.cards]
        companies = [company for company in self.companies if company not in other.companies]
        return Goods(tuple(cards), tuple(companies), max(0, self.locations - other.locations))

    def __contains__(self, other: "Goods") -> bool:
        return (
            other.locations <= self.locations
            and set(other.cards).issubset(self.cards)
            and set(other.companies).issubset(self.companies)
        )

    def singly(self) -> Iterator["Goods"]:
        yield from map(one_card, self.cards)
        yield from map(one_company, self.companies)
        yield from [ONE_LOCATION] * self.locations

    def distinct(self) -> list["Goods"]:
        """The different single items in these goods.

        Locations are all alike, so they count once.
        """
        items = [*map(one_card, self.cards), *map(one_company, self.companies)]
        return [*items, ONE_LOCATION] if self.locations else items


NOTHING = Goods()
ONE_LOCATION = Goods(locations=1)


@lru_cache
def one_card(card: str) -> Goods:
    return Goods(cards=(card,))


@lru_cache
def one_company(company: str) -> Goods:
    return Goods(companies=(company,))


@dataclass(frozen=True, slots=True)
class Film:
    """A film is known by its story's id."""

    story: str
    director: str
    male_star: str
    female_star: str
    oscar: bool = False
    pledged: bool = False
    title: Text = None
    tagline: Text = None

    @property
    def cards(self) -> tuple[str, str, str, str]:
        return self.story, self.director, self.male_star, self.female_star


@dataclass(frozen=True, slots=True)
class WorkingTitle:
    """What a producer's film of this story will be called, however it comes to be made."""

    story: str
    title: Text = None
    tagline: Text = None


@dataclass(frozen=True)
class Producer:
    seat: Seat
    cash: int
    square: int = 0
    goods: Goods = NOTHING
    films: tuple[Film, ...] = ()  # oldest first
    charity_cards: int = 0
    turns_to_miss: int = 0
    new_company: str | None = None  # cannot be passed on before the buyer's next turn
    # Three memories, so that a computer player need not pester.
    last_offered_on: int = 0  # a turn's number
    last_auctioned_on: int = 0
    denied: tuple[str, ...] = ()  # cards asked for or put up in vain
    out: Literal["bankrupt", "resigned"] | None = None
    gains: Annotated[tuple[int, ...], _WITH_ITS_OPTION] = ()  # in fair deals, from each seat
    working_titles: Annotated[tuple[WorkingTitle, ...], _WITH_ITS_OPTION] = ()

    @property
    def showing(self) -> tuple[Film, ...]:
        """The films that count: those not pledged to the bank."""
        return tuple(film for film in self.films if not film.pledged)


@dataclass(frozen=True)
class Auction:
    id: int
    lot: Goods
    host: Seat  # put the lot up, and may not bid
    for_bank: bool
    minimum: int
    answered: tuple[Seat, ...] = ()  # in an open auction, those who have passed
    leader: Seat | None = None  # open auctions only, as is the price
    price: int = 0


@dataclass(frozen=True, slots=True)
class Offer:
    id: int
    maker: Seat
    recipient: Seat
    give: Goods
    get: Goods
    cash: int  # from the maker to the recipient; negative the other way
    made_on: int  # a turn's number
    accepted: bool = False
    note: Text = None

    def sides(self) -> tuple[tuple[Seat, Goods, int], tuple[Seat, Goods, int]]:
        """The maker and the recipient, each with the goods and the net cash that they hand over."""
        return (self.maker, self.give, self.cash), (self.recipient, self.get, -self.cash)


# What the player on turn is being asked.


@dataclass(frozen=True, slots=True)
class ToRoll:
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class ToBuy:
    """A drawn card, a company, or up to so many locations, at `price` each."""

    goods: Goods
    price: int
    type: Literal["buy"] = "buy"


@dataclass(frozen=True, slots=True)
class UnderAuction:
    """Play waits for the drawn card's auction, or with long turns for the last cards'."""

    type: Literal["auction"] = "auction"


@dataclass(frozen=True, slots=True)
class ToRetake:
    price: int
    type: Literal["retake"] = "retake"


@dataclass(frozen=True, slots=True)
class ToGiveUp:
    cards: tuple[str, ...]
    type: Literal["give-up"] = "give-up"


@dataclass(frozen=True, slots=True)
class ToPlaceOscar:
    type: Literal["oscar"] = "oscar"


@dataclass(frozen=True, slots=True)
class Debt:
    amount: int
    creditor: Seat | None  # None is the bank
    cause: SquareKind
    type: Literal["debt"] = "debt"


@dataclass(frozen=True, slots=True)
class Over:
    type: Literal["over"] = "over"


Question: TypeAlias = Annotated[
    ToRoll | ToBuy | UnderAuction | ToRetake | ToGiveUp | ToPlaceOscar | Debt | Over,
    Field(discriminator="type"),
]


@dataclass(frozen=True)
class Position:
    """Everything that is public."""

    producers: tuple[Producer, ...]
    cards_left: int
    locations_left: int
    oscars_left: int
    turn: Seat = 0
    turn_number: int = 0
    question: Question | None = None  # None only within a move, once the square is resolved
    question_id: int = 0
    last_id: int = 0  # questions, auctions and offers are numbered from one count
    auctions: tuple[Auction, ...] = ()
    offers: tuple[Offer, ...] = ()
    box: Goods = NOTHING  # the Production Box
    reshuffled: bool = False
    rolls_left: Annotated[int, _WITH_ITS_OPTION] = 0  # in this turn, after the present one
    new_companies: Annotated[tuple[str, ...], _WITH_ITS_OPTION] = ()  # bought in this turn

    @property
    def playing(self) -> list[Producer]:
        return [producer for producer in self.producers if not producer.out]

    @property
    def drawn_lots(self) -> list[Auction]:
        """The auctions of drawn cards. Only long turns have more than one."""
        return [auction for auction in self.auctions if auction.for_bank]

    def asked(self, seat: Seat) -> Question | None:
        return self.question if seat == self.turn else None

    def owner(self, company: str) -> Producer | None:
        for producer in self.producers:
            if company in producer.goods.companies:
                return producer
        return None

    def after(self, seat: Seat) -> tuple[Producer, ...]:
        """The other producers, in turn order from this seat's left."""
        return self.producers[seat + 1 :] + self.producers[:seat]

    def auction(self, auction_id: int) -> Auction:
        for auction in self.auctions:
            if auction.id == auction_id:
                return auction
        raise Refused("That auction is over.")

    def offer(self, offer_id: int) -> Offer:
        for offer in self.offers:
            if offer.id == offer_id:
                return offer
        raise Refused("That offer is no longer open.")


@dataclass(frozen=True, slots=True)
class Maximum:
    """The most that a seat will pay in an auction. Secret."""

    auction: int
    seat: Seat
    amount: int


def own(maximums: tuple[Maximum, ...], seat: Seat) -> tuple[Maximum, ...]:
    """The only ones that a seat may see."""
    return tuple([bid for bid in maximums if bid.seat == seat]) if maximums else ()


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    deck: tuple[str, ...]
    maximums: tuple[Maximum, ...]
    chance: Chance


class View(NamedTuple):
    """The public position and one seat's own bids. It has no place for any other secret."""

    edition: Edition  # as it is on this table: see `supply`
    options: Options
    position: Position
    seat: Seat | None = None
    maximums: tuple[Maximum, ...] = ()

    @property
    def me(self) -> Producer:
        if self.seat is None:
            raise Refused("You are not playing in this game.")
        return self.position.producers[self.seat]

    def maximum(self, auction_id: int) -> int | None:
        for bid in self.maximums:
            if bid.auction == auction_id:
                return bid.amount
        return None

    def as_seat(self, seat: Seat) -> "View":
        """The position from a seat, which has its secrets only if this is that seat's view."""
        if seat == self.seat:
            return self
        return View(self.edition, self.options, self.position, seat)
