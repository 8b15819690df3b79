"""A long turn has one clock, and what it leaves to the others waits until it ends."""

from collections.abc import Collection
from dataclasses import replace

from bot.tables.change import Change
from bot.tables.session import Session
from engine.core import Decision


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
    hidden = not_yet_announced(change)
    return [decision for decision in change.session.decisions() if decision.id not in hidden]


def not_yet_announced(change: Change, posted: Collection[int] = ()) -> set[int]:
    """The decisions that get no prompt, call or clock until the turn ends.

    One whose clock an undo has put back was announced before, though its prompt is gone.
    """
    turn, timed = change.session.long_turn(), (decision for decision, _ in change.timers)
    return set(turn.deferred if turn else ()) - {*posted, *timed}
