"""Everything that the GM and the players can do."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.lca.sheets import Sheet, Status
from engine.lca.state import Actor, Attempt, Harm, Intent, Ordering, Text


@dataclass(frozen=True, slots=True)
class Title:
    title: Text
    type: Literal["title"] = "title"


@dataclass(frozen=True, slots=True)
class Scene:
    name: Text
    spotlight: bool = False  # it waits for every player
    type: Literal["scene"] = "scene"


@dataclass(frozen=True, slots=True)
class Narrate:
    """The GM's word as 0.2.0 logged it. Unlike `Say`, it leaves the spotlight alone."""

    words: Text
    type: Literal["narrate"] = "narrate"


@dataclass(frozen=True, slots=True)
class Say:
    """Post as a character or, with none, as the narrator."""

    words: Text
    character: int | None = None
    type: Literal["say"] = "say"


@dataclass(frozen=True, slots=True)
class Pass:
    """Let the scene go on without a post."""

    type: Literal["pass"] = "pass"


@dataclass(frozen=True, slots=True)
class Spotlight:
    """Wait for these players now, and after each of the GM's posts until the scene ends."""

    seats: tuple[Seat, ...]
    type: Literal["spotlight"] = "spotlight"


@dataclass(frozen=True, slots=True)
class Cast:
    actor: Actor
    role: Text
    occupation: Text
    status: Status
    type: Literal["cast"] = "cast"


@dataclass(frozen=True, slots=True)
class Support:
    name: Text
    sheet: Sheet
    occupation: Text | None = None
    count: int = 1
    after: int = 0  # how many of this name there have been, so that numbers go on from there
    type: Literal["support"] = "support"


@dataclass(frozen=True, slots=True)
class Drop:
    character: int
    type: Literal["drop"] = "drop"


@dataclass(frozen=True, slots=True)
class Rename:
    character: int
    name: Text
    whole_group: bool = False  # the other goons of their group too
    type: Literal["rename"] = "rename"


@dataclass(frozen=True, slots=True)
class HandOver:
    to: Seat
    type: Literal["hand-over"] = "hand-over"


@dataclass(frozen=True, slots=True)
class Correct:
    """Set a character's figures outright, for this film only."""

    character: int
    sheet: Sheet
    status: Status
    wounds: Literal[0, 1, 2]
    stunned: int
    unconscious: bool
    fame_spent: int
    type: Literal["correct"] = "correct"


@dataclass(frozen=True, slots=True)
class Check:
    attempt: Attempt
    modifier: int = 0
    reason: Text | None = None
    secret: bool = False
    type: Literal["check"] = "check"


@dataclass(frozen=True, slots=True)
class CallFor:
    attempt: Attempt
    modifier: int = 0
    reason: Text | None = None
    type: Literal["call-for"] = "call-for"


@dataclass(frozen=True, slots=True)
class Answer:
    call: int
    type: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class CallOff:
    call: int
    type: Literal["call-off"] = "call-off"


@dataclass(frozen=True, slots=True)
class Oppose:
    """`modifier` helps the first side, and hinders the second by as much."""

    first: Attempt
    second: Attempt
    modifier: int = 0
    type: Literal["oppose"] = "oppose"


@dataclass(frozen=True, slots=True)
class FameCheck:
    character: int
    type: Literal["fame-check"] = "fame-check"


@dataclass(frozen=True, slots=True)
class StartFight:
    """Start a fight, or during one add fighters and set the ordering from the next round."""

    fighters: tuple[int, ...]
    ordering: Ordering = "fame"
    by_group: bool = True
    type: Literal["start-fight"] = "start-fight"


@dataclass(frozen=True, slots=True)
class EndFight:
    type: Literal["end-fight"] = "end-fight"


@dataclass(frozen=True, slots=True)
class Goal:
    character: int
    goal: Text
    type: Literal["goal"] = "goal"


@dataclass(frozen=True, slots=True)
class Attack:
    attack: Attempt
    defence: Attempt
    intent: Intent
    modifier: int = 0
    type: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Turn:
    characters: tuple[int, ...]
    choice: Literal["done", "wait", "flee", "surrender"]
    type: Literal["turn"] = "turn"


@dataclass(frozen=True, slots=True)
class Rule:
    """The GM says what a blow did, or does harm at any other time."""

    character: int
    harm: Harm
    type: Literal["rule"] = "rule"


@dataclass(frozen=True, slots=True)
class Wrap:
    awards: tuple[int, ...] = ()
    type: Literal["wrap"] = "wrap"


@dataclass(frozen=True, slots=True)
class Resign:
    type: Literal["resign"] = "resign"


Action: TypeAlias = Annotated[
    Title
    | Scene
    | Narrate
    | Say
    | Pass
    | Spotlight
    | Cast
    | Support
    | Drop
    | Rename
    | HandOver
    | Correct
    | Check
    | CallFor
    | Answer
    | CallOff
    | Oppose
    | FameCheck
    | StartFight
    | EndFight
    | Goal
    | Attack
    | Turn
    | Rule
    | Wrap
    | Resign,
    Field(discriminator="type"),
]
