"""What can happen. Every event is public."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat
from engine.lca.checks import Roll
from engine.lca.sheets import Dice
from engine.lca.state import Call, Character, Harm, Intent, Post, Text


@dataclass(frozen=True, slots=True)
class Opened:
    gm: Seat
    type: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class Titled:
    title: Text
    type: Literal["titled"] = "titled"


@dataclass(frozen=True, slots=True)
class SceneBegan:
    number: int
    name: Text
    type: Literal["scene-began"] = "scene-began"


@dataclass(frozen=True, slots=True)
class Narrated:
    words: Text
    type: Literal["narrated"] = "narrated"


@dataclass(frozen=True, slots=True)
class Posted:
    post: Post
    type: Literal["posted"] = "posted"


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Seat
    type: Literal["passed"] = "passed"


@dataclass(frozen=True, slots=True)
class SpotlightMoved:
    seats: tuple[Seat, ...]
    type: Literal["spotlight-moved"] = "spotlight-moved"


@dataclass(frozen=True, slots=True)
class Joined:
    characters: tuple[Character, ...]
    type: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Dropped:
    character: int
    type: Literal["dropped"] = "dropped"


@dataclass(frozen=True, slots=True)
class Renamed:
    """The ids that have the old name, and the same characters under their new name and ids."""

    before: tuple[int, ...]
    characters: tuple[Character, ...]
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True, slots=True)
class ChairTaken:
    gm: Seat
    type: Literal["chair-taken"] = "chair-taken"


@dataclass(frozen=True, slots=True)
class Corrected:
    before: Character
    after: Character
    type: Literal["corrected"] = "corrected"


@dataclass(frozen=True, slots=True)
class Checked:
    roll: Roll
    reason: Text | None
    type: Literal["checked"] = "checked"


@dataclass(frozen=True, slots=True)
class RolledInSecret:
    type: Literal["rolled-in-secret"] = "rolled-in-secret"


@dataclass(frozen=True, slots=True)
class Called:
    call: Call
    type: Literal["called"] = "called"


@dataclass(frozen=True, slots=True)
class CalledOff:
    call: Call
    type: Literal["called-off"] = "called-off"


@dataclass(frozen=True, slots=True)
class Opposed:
    first: Roll
    second: Roll
    winner: int | None
    type: Literal["opposed"] = "opposed"


@dataclass(frozen=True, slots=True)
class FameChecked:
    roll: Roll
    left: int
    type: Literal["fame-checked"] = "fame-checked"


@dataclass(frozen=True, slots=True)
class FightJoined:
    fighters: tuple[int, ...]
    began: bool
    type: Literal["fight-joined"] = "fight-joined"


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """`rolls` are those that settled the order, each by the first of those who shared it."""

    number: int
    order: tuple[tuple[int, ...], ...]
    rolls: tuple[tuple[int, Dice], ...]
    type: Literal["round-began"] = "round-began"


@dataclass(frozen=True, slots=True)
class GoalStated:
    character: int
    goal: Text
    type: Literal["goal-stated"] = "goal-stated"


@dataclass(frozen=True, slots=True)
class Attacked:
    attack: Roll
    defender: int
    intent: Intent
    defence: Roll | None
    type: Literal["attacked"] = "attacked"


@dataclass(frozen=True, slots=True)
class TurnTaken:
    characters: tuple[int, ...]
    choice: Literal["done", "wait", "flee", "surrender"]
    type: Literal["turn-taken"] = "turn-taken"


@dataclass(frozen=True, slots=True)
class Harmed:
    character: int
    harm: Harm
    rounds: int = 0
    type: Literal["harmed"] = "harmed"


@dataclass(frozen=True, slots=True)
class StillStunned:
    character: int
    rounds_left: int
    type: Literal["still-stunned"] = "still-stunned"


@dataclass(frozen=True, slots=True)
class FightEnded:
    type: Literal["fight-ended"] = "fight-ended"


@dataclass(frozen=True, slots=True)
class Left:
    seat: Seat
    type: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Reviewed:
    """An actor's roll for Fame after the film."""

    roll: Roll
    award: bool
    gain: int
    type: Literal["reviewed"] = "reviewed"


@dataclass(frozen=True, slots=True)
class Ended:
    how: Literal["wrapped", "abandoned"]
    type: Literal["ended"] = "ended"


Event: TypeAlias = Annotated[
    Opened
    | Titled
    | SceneBegan
    | Narrated
    | Posted
    | Passed
    | SpotlightMoved
    | Joined
    | Dropped
    | Renamed
    | ChairTaken
    | Corrected
    | Checked
    | RolledInSecret
    | Called
    | CalledOff
    | Opposed
    | FameChecked
    | FightJoined
    | RoundBegan
    | GoalStated
    | Attacked
    | TurnTaken
    | Harmed
    | StillStunned
    | FightEnded
    | Left
    | Reviewed
    | Ended,
    Field(discriminator="type"),
]
