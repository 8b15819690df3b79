"""A long turn has one clock, and each person is called once for all that it leaves them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.store import Timer
from bot.tables.change import Change
from bot.tables.session import Session
from engine.core import Seat


def pass_clock_on(change: Change, before: Session) -> None:
    """After a move, give the turn's next decision the clock of its last."""
    old, new = before.long_turn(), change.session.long_turn()
    same_turn = old and new and old.number == new.number
    if old and new and same_turn and (timer := change.timers.pop((old.decision, old.seat), None)):
        change.timers[new.decision, new.seat] = replace(timer, decision=new.decision)


def goes_on(change: Change, decision: int) -> bool:
    """Whether the decision is the next in a turn that was already under way, with no undo."""
    old, new = change.before.long_turn(), change.session.long_turn()
    if not (old and new and decision == new.decision):
        return False
    return old.number == new.number and change.before.table.epoch == change.table.epoch


def not_yet_announced(change: Change, posted: Collection[int]) -> set[int]:
    """The decisions that get no prompt, call or clock until the turn ends."""
    turn = change.session.long_turn()
    return set(turn.deferred if turn else ()) - set(posted)


def needs_call(
    change: Change, decision: int, seat: Seat, timers: Iterable[Timer], *, is_offer: bool
) -> bool:
    """Not for whoever is playing just now, nor for a side matter if another call is unanswered."""
    turn = change.session.long_turn()
    if decision <= 0 or not (turn or change.before.long_turn()):
        return True
    if change.user_id == change.table.members[seat].user_id:
        return False
    if is_offer or (turn and turn.decision == decision):
        return True
    others = {timer.decision for timer in timers if timer.seat == seat} - {decision}
    return not any(change.session.awaits(seat, other) for other in others)
