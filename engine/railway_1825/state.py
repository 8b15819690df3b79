"""How a game stands. Nothing in 1825 is secret, so the position is the whole state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.railway_1825.edition import Charter, Phase
from engine.railway_1825.setup import Setup

Ending: TypeAlias = Literal["bank", "price", "resignation"]


class Laid(NamedTuple):
    hex: str
    tile: str
    rotation: int


class Token(NamedTuple):
    company: str
    city: str


class Board(NamedTuple):
    """All that lies on the map. It is hashable, so that what is traced on it can be kept."""

    tiles: tuple[Laid, ...] = ()
    tokens: tuple[Token, ...] = ()
    homes: tuple[Token, ...] = ()  # slots kept for home tokens; `city` may be a bare hex

    def tokens_of(self, company: str) -> list[str]:
        return [city for owner, city in self.tokens if owner == company]

    def homes_of(self, company: str) -> list[str]:
        return [city for owner, city in self.homes if owner == company]


@dataclass(frozen=True, slots=True)
class Player:
    cash: int
    privates: tuple[str, ...] = ()
    shares: Mapping[str, int] = field(default_factory=dict)  # in percent, and never 0
    resigned: bool = False

    def holding(self, company: str) -> int:
        return self.shares.get(company, 0)


@dataclass(frozen=True, slots=True)
class Company:
    """A company that has been started. With no director, it is in receivership."""

    par: int
    price: int
    director: Seat | None
    unsold: int = 100
    pool: int = 0
    cash: int = 0
    trains: tuple[str, ...] = ()
    own_train: str | None = None  # the one among a minor's trains that it may never sell
    last_revenue: int = 0

    @property
    def closed(self) -> bool:
        return self.price == 0


@dataclass(frozen=True, slots=True)
class StockTurn:
    seat: Seat
    bought: str | None = None
    passes: int = 0
    last_buyer: Seat | None = None
    sold: tuple[tuple[Seat, str], ...] = ()  # in this whole round
    type: Literal["stock"] = "stock"


@dataclass(frozen=True, slots=True)
class Offer:
    """The operating company's bid for another company's train."""

    seller: str
    train: str
    price: int


@dataclass(frozen=True, slots=True)
class CompanyTurn:
    company: str
    waiting: tuple[str, ...]  # the companies yet to operate in this round
    step: Literal["build", "run", "dividend", "trains"] = "build"
    choosing_home: tuple[str, ...] = ()
    laid: tuple[str, ...] = ()  # hexes
    upgraded: bool = False
    tokened: bool = False
    leased: str | None = None
    debt: int = 0  # what a receiver has spent beyond its treasury
    revenue: int = 0
    done_buying: bool = False
    offer: Offer | None = None
    type: Literal["company"] = "company"


@dataclass(frozen=True, slots=True)
class Over:
    ending: Ending
    type: Literal["over"] = "over"


@dataclass(frozen=True, slots=True)
class Position:
    seating: tuple[Seat, ...]  # the order of play
    players: tuple[Player, ...]
    priority: Seat
    turn: Annotated[StockTurn | CompanyTurn | Over, Field(discriminator="type")]
    board: Board
    bank_size: int
    certificate_limit: int
    bank_trains: Mapping[str, int]
    undealt: tuple[str, ...]  # privates, cheapest first
    returned: tuple[str, ...] = ()  # privates sold to the bank
    pool_trains: tuple[str, ...] = ()
    companies: Mapping[str, Company] = field(default_factory=dict)
    active: tuple[str, ...] = ()  # in the order in which they became so
    open_bands: int = 1
    phase: int = 0  # an index into the set-up's phases
    stock_round: int = 1
    operating_round: int = 0  # within its set; 0 during a stock round
    operating_rounds: int = 1
    bank_broken: bool = False
    decision: int = 1

    @property
    def bank(self) -> int:
        """The bank holds players' money only: treasuries are a separate supply."""
        return self.bank_size - sum(player.cash for player in self.players)

    @property
    def round(self) -> str:
        if self.operating_round:
            return f"OR{self.stock_round}.{self.operating_round}"
        return f"SR{self.stock_round}"

    def round_from(self, seat: Seat) -> list[Seat]:
        """The seats still playing, in order of play from this one."""
        first = self.seating.index(seat)
        seats = self.seating[first:] + self.seating[:first]
        return [one for one in seats if not self.players[one].resigned]

    def after(self, seat: Seat) -> Seat:
        return next((other for other in self.round_from(seat) if other != seat), seat)

    def operator(self, company: str) -> Seat:
        """The director or, in receivership, the first from priority who directs nothing."""
        if (director := self.companies[company].director) is not None:
            return director
        directors = {one.director for one in self.companies.values()}
        seats = self.round_from(self.priority)
        return next((seat for seat in seats if seat not in directors), seats[0])


@dataclass(frozen=True, slots=True)
class View:
    setup: Setup
    position: Position
    seat: Seat | None = None

    @property
    def phase(self) -> Phase:
        return self.setup.phases[self.position.phase]

    @property
    def stock_turn(self) -> StockTurn:
        turn = self.position.turn
        assert isinstance(turn, StockTurn)
        return turn

    @property
    def trader(self) -> Player:
        """The player whose stock turn it is."""
        return self.position.players[self.stock_turn.seat]

    @property
    def turn(self) -> CompanyTurn:
        turn = self.position.turn
        assert isinstance(turn, CompanyTurn)
        return turn

    @property
    def company(self) -> Company:
        """The company that is operating."""
        return self.position.companies[self.turn.company]

    @property
    def charter(self) -> Charter:
        return self.setup.charters[self.turn.company]

    @property
    def trains(self) -> tuple[str, ...]:
        """What the operating company may run: its own trains, and one that it has leased."""
        leased = self.turn.leased
        return (*self.company.trains, leased) if leased else self.company.trains
