"""What the table is told. No ticket, bet or unfinished placement is here before the reveal."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.casting.state import Reveal
from engine.core import Seat


@dataclass(frozen=True, slots=True)
class LinedUp:
    round: int
    rounds: int
    director: Seat
    tiles: tuple[int, ...]
    type: Literal["lined-up"] = "lined-up"


@dataclass(frozen=True, slots=True)
class Asked:
    director: Seat
    question: int
    at_random: bool
    type: Literal["asked"] = "asked"


@dataclass(frozen=True, slots=True)
class Answered:
    agent: Seat
    text: int
    type: Literal["answered"] = "answered"


@dataclass(frozen=True, slots=True)
class Missed:
    agent: Seat
    what: Literal["answer", "bet"]
    type: Literal["missed"] = "missed"


@dataclass(frozen=True, slots=True)
class Boxed:
    director: Seat
    placed: tuple[tuple[int, Seat, int], ...]  # face, agent and text, from C to G
    at_random: int  # how many of them chance placed
    type: Literal["boxed"] = "boxed"


@dataclass(frozen=True, slots=True)
class BetMade:
    agent: Seat
    type: Literal["bet-made"] = "bet-made"


@dataclass(frozen=True, slots=True)
class Revealed:
    reveal: Reveal
    type: Literal["revealed"] = "revealed"


@dataclass(frozen=True, slots=True)
class Scrapped:
    """The round ends with nothing revealed and nothing paid."""

    why: Literal["no-answers", "no-director", "too-few"]
    type: Literal["scrapped"] = "scrapped"


@dataclass(frozen=True, slots=True)
class Left:
    seat: Seat
    type: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[Seat, ...]
    money: tuple[int, ...]
    type: Literal["ended"] = "ended"


Event: TypeAlias = Annotated[
    LinedUp | Asked | Answered | Missed | Boxed | BetMade | Revealed | Scrapped | Left | Ended,
    Field(discriminator="type"),
]
