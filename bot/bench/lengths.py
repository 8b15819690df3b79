"""Measure what the lobby's estimates come from: `python -m bot.bench.lengths [GAME]...`

Run it after a change to a game's bundled edition or its default computer player.
"""

import json
import sys
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from bot.game import AnyGame
from bot.game.length import Length
from bot.game.simulation import MANUAL, simulate
from bot.registry import GAMES
from data.lengths import FILE, Measured, measured_lengths
from engine.core import Refused
from engine.core.export import AnyRules

GAMES_A_CASE = 60


def measure(game: AnyGame, length: Length) -> dict[str, dict[int, Measured]]:
    values = {setting.key: setting.values for setting in game.settings}
    cases: dict[str, dict[int, Measured]] = {}
    for chosen in product(*(values[key] for key in length.options)):
        options = dict(zip(length.options, chosen, strict=True))
        rules, case = game.rules.load(game.edition(), options), length.case(options)
        for players in rules.table_sizes():
            try:
                measured = _measure_case(game, length, rules, players)
            except Refused:  # so many players need another option
                continue
            cases.setdefault(case, {})[players] = measured
            print(game.id, case, players, measured, file=sys.stderr)
    return cases


def _measure_case(game: AnyGame, length: Length, rules: AnyRules, players: int) -> Measured:
    """The days are the mean of the middle half, which is steadier than the median.

    With three players the median flips between two peaks: their zones lie with the order of play,
    or against it.
    """
    kinds, paces = [next(iter(game.computers.players))] * players, [MANUAL] * players
    size = length.size(rules, rules.pinned()[1], players)
    games = [simulate(game, rules, kinds, paces, f"length:{n}")[1] for n in range(GAMES_A_CASE)]
    middle = sorted(pace.days for pace in games)[len(games) // 4 : -len(games) // 4]
    moves = fmean(sum(map(len, pace.sittings)) for pace in games)
    return Measured(*(float(f"{figure / size:.3g}") for figure in (fmean(middle), moves)))


def main(wanted: Sequence[str]) -> None:
    fresh = {
        name: measure(game, game.formats.length)
        for name, game in GAMES.items()
        if game.formats.length and name in (wanted or GAMES)
    }
    games = (
        f"  {json.dumps(name)}: {{\n"
        + ",\n".join(f"    {json.dumps(case)}: {json.dumps(row)}" for case, row in cases.items())
        + "\n  }"
        for name, cases in sorted((measured_lengths() | fresh).items())
    )
    FILE.write_text("{\n" + ",\n".join(games) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
