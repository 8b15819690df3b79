"""How a draft is stored, and how it is replayed.

A decision stays open when another player resigns, though shares and companies then change hands.
So each step is stored with the holders that it dealt with, and is dropped if they are different.
"""

from dataclasses import dataclass

from pydantic import TypeAdapter

from engine.core import Refused
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.salvage import Dropped, LeftOut
from engine.railway_1825.turns import Sketch


@dataclass(frozen=True, slots=True)
class _Step:
    action: do.Action
    holders: tuple[int, ...]


# Release 0.2.0 stored bare actions.
_STEPS_JSON = TypeAdapter(tuple[_Step | do.Action, ...])


def as_json(view: View, sketch: Sketch) -> str:
    """`view` is the game before the sketch."""
    steps = tuple(_Step(action, _holders(view, action)) for action in sketch.actions)
    return _STEPS_JSON.dump_json(steps).decode() if steps else ""


def replay(view: View, stored: str) -> tuple[Sketch, LeftOut]:
    """Replay a stored draft up to its first step that is illegal or has changed its meaning."""
    steps = [
        step if isinstance(step, _Step) else _Step(step, _holders(view, step))
        for step in _STEPS_JSON.validate_json(stored or "[]")
    ]
    sketch = Sketch(view)
    for number, step in enumerate(steps):
        try:
            longer = sketch.then(step.action)
            if step.holders != _holders(view, step.action):
                raise Refused("Somebody who held that company's shares has left the game.")
        except Refused as refusal:
            later = tuple(other.action for other in steps[number + 1 :])
            return sketch, LeftOut((Dropped(step.action, refusal.text),), later)
        sketch = longer
    return sketch, LeftOut()


def _holders(view: View, action: do.Action) -> tuple[int, ...]:
    """Who answers for the seller of a train, or what each player holds of a traded company."""
    match action:
        case do.OfferForTrain(seller):
            return (view.position.operator(seller),)
        case do.Buy(company) | do.Sell(company):
            return tuple(player.holding(company) for player in view.position.players)
        case _:
            return ()
