"""Points by place, and the standings."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from bot.store.seasons import Entrant, Season, SeasonTable
from engine.core import Chance
from engine.core.phrases import Number

MOST_POINTS = 60  # it divides evenly at tables of up to seven
# Sums of fractions are slow, so points are added in parts. These are whole at a table of any size,
# and so is their mean over any number of rounds.
_PARTS = math.lcm(*range(1, 13)) ** 2


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    points: Fraction
    wins: int  # as the games' results have them, so shared ones and the final's too
    outright_wins: int  # before the final
    played: int
    opposition: Fraction  # the mean of their opponents' points a game
    final_place: int | None


def points(places: Sequence[int]) -> list[Fraction]:
    """A share of the most for each opponent beaten, and half for a tie.

    So the mean is the same at a table of any size.

    >>> [list(map(int, points(places))) for places in ([1, 2, 3, 4], [2, 1, 3], [1, 1, 3, 4])]
    [[60, 40, 20, 0], [30, 60, 0], [50, 50, 20, 0]]
    """
    halves = (sum((own < other) + (own <= other) for other in places) - 1 for own in places)
    return [Fraction(MOST_POINTS * half, 2 * (len(places) - 1)) for half in halves]


def shown(score: Fraction) -> Number:
    return Number(float(score), decimals=1)


def standings(season: Season) -> list[Standing]:
    """A recused moderator is last, whatever their points."""
    return sorted(by_merit(season), key=lambda row: row.entrant.recused)


@lru_cache(maxsize=4)  # one message asks several times
def by_merit(season: Season) -> tuple[Standing, ...]:
    """By place in the final, then points, outright wins, the opposition's strength, and lot."""
    earned: defaultdict[int, list[int]] = defaultdict(list)
    opponents: defaultdict[int, list[int]] = defaultdict(list)
    wins = Counter(number for table in season.tables for number in table.winners)
    outright_wins: Counter[int] = Counter()
    in_final: dict[int, int] = {}
    for table, places in _results(season):
        if season.is_final(table.round):
            in_final = dict(zip(table.entrants, places, strict=True))
            continue
        for number, score in zip(table.entrants, _points_in_parts(places), strict=True):
            earned[number].append(score)
            opponents[number] += [other for other in table.entrants if other != number]
            outright_wins[number] += table.winners == (number,)
    a_game = {number: sum(scores) // len(scores) for number, scores in earned.items()}
    by_lot, _ = Chance.seeded(season.seed, season.salt).shuffled("ties", season.entrants)
    rows = []
    for entrant in by_lot:
        number, met = entrant.number, opponents[entrant.number]
        rows.append(
            Standing(
                entrant,
                Fraction(sum(earned[number]), _PARTS),
                wins[number],
                outright_wins[number],
                len(earned[number]),
                Fraction(sum(a_game[other] for other in met), _PARTS * max(len(met), 1)),
                in_final.get(number),
            )
        )

    def rank(row: Standing) -> tuple[float, ...]:
        place = row.final_place or len(in_final) + 1
        return place, -float(row.points), -row.outright_wins, -float(row.opposition)

    return tuple(sorted(rows, key=rank))


def champion(season: Season) -> Entrant | None:
    """The highest of those who saw the season through."""
    eligible = (row.entrant for row in standings(season) if row.entrant.contends)
    return next(eligible, None) if season.stage == "finished" else None


def _results(season: Season) -> list[tuple[SeasonTable, tuple[int, ...]]]:
    return [(table, table.places) for table in season.tables if table.places]


@lru_cache(maxsize=256)
def _points_in_parts(places: tuple[int, ...]) -> list[int]:
    return [int(score * _PARTS) for score in points(places)]
