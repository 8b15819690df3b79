"""Putting a player's timers back at an undo, so that it never gives them more time."""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.store import Entry, Person, Timer
from bot.tables.change import Change
from bot.tables.clocks import timing
from bot.tables.clocks.timing import timing_of
from bot.tables.timers import advanced
from bot.tables.undo.take_back import TakeBack
from engine.core import Seat


def timers_before(
    change: Change, planned: TakeBack, seat: Seat, person: Person, downtime: int
) -> list[Timer]:
    """A seat's timers as they would be now if the moves had never been made.

    `downtime` is how long the bot has been down since the first of them.
    """
    table, move = change.table, planned.undone[0]
    stored = timers_of(move, seat, downtime)
    turn, timers = planned.earlier.long_turn(), []
    for decision in planned.earlier.decisions():
        timer = change.timers.get((decision.id, seat)) or stored.get(decision.id)
        is_announced = timer or not (turn and decision.id in turn.deferred)
        if seat in decision.seats and is_announced:
            # Orders may have moved before any timer was set.
            timer = timer or Timer(table.id, decision.id, seat, move.at, "call", move.at + downtime)
            timers.append(caught_up(change, timer, person))
    return timers


def timers_of(move: Entry, seat: Seat, downtime: int) -> dict[int, Timer]:
    """The timers that the seat had when it made the move, by decision."""
    return {
        decision: Timer(move.table_id, decision, seat, since, step, due and due + downtime)
        for decision, since, step, due in json.loads(move.timers or "[]")
    }


def has_run_out(timer: Timer, now: int) -> bool:
    return timer.step == "default" and timer.due is not None and timer.due <= now


def restore_timers(change: Change, timers: Iterable[Timer], person: Person) -> None:
    """One that has run out goes back to its warning, or the undo would be defaulted at once."""
    for timer in timers:
        change.timers[timer.key] = timer
        if has_run_out(timer, change.now):
            reachable = timing.reachable(person, change.now)
            warning = replace(timer, since=change.now, step="warn", due=reachable)
            # If they can be pinged now, the prompt with its deadline is their warning.
            at_once = reachable == change.now
            change.timers[timer.key] = advanced(change, warning, person) if at_once else warning


def caught_up(change: Change, timer: Timer, person: Person) -> Timer:
    """Skip the reminders that fell due meanwhile. Sending them late would move the deadline."""
    step, due = timer.step, timer.due
    while step != "default" and due is not None and due <= change.now:
        step, due = timing.next_step(timing_of(change.table), person, step, due)
    return replace(timer, step=step, due=due)
