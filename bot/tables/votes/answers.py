"""Counting the answers to a vote, which takes everybody's yes and falls at the first no."""

from dataclasses import replace
from enum import Enum, auto

from bot.tables.change import Change
from engine.core import Refused, Seat


class Verdict(Enum):
    OPEN = auto()
    CARRIED = auto()
    REFUSED = auto()
    WITHDRAWN = auto()


def count(change: Change, seat: Seat | None, *, agrees: bool, decides: bool = False) -> Verdict:
    """Take an answer, and close the vote if that settles it. Whoever `decides` settles it alone.

    Until then, a player who has said yes can still say no.
    """
    vote = change.table.vote
    assert vote
    awaited, takes_back = change.loaded.voters(vote), seat in vote.in_favour and not agrees
    if not (decides or takes_back or seat in awaited):
        raise Refused("The vote is not waiting for you.")
    if agrees and seat is not None and awaited != [seat]:
        change.table = replace(change.table, vote=replace(vote, agreed=(*vote.agreed, seat)))
        return Verdict.OPEN
    change.table = replace(change.table, vote=None)
    if agrees:
        return Verdict.CARRIED
    return Verdict.WITHDRAWN if seat == vote.seat else Verdict.REFUSED
