"""The finder's exact search, by branch and bound: routes that share no track and reach a target.

A set of routes falls short of the ceiling by what each haul gives up against its most profitable
route, plus the toll of each border that nobody uses. So every choice lowers the ceiling, and a
branch is left once that is below the target. Amounts are in pence.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from engine.railway_1825.hexes import bits
from engine.railway_1825.tolls import PENCE, Candidate, Catalogue


def pack(
    fleet: Sequence[Catalogue], tolls: Mapping[int, int], target: int, step: int = PENCE
) -> list[Candidate] | None:
    """The best routes, if they earn the target. Every revenue is a multiple of `step`."""
    ceiling = sum(tolls.values()) + sum(one.count * one.top_profit for one in fleet)
    index = _Index(fleet, ceiling - target)
    unused = [_Border(bit, toll, index.crossing[bit]) for bit, toll in tolls.items()]
    search = _Search(index, [one.count for one in fleet], target, step)
    search.extend(index.losing_at_most(ceiling - target), unused, ceiling, earned=0)
    return search.best


class _Border(NamedTuple):
    bit: int
    toll: int
    crossing: int  # the candidates that use it


class _Entry(NamedTuple):
    loss: int  # against the most profitable route of its kind
    kind: int  # its haul's place in the fleet
    revenue: int
    candidate: Candidate


class _Index:
    """The candidates that give up no more than a slack.

    A set of them is an integer with a bit for each, those that give up least lowest.
    """

    def __init__(self, fleet: Sequence[Catalogue], slack: int) -> None:
        self.top_profits = [catalogue.top_profit for catalogue in fleet]
        distinct = {
            (kind, candidate.borders, PENCE * candidate.pairing.revenue): candidate
            for kind, catalogue in enumerate(fleet)
            for candidate in catalogue.within(slack)
        }
        self.entries = [
            _Entry(self.top_profits[kind] - candidate.profit, kind, revenue, candidate)
            for (kind, _, revenue), candidate in distinct.items()
        ]
        self.entries.sort(key=lambda entry: entry.loss)
        self.losses = [entry.loss for entry in self.entries]
        self.of_kind = [0] * len(fleet)
        self.crossing: defaultdict[int, int] = defaultdict(int)
        self._alike: defaultdict[tuple[int, int], int] = defaultdict(int)
        earning: defaultdict[int, int] = defaultdict(int)
        for number, (_, kind, revenue, candidate) in enumerate(self.entries):
            bit = 1 << number
            self.of_kind[kind] |= bit
            self._alike[candidate.borders, revenue] |= bit
            earning[revenue] |= bit
            for border in bits(candidate.borders):
                self.crossing[border] |= bit
        self._revenues = sorted(earning)
        from_the_top = (earning[revenue] for revenue in reversed(self._revenues))
        self._earning = [*accumulate(from_the_top, or_, initial=0)][::-1]
        self._outrun = [
            sum(self.of_kind[kind] for kind, other in enumerate(fleet) if haul.outruns(other.haul))
            for haul in (catalogue.haul for catalogue in fleet)
        ]
        self._clear: dict[int, int] = {}

    def losing_at_most(self, loss: int) -> int:
        return (1 << bisect_right(self.losses, loss)) - 1

    def earning_at_least(self, revenue: int) -> int:
        return self._earning[bisect_left(self._revenues, revenue)]

    def by_shorter_trains(self, entry: _Entry) -> int:
        """The same track for the same revenue, run by a train that this one could stand in for."""
        return self._alike[entry.candidate.borders, entry.revenue] & self._outrun[entry.kind]

    def clear_of(self, borders: int) -> int:
        if borders not in self._clear:
            crossing = 0
            for border in bits(borders):
                crossing |= self.crossing[border]
            self._clear[borders] = ~crossing
        return self._clear[borders]


class _Search:
    """A search for routes.

    A set that reaches the target becomes the best, and raises the target.
    """

    def __init__(self, index: _Index, idle: list[int], target: int, step: int) -> None:
        self.best: list[Candidate] | None = None
        self._index = index
        self._idle = idle  # how many hauls of each kind have no route yet
        self._chosen: list[Candidate] = []
        self._target = target
        self._step = step

    def extend(self, live: int, unused: list[_Border], ceiling: int, earned: int) -> None:
        """Add to the chosen routes from `live`. `unused` are the tolled borders that are left."""
        if earned >= self._target:
            self.best, self._target = self._chosen.copy(), earned + self._step
        while live:
            # A border that no candidate can use costs its toll, which may rule out more of them.
            usable = []
            for border in unused:
                if live & border.crossing:
                    usable.append(border)
                else:
                    ceiling -= border.toll
            unused = usable
            affordable, spare = self._affordable(live, ceiling - self._target)
            if affordable != live:
                live = affordable
                continue
            choices = self._fewest_choices(live, unused, spare)
            self._try_each(choices, live, unused, ceiling, earned)
            live &= ~choices

    def _try_each(
        self, choices: int, live: int, unused: list[_Border], ceiling: int, earned: int
    ) -> None:
        """The choices all cross one border, so at most one of them is run."""
        index, idle = self._index, self._idle
        others = sum(idle) - 1
        for choice in bits(choices):
            loss, kind, revenue, candidate = entry = index.entries[choice.bit_length() - 1]
            # Giving a route to the shortest train that can run it loses nothing.
            if choices & index.by_shorter_trains(entry):
                continue
            left = live & index.clear_of(candidate.borders) if others else 0
            if idle[kind] == 1:
                left &= ~index.of_kind[kind]
            # One of the other hauls must earn at least an even share of what is lacking.
            lacking = self._target - earned - revenue
            if lacking > 0 and not (left and left & index.earning_at_least(lacking // others)):
                continue
            idle[kind] -= 1
            self._chosen.append(candidate)
            self.extend(
                left & index.losing_at_most(ceiling - loss - self._target),
                [border for border in unused if not border.bit & candidate.borders],
                ceiling - loss,
                earned + revenue,
            )
            self._chosen.pop()
            idle[kind] += 1

    def _affordable(self, live: int, slack: int) -> tuple[int, int]:
        """The candidates that still fit if every other haul gives up its least, and the room."""
        index, kinds = self._index, []
        for kind, count in enumerate(self._idle):
            least = index.top_profits[kind]  # which a haul gives up by not running
            if offered := live & index.of_kind[kind]:
                least = min(least, index.losses[(offered & -offered).bit_length() - 1])
                kinds.append((offered, least))
            slack -= count * least
        affordable = 0
        if slack >= 0:
            for offered, least in kinds:
                affordable |= offered & index.losing_at_most(least + slack)
        return affordable, slack

    def _fewest_choices(self, live: int, unused: Sequence[_Border], spare: int) -> int:
        """The candidates across a dear border that few can use, or else across any border."""
        if not unused:
            borders = self._index.entries[(live & -live).bit_length() - 1].candidate.borders
            return live & self._index.crossing[borders & -borders]
        breadths = [
            (live & crossing).bit_count() / (toll if toll <= spare else spare + 1)
            for _, toll, crossing in unused
        ]
        return live & unused[breadths.index(min(breadths))].crossing
