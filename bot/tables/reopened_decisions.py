"""A player whose own move has them awaited again gets the clock that they had.

One who has passed in an auction could otherwise bid, be outbid at once, and start a full clock.
"""

from collections.abc import Mapping

from bot.store import Person
from bot.store.database import Transaction
from bot.tables.change import Change
from bot.tables.undo import clocks
from engine.core import Seat


async def restore_clocks(db: Transaction, change: Change, people: Mapping[int, Person]) -> None:
    if (seat := _only_mover(change)) is None or change.user_id is None:
        return
    person = people[change.user_id]
    for decision in _reopened(change, seat):
        if move := await db.log.last_with_timer(change.table.id, seat, decision):
            timer = clocks.timers_of(move, seat, await db.timers.downtime_since(move.at))[decision]
            clocks.restore_timers(change, [clocks.caught_up(change, timer, person)], person)


def _only_mover(change: Change) -> Seat | None:
    """Nobody, if another seat moved too: that may have been what reopened the decision."""
    seats = {entry.seat for entry in change.entries if entry.seat is not None}
    if len(seats) != 1 or change.before.table.epoch != change.table.epoch:
        return None
    (seat,) = seats
    return seat if change.table.members[seat].person == change.user_id else None


def _reopened(change: Change, seat: Seat) -> list[int]:
    return [
        decision.id
        for decision in change.before.decisions()
        if seat not in decision.seats
        and (decision.id, seat) not in change.timers
        and change.session.awaits(seat, decision.id)
    ]
