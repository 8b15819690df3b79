"""A long turn has one clock, and each person is called once for all that it leaves them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.store import Timer
from bot.tables.change import Change
from bot.tables.session import Session
from engine.core import Decision, Seat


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


def is_handed_back(change: Change, decision: int) -> bool:
    """Whether somebody else has just given what the turn's player was waiting for."""
    old, new = change.before.long_turn(), change.session.long_turn()
    if not (old and new and goes_on(change, decision)):
        return False
    answered = old.decision != new.decision or not set(old.asked) <= set(new.asked)
    return answered and change.user_id != change.table.members[new.seat].user_id


def announced(change: Change) -> list[Decision]:
    """The open decisions, but for those of which nobody has been told yet."""
    hidden = not_yet_announced(change, {decision for decision, _ in change.timers})
    return [decision for decision in change.session.decisions() if decision.id not in hidden]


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
    # An offer may be left standing, and a turn may have been begun, so neither shows that.
    seen = {one.id for one in change.session.decisions() if one.lapses}
    seen |= {turn.decision} if turn and goes_on(change, turn.decision) else set()
    others = {timer.decision for timer in timers if timer.seat == seat} - {decision} - seen
    return not any(change.session.awaits(seat, other) for other in others)
