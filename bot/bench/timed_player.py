"""Timing a computer player."""

import time
from typing import Any

from engine.core import Player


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
