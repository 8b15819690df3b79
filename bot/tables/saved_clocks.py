"""Keeping what is left of a player's time through an interruption of their own making.

An offer in mid-turn, or a playing moderator's pause, would otherwise bring them a full clock.
"""

from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store import Status, Timer, TimerStep
from bot.tables.change import Change
from bot.tables.clocks.timing import timing_of
from bot.tables.session import Session
from engine.core import Seat


class _Clock(NamedTuple):
    decision: int
    waited: int  # seconds since the decision opened
    step: TimerStep
    left: int  # seconds until that step


_SAVED = TypeAdapter(tuple[str | None, list[_Clock]])


def save_clock(change: Change, seat: Seat, turn: str | None = None) -> None:
    """It is given back when the seat is next awaited, in this turn if one is named."""
    clocks = [
        _Clock(timer.decision, change.now - timer.since, timer.step, timer.due - change.now)
        for timer in change.timers.values()
        if timer.seat == seat and timer.decision > 0 and timer.due and timer.due > change.now
    ]
    if clocks:
        change.update_seat(seat, saved_clock=_SAVED.dump_json((turn, clocks)).decode())


def save_if_interrupted(change: Change, before: Session) -> None:
    """Save the clock of a player whose turn goes on, though not under the same decision."""
    session = change.session
    if (turn := session.game.turn(session.view())) and turn == session.game.turn(before.view()):
        owner, name = turn
        own = (timer for timer in change.timers.values() if timer.seat == owner)
        if any(timer.decision > 0 and not session.awaits(owner, timer.decision) for timer in own):
            save_clock(change, owner, name)


def carry_over(change: Change) -> None:
    """At the end of a change, save a clock that it has stopped, and give back any that is due."""
    if change.before.state is None or change.table.status is not Status.PLAYING:
        return
    save_if_interrupted(change, change.before)
    _, turn = change.session.game.turn(change.session.view()) or (None, None)
    for seat, member in enumerate(change.table.members):
        if member.saved_clock and not change.table.halt:
            _give_back(change, seat, member.saved_clock, turn)


def _give_back(change: Change, seat: Seat, saved: str, turn: str | None) -> None:
    saved_turn, clocks = _SAVED.validate_json(saved)
    awaiting = [decision.id for decision in change.session.decisions() if seat in decision.seats]
    if saved_turn is not None and saved_turn == turn and not awaiting:
        return
    change.update_seat(seat, saved_clock=None, warned_at=0)
    if saved_turn not in (None, turn):
        return
    own_doing = change.user_id == change.table.members[seat].user_id
    for decision in awaiting:
        # A turn's clock passes to its next decision. After a pause, each decision has its own.
        for clock in (clock for clock in clocks if saved_turn or clock.decision == decision):
            # Somebody else may hand play back at any hour, so that brings a warning's time.
            warned = clock.step == "default" and not own_doing
            due = change.now + (timing_of(change.table).default if warned else clock.left)
            timer = Timer(
                change.table.id, decision, seat, change.now - clock.waited, clock.step, due
            )
            change.timers.setdefault(timer.key, timer)
