"""The finder's exact search: routes that share no track and come near enough to the ceiling.

A set of routes falls short of the ceiling by what each haul gives up against its most profitable
route, plus the toll of each border that nobody uses. The search keeps that within a given slack.
A set of candidates is an integer with a bit for each, those that give up least lowest.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.railway_1825.hexes import bits
from engine.railway_1825.tolls import Candidate, Catalogue


def pack(
    fleet: Sequence[Catalogue], tolls: Mapping[int, int], slack: int
) -> list[Candidate] | None:
    return _Packing(fleet, tolls, slack).solve()


class _Packing:
    def __init__(self, fleet: Sequence[Catalogue], tolls: Mapping[int, int], slack: int) -> None:
        self._fleet = fleet
        self._tolls = tolls
        self._slack = slack
        found = [(one.top_profit - c.profit, one, c) for one in fleet for c in one.within(slack)]
        found.sort(key=lambda entry: entry[0])
        self._losses = [loss for loss, _, _ in found]
        self._candidates = [(catalogue, candidate) for _, catalogue, candidate in found]
        self._offered = dict.fromkeys(fleet, 0)
        self._crossing: defaultdict[int, int] = defaultdict(int)
        for number, (catalogue, candidate) in enumerate(self._candidates):
            self._offered[catalogue] |= 1 << number
            for border in bits(candidate.borders):
                self._crossing[border] |= 1 << number

    def solve(self) -> list[Candidate] | None:
        counts = {catalogue: catalogue.count for catalogue in self._fleet}
        return self._search((1 << len(self._losses)) - 1, counts, list(self._tolls), self._slack)

    def _search(
        self, live: int, idle: Mapping[Catalogue, int], unused: Sequence[int], slack: int
    ) -> list[Candidate] | None:
        """Choose from `live` for the hauls still `idle`. `unused` are the tolled borders left."""
        live &= (1 << bisect_right(self._losses, slack)) - 1
        usable = [border for border in unused if live & self._crossing[border]]
        slack -= sum(self._tolls[border] for border in unused if border not in usable)
        if sum(count * self._least_loss(one, live) for one, count in idle.items()) > slack:
            return None
        if not live:
            return []
        choices = self._fewest_choices(live, usable, slack)
        for choice in bits(choices):
            number = choice.bit_length() - 1
            catalogue, candidate = self._candidates[number]
            left = live if idle[catalogue] > 1 else live & ~self._offered[catalogue]
            for border in bits(candidate.borders):
                left &= ~self._crossing[border]
            rest = self._search(
                left & ~(choices & (choice - 1)),
                {**idle, catalogue: idle[catalogue] - 1},
                [border for border in usable if not border & candidate.borders],
                slack - self._losses[number],
            )
            if rest is not None:
                return [candidate, *rest]
        return self._search(live & ~choices, idle, usable, slack)

    def _least_loss(self, catalogue: Catalogue, live: int) -> int:
        """A haul that does not run gives up its whole profit."""
        if first := next(bits(live & self._offered[catalogue]), 0):
            return min(self._losses[first.bit_length() - 1], catalogue.top_profit)
        return catalogue.top_profit

    def _fewest_choices(self, live: int, usable: Sequence[int], slack: int) -> int:
        """The candidates across a dear border that few can use, or else those of one haul."""
        if not usable:
            return next(live & offered for offered in self._offered.values() if live & offered)

        def breadth(border: int) -> float:
            return (live & self._crossing[border]).bit_count() / min(self._tolls[border], slack + 1)

        return live & self._crossing[min(usable, key=breadth)]
