"""A game of Casting: what the table sees, what is secret, and one seat's share of each.

A face is a place in the line-up, from 0 for C to 6 for G. Money is in millions of dollars.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from engine.casting.edition import Candidate, Edition
from engine.core import Chance, Seat
from engine.core.content import Content


class Options(Content):
    # Who directs first, by their number in the lobby.
    director: Literal["random", "1", "2", "3", "4", "5", "6", "7", "8"] = "random"


class Phase(StrEnum):
    QUESTION = "question"
    ANSWERS = "answers"
    CASTING = "casting"
    BETS = "bets"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Contract:
    """How a round went for one agent. One who gave no answer has no `text` and no `face`."""

    agent: Seat
    ticket: int
    text: int | None
    face: int | None
    bet: int | None
    fee: int  # for being recognised
    prize: int  # for an exact bet

    @property
    def recognised(self) -> bool:
        return self.face == self.ticket


@dataclass(frozen=True, slots=True)
class Reveal:
    """A finished round, with nothing secret any more."""

    round: int
    director: Seat
    tiles: tuple[int, ...]
    question: int
    contracts: tuple[Contract, ...]
    fee: int  # the Director's
    money: tuple[int, ...]  # everyone's, once paid

    @property
    def correct(self) -> int:
        return sum(contract.recognised for contract in self.contracts)

    @property
    def answers(self) -> int:
        return sum(contract.text is not None for contract in self.contracts)


@dataclass(frozen=True, slots=True)
class Position:
    """Everything that a spectator may know."""

    money: tuple[int, ...]
    playing: tuple[Seat, ...]
    director: Seat
    to_direct: tuple[Seat, ...]  # after this round, in order
    round: int = 0
    phase: Phase = Phase.QUESTION
    decision: int = 0
    waiting: tuple[Seat, ...] = ()
    tiles: tuple[int, ...] = ()
    used: tuple[int, ...] = ()  # every tile drawn so far
    asked: tuple[int, ...] = ()  # every question put so far
    question: int | None = None
    answers: Mapping[Seat, int] = field(default_factory=dict)  # texts, in order of arrival
    placement: Mapping[Seat, int] = field(default_factory=dict)  # faces, once it is in the box
    last: Reveal | None = None

    @property
    def agents(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.playing if seat != self.director)

    @property
    def rounds(self) -> int:
        return self.round + len(self.to_direct)

    @property
    def leaders(self) -> tuple[Seat, ...]:
        most = max(self.money[seat] for seat in self.playing)
        return tuple(seat for seat in self.playing if self.money[seat] == most)


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    chance: Chance
    tickets: Mapping[Seat, int] = field(default_factory=dict)
    card: tuple[int, ...] = ()  # the questions that the Director may choose from
    draft: Mapping[Seat, int] = field(default_factory=dict)  # the Director's placement so far
    bets: Mapping[Seat, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class View:
    """The position and one seat's own secrets. There is no field for anyone else's."""

    edition: Edition
    position: Position
    seat: Seat | None = None
    ticket: int | None = None
    bet: int | None = None
    card: tuple[int, ...] = ()
    draft: Mapping[Seat, int] = field(default_factory=dict)

    @property
    def line_up(self) -> list[Candidate]:
        return self.edition.candidates(self.position.tiles, self.position.round)

    @property
    def question(self) -> str | None:
        number = self.position.question
        return None if number is None else self.edition.question(number)

    @property
    def unplaced(self) -> list[Seat]:
        """The agents whose answers this seat has yet to put under a face."""
        return [agent for agent in self.position.answers if agent not in self.draft]
