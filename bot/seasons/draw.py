"""Drawing a round's tables: even sizes, the fewest repeated opponents, and fair starting places."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, permutations
from typing import TypeAlias

from engine.core import Chance

Tables: TypeAlias = list[list[int]]  # of entrants' numbers
Earlier: TypeAlias = Sequence[Sequence[int]]  # the tables of earlier rounds, in starting order

# Counts and not times, so that a draw comes out the same on any machine.
_MOST_STEPS, _MOST_SWAPS_WEIGHED = 500, 40_000
_SHAKE_EVERY = 12  # steps, after which one swap is made blindly to leave a dead end


def table_sizes(entrants: int, wanted: int, allowed: Sequence[int]) -> list[int]:
    """As even as can be, and as near the wanted size. Empty if the game cannot seat so many.

    >>> table_sizes(22, 4, range(2, 7)), table_sizes(22, 4, range(4, 9))
    ([4, 4, 4, 4, 3, 3], [5, 5, 4, 4, 4])
    """
    counts = (
        tables
        for tables in range(1, entrants + 1)
        if entrants // tables in allowed and -(-entrants // tables) in allowed
    )
    count = min(counts, key=lambda tables: abs(Fraction(entrants, tables) - wanted), default=0)
    return [entrants // count + (table < entrants % count) for table in range(count)]


def draw(entrants: Sequence[int], sizes: Sequence[int], earlier: Earlier, chance: Chance) -> Tables:
    """A round's tables, each with its entrants in the order in which they start."""
    shuffled, chance = chance.shuffled("entrants", entrants)
    tables = [list(shuffled[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]
    return _in_starting_order(_Meetings(earlier).fewest(tables, chance), earlier)


class _Meetings:
    def __init__(self, earlier: Earlier) -> None:
        self._met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for table in earlier:
            for one, other in permutations(table, 2):
                self._met[one][other] += 1

    def fewest(self, tables: Tables, chance: Chance) -> Tables:
        """Move an entrant who would meet somebody again by the best swap, over and over."""
        best, least = tables, None
        for step in range(1, 1 + min(_MOST_STEPS, _MOST_SWAPS_WEIGHED // sum(map(len, tables)))):
            repeats = {
                (number, place): self._repeats(entrant, table)
                for number, table in enumerate(tables)
                for place, entrant in enumerate(table)
            }
            total = sum(repeats.values())
            if least is None or total < least:
                best, least = [list(table) for table in tables], total
            if total == 0 or len(tables) == 1:
                break
            clashing = [seat for seat, count in repeats.items() if count]
            (pick, turn), chance = chance.below("swaps", (len(clashing), len(repeats)))
            (number, place), seats = clashing[pick], list(repeats)
            others = [seat for seat in seats[turn:] + seats[:turn] if seat[0] != number]
            if step % _SHAKE_EVERY:
                others.sort(
                    key=lambda seat: self._after(tables, number, place, *seat) - repeats[seat]
                )
            other, other_place = others[0]
            here, there = tables[number], tables[other]
            here[place], there[other_place] = there[other_place], here[place]
        return best

    def _repeats(self, entrant: int, table: Sequence[int]) -> int:
        met = self._met[entrant]
        return sum(met.get(other, 0) for other in table)

    def _after(self, tables: Tables, number: int, place: int, other: int, other_place: int) -> int:
        """The repeats that two entrants would have once they had swapped."""
        one, two = tables[number][place], tables[other][other_place]
        both = self._repeats(one, tables[other]) + self._repeats(two, tables[number])
        return both - 2 * self._met[one].get(two, 0)


def _in_starting_order(tables: Tables, earlier: Earlier) -> Tables:
    """Whoever has started latest so far goes first. Of equals, whoever has gone first least."""
    lateness: defaultdict[int, Fraction] = defaultdict(Fraction)
    firsts = Counter(table[0] for table in earlier)
    for table in earlier:
        for place, entrant in enumerate(table):
            lateness[entrant] += Fraction(place, len(table) - 1) - Fraction(1, 2)
    return [sorted(table, key=lambda one: (-lateness[one], firsts[one])) for table in tables]
