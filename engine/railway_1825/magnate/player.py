"""Putting a turn together, step by step."""

from collections.abc import Sequence
from random import Random

from engine.railway_1825 import actions as do
from engine.railway_1825.defaults import default
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate import building, offers, trading, treasury
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting
from engine.railway_1825.turns import Sketch


class Magnate:
    """The stronger computer player. It keeps no memory, so it can take over a seat at any point."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View, decision: int) -> do.Turn:
        sketch = Sketch(view)
        while not sketch.complete:
            before = sketch
            for action in self._plan(sketch.view):
                if sketch.complete or not allowed(sketch.view, action):
                    break
                sketch = sketch.then(action)
            if sketch is before:
                sketch = sketch.then(default(sketch.view))
        return sketch.turn

    def _plan(self, view: View) -> Sequence[do.Action]:
        """What to do next. With no plan, the step's default is taken."""
        wait = waiting(view)
        assert wait
        match wait.step:
            case "stock":
                return trading.plan(view)
            case "build":
                return building.plan(view, self._random)
            case "run":
                return treasury.lease(view)
            case "dividend":
                return [treasury.dividend(view)]
            case "trains":
                return treasury.purchase(view)
            case "offer":
                return [offers.answer(view)]
            case "home" | "discard":
                return []
