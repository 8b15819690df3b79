"""Tracing track: where a company can get to, and the legs from one stop to the next."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from engine.railway_1825.edition import Stop, Train
from engine.railway_1825.hexes import End, Map, hex_of, opposite
from engine.railway_1825.state import Board, View


class Leg(NamedTuple):
    """Track from one stop to another with none between."""

    stop: str  # where it arrives
    hexes: tuple[str, ...]  # each one entered
    borders: int
    departure: int  # the first of the borders


class ReachedStop(NamedTuple):
    """All that a stop means to one company's routes."""

    name: str
    kind: str
    revenue: int
    in_city_hex: bool
    works: bool
    onward: tuple[Leg, ...] | None  # None if it is blocked


@dataclass(frozen=True, slots=True)
class Network:
    """All that can be traced from a company's tokens."""

    stops: dict[str, int]  # how many stops that count come before each, by the shortest way
    entries: dict[tuple[str, int], int]  # likewise for each hex, by the edge it is entered over
    borders: int


class Survey:
    """A board, laid out for tracing. What has been traced is kept."""

    def __init__(self, map_: Map, board: Board) -> None:
        self.map = map_
        self.board = board
        self.laid = {laid.hex: laid for laid in board.tiles}
        self.layouts = map_.printed | {laid.hex: map_.layout(*laid) for laid in board.tiles}
        self.occupants: dict[str, list[str]] = {}
        for company, city in board.tokens:
            self.occupants.setdefault(city, []).append(company)
        self._legs: dict[str, tuple[Leg, ...]] = {}
        self._reached: dict[str, tuple[ReachedStop, ...]] = {}
        self._networks: dict[tuple[str, Train | None], Network] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a survey without what has been traced, to which other threads may be adding."""
        return survey, (self.map, self.board)

    def stop(self, name: str) -> Stop:
        return self.layouts[hex_of(name)].stops[name]

    def has_stop(self, name: str) -> bool:
        layout = self.layouts.get(hex_of(name))
        return layout is not None and name in layout.stops

    def has_token(self, company: str, city: str) -> bool:
        return company in self.occupants.get(city, ())

    def free_slots(self, city: str) -> int:
        return self.stop(city).slots - len(self.occupants.get(city, ()))

    def blocks(self, company: str, stop: str) -> bool:
        occupants = self.occupants.get(stop)
        return occupants is not None and company not in occupants and not self.free_slots(stop)

    def is_works_of(self, company: str, stop: str) -> bool:
        return self.has_token(company, stop) and self.layouts[hex_of(stop)].tile.works

    def across(self, hex_: str, edge: int) -> tuple[str, int] | None:
        """The hex beyond an edge, and its own number for that edge."""
        neighbour = self.map.neighbours[hex_][edge]
        return (neighbour, opposite(edge)) if neighbour and neighbour in self.layouts else None

    def network(self, company: str, train: Train | None = None) -> Network:
        """Distances count the stops that this train counts; with no train, every stop."""
        if (company, train) not in self._networks:
            self._networks[company, train] = self._trace(company, train)
        return self._networks[company, train]

    def legs(self, stop: str) -> tuple[Leg, ...]:
        """Sorted, so that the same track gives the same legs whichever tiles make it."""
        if stop not in self._legs:
            self._legs[stop] = tuple(sorted(self._follow(hex_of(stop), stop, (), 0, 0)))
        return self._legs[stop]

    def reached_stops(self, company: str) -> tuple[ReachedStop, ...]:
        """The stops that a company's trains could call at. Dead ends of track leave no trace."""
        if company not in self._reached:
            self._reached[company] = tuple(self._visit(company))
        return self._reached[company]

    def _visit(self, company: str) -> Iterator[ReachedStop]:
        queue = deque(self.board.tokens_of(company))
        seen = set(queue)
        while queue:
            name = queue.popleft()
            stop, onward = self.stop(name), None if self.blocks(company, name) else self.legs(name)
            in_city_hex = stop.kind == "city" or bool(self.layouts[hex_of(name)].cities)
            works = self.is_works_of(company, name)
            yield ReachedStop(name, stop.kind, stop.revenue, in_city_hex, works, onward)
            for leg in onward or ():
                if leg.stop not in seen:
                    seen.add(leg.stop)
                    queue.append(leg.stop)

    def _trace(self, company: str, train: Train | None) -> Network:
        stops = dict.fromkeys(self.board.tokens_of(company), 0)
        entries: dict[tuple[str, int], int] = {}
        borders = 0
        # Ends of track to go to next, nearest first: passing a stop that counts goes to the back.
        queue: deque[tuple[str, End, int]] = deque(
            (hex_of(city), edge, 1)
            for city in stops
            for edge in self.layouts[hex_of(city)].onward.get(city, ())
        )
        while queue:
            hex_, leaving, distance = queue.popleft()
            assert isinstance(leaving, int)
            borders |= self.map.borders[hex_][leaving]
            entry = self.across(hex_, leaving)
            if entry is None or entry in entries:
                continue
            entries[entry] = distance
            hex_, edge = entry
            layout = self.layouts[hex_]
            for end in layout.onward.get(edge, ()):
                if isinstance(end, int):
                    queue.appendleft((hex_, end, distance))
                    continue
                stops.setdefault(end, distance)
                if self.blocks(company, end):
                    continue
                counts = train is None or train.counted(layout.stops[end])
                push = queue.append if counts else queue.appendleft
                for onward in layout.onward[end]:
                    if onward != edge:
                        push((hex_, onward, distance + counts))
        return Network(stops, entries, borders)

    def _follow(
        self, hex_: str, start: End, hexes: tuple[str, ...], borders: int, departure: int
    ) -> Iterator[Leg]:
        for end in self.layouts[hex_].onward.get(start, ()):
            if isinstance(end, str):
                yield Leg(end, hexes, borders, departure)
                continue
            border = self.map.borders[hex_][end]
            if not border & borders and (entry := self.across(hex_, end)):
                entered = (*hexes, entry[0])
                yield from self._follow(*entry, entered, borders | border, departure or border)


@lru_cache(maxsize=32)
def survey(map_: Map, board: Board) -> Survey:
    return Survey(map_, board)


def surveyed(view: View) -> Survey:
    return survey(view.setup.map, view.position.board)
