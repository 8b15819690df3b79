"""How long a game is likely to take, from games that were played on the calendar."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from data.lengths import Measured, measured_lengths


@dataclass(frozen=True, slots=True)
class Length:
    """`python -m bot.bench.lengths` measures a game that has one, for each number of players."""

    options: Sequence[str] = ()  # each combination of their values is measured
    # What length is in proportion to, from an edition and the options that are not measured.
    size: Callable[[Any, Mapping[str, str], int], float] = lambda rules, options, players: 1
    seconds_a_move: int = 18  # a guess, for a game that is played at one sitting

    def case(self, options: Mapping[str, str]) -> str:
        return " ".join(f"{key}={options[key]}" for key in self.options)

    def likely(self, rules: Any, options: Mapping[str, str], players: int, people: int) -> Measured:
        """Computers take no time, so the people play their share of a game of their own."""
        by_players = measured_lengths()[rules.game][self.case(options)]
        nearest = min(by_players, key=lambda measured: abs(measured - people))
        size = self.size(rules, options, nearest) * people / players
        return Measured(by_players[nearest].days * size, by_players[nearest].moves * size)
