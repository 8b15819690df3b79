"""Measuring a computer player: how long it thinks, and how often it wins."""

import math
import time
from typing import Any

from engine.core import Player, Seat
from engine.core.export import AnyMatch


class TimedPlayer:
    """Keeps the processor time of each of a player's choices."""

    def __init__(self, player: Player[Any, Any]) -> None:
        self._player = player
        self.seconds: list[float] = []

    def choose(self, view: Any, decision: int) -> Any:
        began = time.process_time()
        action = self._player.choose(view, decision)
        self.seconds.append(time.process_time() - began)
        return action


def margin_95(share: float, games: int) -> float:
    """Half the width of the 95% interval round a share of so many games."""
    return 1.96 * math.sqrt(share * (1 - share) / games)


def share_of_win(match: AnyMatch, seat: Seat) -> float:
    """A seat's part of a finished game's win, which is split between those who tie."""
    outcome = match.outcome()
    return 1 / len(outcome.winners) if outcome and seat in outcome.winners else 0
