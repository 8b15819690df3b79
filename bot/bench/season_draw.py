"""`backlot bench draw`: how long a season's draw takes, and how often a pair meets twice."""

import time
from collections import Counter
from itertools import combinations

from bot.seasons.draw import Tables, draw, table_sizes
from engine.core import Chance

_ROUNDS, _SIZE, _ALLOWED = 3, 4, range(2, 7)
_SEASONS_OF_20 = 300


def season_draw() -> dict[str, float]:
    every = {entrants: _season(entrants, "bench") for entrants in range(4, 201)}
    twenties = [_season(20, f"bench {number}")[0] for number in range(_SEASONS_OF_20)]
    return {
        "slowest_draw_ms": round(1000 * max(slowest for _, slowest in every.values())),
        "most_entrants_with_a_repeat": max(n for n, (repeats, _) in every.items() if repeats),
        "seasons_of_20": _SEASONS_OF_20,
        "seasons_of_20_with_a_repeat": sum(map(bool, twenties)),
    }


def _season(entrants: int, seed: str) -> tuple[int, float]:
    """The meetings that are repeats, and the seconds of the slowest draw."""
    tables: Tables = []
    sizes, slowest = table_sizes(entrants, _SIZE, _ALLOWED), 0.0
    for round_ in range(_ROUNDS):
        began = time.process_time()
        tables += draw(range(entrants), sizes, tables, Chance.seeded(f"{seed}:{entrants}:{round_}"))
        slowest = max(slowest, time.process_time() - began)
    pairs = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return pairs.total() - len(pairs), slowest
