"""Every route that one train could run, kept as pairs of arms that leave a token.

There can be millions of routes but only thousands of arms. Arms that are alike in length and pay
are bundled, so that a whole pairing of two bundles can be priced, and passed over, at once.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.railway_1825.actions import Route
from engine.railway_1825.edition import Train
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.routes import place
from engine.railway_1825.survey import Leg, Survey


class Arm(NamedTuple):
    claims: int  # a bit for each border crossed, and above those one for each place visited
    legs: tuple[Leg, ...]


class Shape(NamedTuple):
    """What the arms of a bundle have in common."""

    departure: int = 0
    length: int = 0
    sure: int = 0  # fares that are paid whatever the other arm holds
    fares: tuple[int, ...] = ()  # those that better ones may displace, best first


@dataclass(slots=True, eq=False)
class Bundle:
    arms: list[Arm] = field(default_factory=list)


class Pairing(NamedTuple):
    """Any arm of one bundle with any of the other, if their claims do not meet."""

    revenue: int
    departures: int
    base: str
    one: Bundle
    other: Bundle


class _Call(NamedTuple):
    """What calling at a stop means for this train."""

    place: int
    counted: bool
    fare: int
    may_end: bool
    may_pass: bool
    works: bool


@dataclass(frozen=True, slots=True)
class Haul:
    """A train, or two double-heading, and the type that they run as."""

    trains: tuple[str, ...]
    type: Train

    def outruns(self, other: "Haul") -> bool:
        """Whether this haul is longer, and can run each of the other's routes for as much."""
        mine, theirs = self.type, other.type
        return (
            len(self.trains) == 1
            and mine.reach > theirs.reach
            and not mine.express
            and (mine.counts, mine.ends_at_towns, mine.multiplier, mine.tank)
            == (theirs.counts, theirs.ends_at_towns, theirs.multiplier, theirs.tank)
        )


class Arms:
    def __init__(self, survey: Survey, company: str, haul: Haul) -> None:
        self._survey = survey
        self._company = company
        self._train = haul.type
        self._shortest = haul.type.reach - 1 if len(haul.trains) > 1 else 0
        self._bases = survey.board.tokens_of(company)
        # Only these trains can pass more stops than they are paid for.
        self._selective = haul.type.express or any(
            survey.is_works_of(company, base) for base in self._bases
        )
        self._places: dict[str, int] = {}
        self._calls: dict[str, _Call] = {}

    def has_route(self) -> bool:
        # Where two arms make a route, the shorter makes one alone.
        return any(
            self._fits(shape.length, 0) for base in self._bases for shape, _ in self._from(base)
        )

    def pairings(self) -> list[Pairing]:
        return [pairing for base in self._bases for pairing in self._pairings_at(base)]

    def _pairings_at(self, base: str) -> Iterator[Pairing]:
        bundles = defaultdict(Bundle, {Shape(): Bundle([Arm(0, ())])})
        for shape, arm in self._from(base):
            bundles[shape].arms.append(arm)
        call, paid = self._call(base), self._train.reach - 1
        for one, other in self._short_enough(list(bundles), call.works):
            through_works = call.works and one.departure != 0
            if one.departure == other.departure:
                continue
            if not self._fits(one.length + other.length, through_works):
                continue
            revenue = call.fare + one.sure + other.sure
            if self._selective:
                fares = sorted(one.fares + other.fares, reverse=True)
                revenue += sum(fares[:paid])
                # An express gains nothing from a second arm that adds no better city.
                alone = max(sum(one.fares), sum(other.fares))
                if self._train.express and one.departure and sum(fares[:paid]) == alone:
                    continue
            departures = one.departure | other.departure
            yield Pairing(revenue, departures, base, bundles[one], bundles[other])

    def _short_enough(self, shapes: list[Shape], bonus: int) -> Iterator[tuple[Shape, Shape]]:
        """The pairs of shapes that are within the train's reach. Most pairs are not."""
        for number, one in enumerate(shapes, 1):
            room = self._train.reach + bonus - one.length
            yield from [(one, other) for other in shapes[number:] if other.length < room]

    def _fits(self, length: int, bonus: int) -> bool:
        return self._train.express or self._shortest <= length < self._train.reach + bonus

    def _from(self, base: str) -> Iterator[tuple[Shape, Arm]]:
        train, start = self._train, self._call(base)
        express, paid = train.express, train.reach - 1
        longest = paid + start.works
        # If every stop is paid, a route through two tokens need be found only from the first.
        earlier = () if self._selective else self._bases[: self._bases.index(base)]
        stack = [(base, Shape(), Arm(0, ()))]
        while stack:
            stop, shape, arm = stack.pop()
            for leg in self._survey.legs(stop):
                call = self._call(leg.stop)
                claims = leg.borders | call.place
                if claims & (arm.claims | start.place) or leg.stop in earlier:
                    continue
                departure, length, sure, fares = shape
                length += call.counted and not express
                if call.counted and self._selective:
                    fares = tuple(sorted((*fares, call.fare), reverse=True)[:paid])
                else:
                    sure += call.fare
                longer = Arm(arm.claims | claims, (*arm.legs, leg))
                departure = departure or leg.departure
                if call.may_end and length <= longest and not (express and fares == shape.fares):
                    yield Shape(departure, length, sure, fares), longer
                length -= call.works and not express
                if call.may_pass and length <= longest:
                    stack.append((leg.stop, Shape(departure, length, sure, fares), longer))

    def _call(self, name: str) -> _Call:
        if name not in self._calls:
            survey, train, stop = self._survey, self._train, self._survey.stop(name)
            unused = 1 << (survey.map.border_count + len(self._places))
            self._calls[name] = _Call(
                place=self._places.setdefault(place(survey, train, name), unused),
                counted=train.counted(stop),
                fare=train.fare(stop),
                may_end=train.ends_at_towns or stop.kind == "city",
                may_pass=not survey.blocks(self._company, name),
                works=survey.is_works_of(self._company, name),
            )
        return self._calls[name]


def joined(haul: Haul, base: str, one: Arm, other: Arm) -> Route:
    """The route that comes in along one arm and goes out along the other."""
    inward, outward = ([hex_ for leg in arm.legs for hex_ in leg.hexes] for arm in (one, other))
    return Route(
        haul.trains,
        (*reversed(inward), hex_of(base), *outward),
        (*(leg.stop for leg in reversed(one.legs)), base, *(leg.stop for leg in other.legs)),
    )
