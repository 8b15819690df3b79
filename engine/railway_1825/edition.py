"""All that comes in the boxes, before any units or kits are chosen."""

from collections.abc import Collection, Iterable, Set
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, PositiveInt, model_validator

from engine.core.content import Content

Edge: TypeAlias = Annotated[int, Field(ge=0, le=5)]
HexName: TypeAlias = Annotated[str, Field(pattern=r"^[A-Z]{1,2}-?\d+$")]
Colour: TypeAlias = Literal["yellow", "green", "brown", "grey"]


class Conditional(Content):
    """Content that depends on the parts in play: `unit1`, `unit2`, `unit3` and the kits."""

    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def applies(self, parts: Set[str]) -> bool:
        return all(part in parts for part in self.when) and parts.isdisjoint(self.unless)


class Stop(Content):
    kind: Literal["city", "town", "halt"]
    revenue: int
    slots: int = 0


class Tile(Content):
    """A tile, or what is printed on a hex. Each end of a piece of track is an edge or a stop."""

    colour: Colour | Literal["open", "fixed"]
    needs: Colour = "yellow"
    label: str = ""
    stops: dict[str, Stop] = Field(default={})
    track: tuple[tuple[Edge | str, Edge | str], ...] = ()
    # The rotations allowed, relative to this tile's.
    upgrades: dict[str, tuple[Edge, ...]] = Field(default={})
    works: bool = False  # tile 200: passing one's own token here allows one more stop


class Hex(Content):
    printed: str
    name: str = ""
    cost: int = 0
    terrain: tuple[str, ...] = ()
    blocked_edges: tuple[Edge, ...] = ()


class Section(Conditional):
    hexes: dict[HexName, Hex]
    fringe: tuple[HexName, ...] = ()  # track may point at these, but nothing is built there


class Supply(Conditional):
    tiles: dict[str, int]


class Monopoly(Conditional):
    """Tiles that only one company may lay on a hex."""

    company: str
    hex: str
    tiles: tuple[str, ...]


class Charter(Content):
    """A company as printed. A major has a fixed par, and a minor a train of its own."""

    name: str
    comes_with: tuple[str, ...]
    colour: str
    par: int = 0
    train: str | None = None
    homes: tuple[str, ...]  # a city such as `T16.c0`, or a bare hex
    token_costs: tuple[int, ...]
    reserved_hexes: tuple[str, ...] = ()  # by the printed rules, it alone lays their first tiles

    @property
    def minor(self) -> bool:
        return self.train is not None

    @property
    def share(self) -> int:
        """The percentage of an ordinary certificate. The director's is twice this."""
        return 10 if self.train is None else 20


class Amendment(Conditional):
    company: str
    par: int | None = None
    homes: tuple[str, ...] | None = None
    token_costs: tuple[int, ...] | None = None
    reserved_hexes: tuple[str, ...] | None = None

    def amend(self, charter: Charter) -> Charter:
        changes = self.model_dump(exclude={"when", "unless", "company"}, exclude_none=True)
        return charter.model_copy(update=changes)


class Private(Content):
    name: str
    value: int
    income: int


class Train(Content):
    price: int
    reach: PositiveInt
    counts: Literal["stops", "cities", "best-cities"] = "stops"
    ends_at_towns: bool = False
    multiplier: int = 1
    tank: bool = False
    double_heads_as: str | None = None
    on_sale_from: str | None = None  # a phase

    @property
    def express(self) -> bool:
        """Whether the train runs any distance, and is paid for the best cities."""
        return self.counts == "best-cities"

    def counted(self, stop: Stop) -> bool:
        """Whether a stop uses up some of the train's reach."""
        return stop.kind != "halt" if self.counts == "stops" else stop.kind == "city"

    def fare(self, stop: Stop) -> int:
        unpaid = (stop.kind == "halt" and not self.tank) or (stop.kind == "town" and self.express)
        return 0 if unpaid else stop.revenue * self.multiplier


class Phase(Conditional):
    name: str
    train: str | None = None
    scraps: str | None = None
    train_limit: int | None = None
    colours: tuple[Colour, ...]
    operating_rounds: PositiveInt


class Ladder(Conditional):
    prices: tuple[int, ...]


class Allowance(Content):
    cash: int
    certificate_limit: int


class Units(Content):
    """A unit, or a combination of them."""

    privates: tuple[str, ...]  # in dealing order
    players: dict[int, Allowance]


class Numbers(Content):
    """The figures on which the reference sheet and the recorded games differ."""

    banks: dict[str, int]
    bank_per_minor: int = 0
    bank_per_kit: dict[str, int] = Field(default={})
    minors_added: dict[str, int]
    limit_increase: dict[int, dict[int, int]]
    trains: dict[str, dict[str, int]]
    trains_include: tuple[str, ...] = ()  # kits whose trains are counted already


class Kit(Content):
    units: tuple[str, ...]
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    seats_nine: bool = False
    trains: dict[str, dict[str, int]] = Field(default={})  # changes to those for sale, by units


class Edition(Content):
    units: dict[str, Units]
    kits: dict[str, Kit]
    numbers: dict[str, Numbers]
    large_bank: int
    # Supplied with each unit; play does not enforce it.
    company_credit: dict[str, int] = Field(default={})
    exempt_price: int
    private_discount: int
    lease_price: int
    ladders: tuple[Ladder, ...]
    sections: tuple[Section, ...]
    printed: dict[str, Tile]
    tiles: dict[str, Tile]
    supply: tuple[Supply, ...]
    monopolies: tuple[Monopoly, ...]
    charters: dict[str, Charter]
    amendments: tuple[Amendment, ...]
    privates: dict[str, Private]
    trains: dict[str, Train]
    phases: tuple[Phase, ...]

    @model_validator(mode="after")
    def _names_are_defined(self) -> Self:
        faces = [*self.tiles.values(), *self.printed.values()]
        _defined("tile", self.tiles, (name for face in faces for name in face.upgrades))
        hexes = [hex_ for section in self.sections for hex_ in section.hexes.values()]
        _defined("printed hex", self.printed, (hex_.printed for hex_ in hexes))
        dealt = (name for units in self.units.values() for name in units.privates)
        _defined("private", self.privates, dealt)
        _defined("train", self.trains, (one.train for one in self.charters.values() if one.train))
        for numbers in self.numbers.values():
            _defined("bank for units", numbers.banks, self.units)
            _defined("list of trains for units", numbers.trains, self.units)
        return self


def _defined(kind: str, known: Collection[str], names: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {kind} {name}")
