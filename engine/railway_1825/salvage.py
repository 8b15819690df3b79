"""Taking those steps of a plan that still work, and saying what became of the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.core import Refused
from engine.core.phrases import Text, phrase
from engine.railway_1825 import actions as do
from engine.railway_1825.plans import Steps, earned
from engine.railway_1825.steps import DUTIES, StepName
from engine.railway_1825.turns import Sketch

# The stages of a turn, in order. A turn never returns to an earlier one.
_STAGES: dict[StepName, int] = {
    "stock": 0,
    "home": 0,
    "build": 0,
    "run": 1,
    "dividend": 2,
    "trains": 3,
    "offer": 3,
    "discard": 3,
}


class Dropped(NamedTuple):
    action: do.Action
    reason: Text


@dataclass(frozen=True, slots=True)
class LeftOut:
    """The steps of a plan or a draft that were not taken."""

    dropped: tuple[Dropped, ...] = ()
    later: tuple[do.Action, ...] = ()  # not tried, because the player has a choice to make first

    def __bool__(self) -> bool:
        return bool(self.dropped or self.later)


def remaining(steps: Steps, sketch: Sketch) -> list[do.Action]:
    """The plan's steps that the sketch has neither taken nor gone past."""
    if sketch.step is None:
        return []
    taken, left = Counter(sketch.actions), []
    for action in steps.actions:
        taken[action] -= 1
        # The engine may have ended the building by itself, and then a planned tile is still news.
        gone_past = sketch.actions and _stage(action) < _STAGES[sketch.step]
        if taken[action] < 0 and not gone_past:
            left.append(action)
    return left


def salvage(steps: Steps, sketch: Sketch) -> tuple[Sketch, LeftOut]:
    """Add the remaining steps that can be taken, as far as a choice that the plan leaves open."""
    actions, dropped = remaining(steps, sketch), list[Dropped]()
    built_instead = any(action not in steps.actions for action in sketch.actions)
    for number, action in enumerate(actions):
        if _would_skip_a_choice(sketch, action, () if built_instead else dropped):
            return sketch, LeftOut(tuple(dropped), tuple(actions[number:]))
        try:
            sketch = steps.take(sketch, action)
        except Refused as refusal:
            dropped.append(Dropped(action, refusal.text))
            continue
        # A best run is taken even if nothing is left of it.
        if isinstance(action, do.Run) and action.routes and not earned(sketch):
            dropped.append(Dropped(action, phrase("There is no route that it can run.")))
    return sketch, LeftOut(tuple(dropped))


def _would_skip_a_choice(sketch: Sketch, action: do.Action, dropped: Sequence[Dropped]) -> bool:
    if sketch.step == "build" and action == do.EndBuild():
        return bool(dropped)
    if sketch.step == "home":
        return not isinstance(action, do.ChooseHome)
    return sketch.step is not None and _stage(action) > _STAGES[sketch.step]


def _stage(action: do.Action) -> int:
    return min(_STAGES[step] for step, duty in DUTIES.items() if isinstance(action, duty.actions))
