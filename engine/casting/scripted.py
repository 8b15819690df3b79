"""A player for `backlot simulate`. It cannot write or read a face, so people never meet it."""

from random import Random

from engine.casting import actions as do
from engine.casting.legality import legal
from engine.casting.state import Phase, View


class Scripted:
    """Goes through a round in the fewest moves, guessing each time."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View, decision: int) -> do.Action:
        if view.position.phase is not Phase.CASTING:
            return self._random.choice(legal(view))
        if not view.unplaced:
            return do.Box()
        free = [face for face in range(len(view.line_up)) if face not in view.draft.values()]
        return do.Place(view.unplaced[0], self._random.choice(free))
