"""What a game supplies so that it can be practised against computers, and taught."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic

from bot.game.view import TableView
from bot.messages.controls import Part
from bot.messages.custom_ids import ControlRef
from engine.core import Player
from engine.core.export import AnyRules
from engine.core.phrases import Text, phrase
from engine.core.rules import ActionT, EventT, ViewT
from renders.picture import Picture

LEARNER = 0  # the seat of whoever practises

_CAN_WAIT = phrase("That can wait until after the lesson.")


@dataclass(frozen=True, slots=True)
class Step(Generic[ActionT, EventT, ViewT]):
    """One idea of a lesson, shown above the prompt until the learner has done what it asks."""

    text: Text
    # The learner's moves that go ahead. Any other changes nothing, and is answered with `steer`.
    allows: Callable[[ViewT, ActionT], bool] = lambda view, action: True
    steer: Text = _CAN_WAIT
    # Whether the step is over, given all the events since it began. It is asked after each move,
    # whoever made it. With none, the step ends with the learner's next move.
    until: Callable[[Sequence[EventT]], bool] | None = None
    tip: Text = ""  # shown on any page that the learner opens, unless its `Reply` has one
    # In place of the game's prompts and its other buttons, where those would be too much.
    prompts: Callable[[TableView[ViewT]], Sequence[Part]] | None = None
    picture: Callable[[TableView[ViewT]], Picture] | None = None  # in place of the last move's
    tells_story: bool = True  # of the moves since the learner's last


@dataclass(frozen=True, slots=True)
class Lesson(Generic[ActionT, EventT, ViewT]):
    """A game on a chosen seed. How far it has come is worked out from the moves that stand."""

    seed: str  # which has no salt. Change it with the steps: lessons under way then lapse
    players: int
    steps: Sequence[Step[ActionT, EventT, ViewT]]
    closing: Text  # shown when every step is over
    options: Mapping[str, str] = field(default_factory=dict)  # the rules'
    # Who plays the other seats during the lesson, if not the usual computer.
    opponent: Callable[[AnyRules, Random], Player[ViewT, ActionT]] | None = None
    names: Sequence[Text] = ()  # the opponents', in place of Computer A, B, ...
    texts: Sequence[Text] = ()  # what the opponents can write, saved as texts 0, 1, ...
    shows_replies: bool = True  # or else the story and the picture keep to the learner's own move


@dataclass(frozen=True, slots=True)
class Copying:
    """Lets anyone try a position out. Its state must hold no secret, no chance and no text."""

    # The `custom_id` of a copy's button that takes a turn back to the real game.
    carry_back: Callable[[ControlRef], str] | None = None


@dataclass(frozen=True, slots=True)
class Practice(Generic[ActionT, EventT, ViewT]):
    """A game with a stand-in can be played freely, and one without only as far as its lesson."""

    players: int = 3
    options: Mapping[str, str] = field(default_factory=dict)  # the rules', outside the lesson
    lesson: Lesson[ActionT, EventT, ViewT] | None = None
    copying: Copying | None = None
