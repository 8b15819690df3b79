"""Everything that a Director or an agent can do."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core import Seat


@dataclass(frozen=True, slots=True)
class Ask:
    question: int
    type: Literal["ask"] = "ask"


@dataclass(frozen=True, slots=True)
class Answer:
    """The rules hold only the number of what was written."""

    text: int
    type: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class Place:
    """Put an answer under a face. One that stood there takes its old place, if it had one."""

    agent: Seat
    face: int
    type: Literal["place"] = "place"


@dataclass(frozen=True, slots=True)
class Box:
    """“It's in the box!”: the placement is final."""

    type: Literal["box"] = "box"


@dataclass(frozen=True, slots=True)
class Bet:
    correct: int
    type: Literal["bet"] = "bet"


@dataclass(frozen=True, slots=True)
class Miss:
    """Let the deadline pass. An agent does nothing, and chance chooses for a Director."""

    type: Literal["miss"] = "miss"


@dataclass(frozen=True, slots=True)
class Resign:
    type: Literal["resign"] = "resign"


Action: TypeAlias = Annotated[
    Ask | Answer | Place | Box | Bet | Miss | Resign, Field(discriminator="type")
]
