"""How a game stood as each round ended.

No stored state shows that: the move that ends a round runs on into the next, where privates pay
and home tokens go down, and it may pass through whole rounds in which nobody has a choice.
"""

from typing import Any

from engine.railway_1825 import actions as do
from engine.railway_1825 import moves
from engine.railway_1825.play import Play
from engine.railway_1825.setup import Setup
from engine.railway_1825.state import Position, View
from engine.railway_1825.turns import Sketch


class _RecordingPlay(Play):
    def __init__(self, setup: Setup, position: Position) -> None:
        super().__init__(setup, position)
        self.round_ends: list[Position] = []

    def update(self, **changes: Any) -> None:
        before = self.position
        super().update(**changes)
        if self.position.round != before.round:
            self.round_ends.append(before)


def round_ends(view: View, move: do.Move) -> list[Position]:
    """The last position of each round that a legal move ends. `view` is its maker's, before it."""
    assert view.seat is not None
    *earlier, last = move.actions if isinstance(move, do.Turn) else (move,)
    # Only a turn's last action can end a round.
    play = _RecordingPlay(view.setup, Sketch.of(view, earlier).view.position)
    moves.perform(play, view.seat, last)
    moves.settle(play)
    return play.round_ends
