"""Splitting each producer's result into luck and choices."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from engine.core import Seat
from engine.movie_maker import actions as do
from engine.movie_maker.analysis import SURE, Analysis


@dataclass(frozen=True, slots=True)
class Split:
    """The parts of one seat's share of the win, which add up to it."""

    start: int  # an equal share
    luck: int  # the deal, the order of play and every roll, the other seats' included
    own_choices: int
    others_choices: int  # with all that their secret bids did to this seat's own
    rulings: int  # what was not play: a removal, an early end, an absence or a correction


def split(
    analysis: Analysis, seat: Seat, result: int | None = None, imposed: Collection[int] = ()
) -> Split:
    """Account for a seat's `result`, which by default is its last chance.

    `imposed` has the indexes of the moves that were no seat's choice, such as a removal.
    """
    start, chances = SURE // len(analysis.opening), [row[seat] for row in analysis.chances]
    luck, own, others = chances[0] - start, 0, 0
    rulings = 0 if result is None else result - chances[-1]
    changes = (after - before for before, after in pairwise(chances))
    for index, (move, change) in enumerate(zip(analysis.moves, changes, strict=True)):
        if index in imposed:
            rulings += change
        elif isinstance(move.action, do.Roll):
            luck += change
        else:
            merit = move.merit if move.seat == seat else 0
            own, others = own + merit, others + change - merit
    return Split(start, luck, own, others, rulings)
