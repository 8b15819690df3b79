"""Where each seat came in a game, in the form that pictures and exports take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

from engine.core.rules import Rules, Seat

Finish: TypeAlias = Literal["finished", "out", "absent", "left", "replaced", "recused"]
"""How a player's game ended. `out` is by the rules, and `recused` is a moderator's."""


@dataclass(frozen=True, slots=True)
class Standing:
    seat: Seat
    place: int  # from 1, and shared in a tie
    finish: Finish = "finished"
    won: bool = False


def ranked(merits: Sequence[Any]) -> tuple[int, ...]:
    """Places from 1, for the highest merit. Equals share one.

    >>> ranked([5, 9, 5, 1])
    (2, 1, 2, 4)
    """
    return tuple(1 + sum(other > own for other in merits) for own in merits)


def standings(
    rules: Rules[Any, Any, Any, Any],
    view: Any,
    unplaced: Mapping[Seat, Finish] = MappingProxyType({}),
) -> list[Standing]:
    """Every seat as the scores place it, the best first.

    Seats that the rules have put out come after those still in play, and the `unplaced` after
    them, whatever they scored. A recused moderator is last of all.
    """
    scores, in_play, outcome = rules.scores(view), rules.in_play(view), rules.outcome(view)
    winners = outcome.winners if outcome else ()
    finishes: list[Finish] = [
        unplaced.get(seat, "finished" if seat in in_play else "out") for seat in range(len(scores))
    ]
    merits = [
        (_TIERS[finish], seat in winners, scores[seat])
        if finish == "finished"
        else (_TIERS[finish],)
        for seat, finish in enumerate(finishes)
    ]
    placed = (
        Standing(seat, place, finish, won=place == 1 and finish == "finished")
        for seat, (place, finish) in enumerate(zip(ranked(merits), finishes, strict=True))
    )
    return sorted(placed, key=lambda standing: standing.place)


_TIERS: Mapping[Finish, int] = {
    "finished": 3,
    "out": 2,
    "absent": 1,
    "left": 1,
    "replaced": 1,
    "recused": 0,
}
