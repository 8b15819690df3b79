"""Splitting each producer's result into luck and choices."""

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
    rulings: int  # what was not play: an early end, an absence or a correction


def split(analysis: Analysis, seat: Seat, result: int | None = None) -> Split:
    """Account for a seat's `result`, which by default is its last chance."""
    start, chances = SURE // len(analysis.opening), [row[seat] for row in analysis.chances]
    luck, own, others = chances[0] - start, 0, 0
    for move, (before, after) in zip(analysis.moves, pairwise(chances), strict=True):
        if isinstance(move.action, do.Roll):
            luck += after - before
        else:
            merit = move.merit if move.seat == seat else 0
            own, others = own + merit, others + after - before - merit
    return Split(start, luck, own, others, 0 if result is None else result - chances[-1])
