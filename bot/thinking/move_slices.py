"""Working out the next few automatic moves. A thinking process imports this, and so no more."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.core import Seat
from engine.core.automation import Automation, StandingOrders
from engine.core.export import AnyRules

AnyAutomation: TypeAlias = Automation[Any, Any, Any, Any]

MOST_MOVES = 25  # in a slice, whose moves are all made under the table's lock
_LONGEST_SLICE = 0.1  # seconds of processor time, after which no further move is begun


@dataclass(frozen=True, slots=True)
class TakesDefaults:
    rules: AnyRules

    def choose(self, view: Any, decision: int) -> Any:
        return self.rules.default(view, decision)


class Slice(NamedTuple):
    moves: list[tuple[Seat, Any]]
    orders: Mapping[Seat, StandingOrders[Any, Any]]  # as they stand afterwards
    is_last: bool  # the game must then wait for a person, or is over


def next_slice(
    players: AnyAutomation, state: Any, random: Random, seed: str, logged: int, most: int
) -> Slice:
    """The moves that follow a state, which is after so many `logged` entries.

    `random` is the computers', and is seeded for each move. So a fault can be reproduced, and a
    game goes the same way wherever its slices end.
    """
    rules, moves = players.rules, list[tuple[Seat, Any]]()
    ends, in_play = time.thread_time() + _LONGEST_SLICE, rules.in_play(rules.view(state, None))
    while True:
        random.seed(f"{seed} {logged}")
        if (move := players.next_move(state)) is None:
            return Slice(moves, players.orders, is_last=True)
        moves.append(move)
        if len(moves) == most or time.thread_time() > ends:
            break
        while move:
            state, logged = rules.apply(state, *move).state, logged + 1
            move = rules.secret_follow_up(state)
        if rules.in_play(rules.view(state, None)) != in_play:  # it may have been the last person
            break
    return Slice(moves, players.orders, is_last=False)
