"""Putting a turn together, step by step."""

from collections.abc import Sequence
from random import Random

from engine.core.automation import Advice
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings
from engine.railway_1825.defaults import default
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate import building, offers, trading, treasury
from engine.railway_1825.magnate import reasons as why
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting
from engine.railway_1825.turns import Sketch


class Magnate:
    """The stronger computer player. It keeps no memory, so it can take over a seat at any point."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View, decision: int) -> do.Turn:
        return do.Turn(tuple(step.action for step in self.advise(Sketch(view))))

    def advise(self, sketch: Sketch) -> list[why.Step]:
        """The steps that finish a turn, each with its reason."""
        steps: list[why.Step] = []
        while not sketch.complete:
            before = sketch
            for step in self._plan(sketch.view):
                if sketch.complete or not allowed(sketch.view, step.action):
                    break
                sketch = sketch.then(step.action)
                steps.append(step)
            if sketch is before:
                steps.append(Advice(default(sketch.view), why.ByDefault()))
                sketch = sketch.then(steps[-1].action)
        return steps

    def _plan(self, view: View) -> Sequence[why.Step]:
        """What to do next. With no plan, the step's default is taken."""
        wait = waiting(view)
        assert wait
        match wait.step:
            case "stock":
                return trading.plan(view)
            case "build":
                return building.plan(view, self._random)
            case "run":
                return treasury.lease(view) or [_best_run(view)]
            case "dividend":
                return [treasury.dividend(view)]
            case "trains":
                return treasury.purchase(view)
            case "offer":
                return [offers.answer(view)]
            case "home" | "discard":
                return []


def _best_run(view: View) -> why.Step:
    best = earnings.best_routes(view)
    return Advice(do.Run(best.routes), why.BestRun(best.revenue))
