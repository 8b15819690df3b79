"""A turn as one move: trying it out in private, and playing it whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.core import Refused, Seat
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings, legality, moves
from engine.railway_1825.events import Event
from engine.railway_1825.play import Play
from engine.railway_1825.state import View
from engine.railway_1825.steps import DUTIES, StepName, waiting

LONGEST_TURN = 60  # actions; only selling one share at a time could come near it
_IDLING = (do.Run(), do.Dividend(pay=False))


@dataclass(frozen=True, slots=True)
class Sketch:
    """Some of a turn, played on a copy of the game.

    Steps that leave no choice are taken, except the last: only its player ends a sketched turn.
    """

    view: View
    actions: tuple[do.Action, ...] = ()
    events: tuple[Event, ...] = ()
    complete: bool = False  # play has passed to somebody else, or the game is over

    @classmethod
    def of(cls, view: View, actions: Sequence[do.Action]) -> "Sketch":
        sketch = cls(view)
        for action in actions:
            sketch = sketch.then(action)
        return sketch

    @property
    def step(self) -> StepName | None:
        """The step that the sketch's player is to take next."""
        wait = waiting(self.view)
        return wait.step if wait and self.view.seat in wait.seats and not self.complete else None

    @property
    def turn(self) -> do.Turn:
        return do.Turn(self.actions)

    def then(self, action: do.Action) -> "Sketch":
        """The sketch with one more action, or `Refused`."""
        if self.complete:
            raise Refused("Nothing more can be done in this turn.")
        if len(self.actions) == LONGEST_TURN:
            raise Refused(
                "A turn has at most {most} steps. Sell in larger lots.", most=LONGEST_TURN
            )
        view, seat = self.view, self.view.seat
        legality.check(view, action)
        assert seat is not None
        play = Play(view.setup, view.position)
        moves.perform(play, seat, action)
        complete = isinstance(action, do.EndTurn | do.Resign) or not take_forced_steps(play, seat)
        after = View(view.setup, play.position, seat)
        return Sketch(after, (*self.actions, action), self.events + play.step().events, complete)

    def skipping_to(self, action: do.Action) -> "Sketch":
        """Like `then`, but first stop building and run the best routes, if the action is later."""
        sketch = self
        if sketch.step == "build" and isinstance(action, _after("build")):
            sketch = sketch.then(do.EndBuild())
        if sketch.step == "run" and isinstance(action, _after("run")):
            sketch = sketch.then(do.Run(earnings.best_routes(sketch.view).routes))
        # With nothing to run, that step and the dividend have been taken already.
        if sketch.step == "trains" and not sketch.view.turn.revenue:
            if action in _IDLING:
                return sketch
            if isinstance(action, do.Dividend):
                raise Refused("There is no revenue to pay out.")
        return sketch.then(action)

    def finished(self) -> "Sketch":
        """The sketch with its turn ended. Raises `Refused` if something must still be decided."""
        return self if self.complete else self.skipping_to(do.EndTurn())

    def finished_by(self, choose: Callable[[View], do.Action]) -> "Sketch":
        sketch = self
        while not sketch.complete:
            sketch = sketch.then(choose(sketch.view))
        return sketch


def whole_turn(view: View, choose: Callable[[View], do.Action]) -> do.Turn:
    """The turn that comes of making each choice in this way."""
    return Sketch(view).finished_by(choose).turn


def take_forced_steps(play: Play, seat: Seat) -> bool:
    """Take the seat's forced steps, and say whether it is still awaited."""
    while (wait := waiting(play.view)) and seat in wait.seats:
        action = legality.forced(play.view)
        if action is None or isinstance(action, do.EndTurn):
            return True
        moves.perform(play, wait.seats[0], action)
    return False


def _after(step: StepName) -> tuple[type[do.Action], ...]:
    """The kinds of action that belong only to the later steps of a company's turn."""
    steps: list[StepName] = ["build", "run", "dividend", "trains"]
    later = (kind for one in steps[steps.index(step) + 1 :] for kind in DUTIES[one].actions)
    return tuple(kind for kind in later if kind not in DUTIES[step].actions)
