"""What happens when time runs out, for a player or for a table where nobody acts."""

from typing import Any

from bot.store import NamedPerson, Status, Timer
from bot.tables import long_turns, moves, pausing, table_options
from bot.tables.change import Change
from bot.tables.clocks.timing import DAY
from bot.tables.timers import IDLE_LIMITS
from engine.core import Refused


async def time_out(change: Change, timer: Timer, drafted: Any = None) -> None:
    """Play a seat's draft or take its default, and let lapse whatever lapses with a miss."""
    seat, member = timer.seat, change.table.members[timer.seat]
    change.update(held=False)
    if not any(entry.seat == seat and entry.made_by == "default" for entry in change.entries):
        change.note("⏰ Time is up for {0}.", change.table.person_in(seat))
    lapsing = [decision.id for decision in change.session.decisions() if decision.lapses]
    if drafted is not None:
        await moves.play(change, seat, drafted, "default")
    for missed in (*lapsing, timer.decision):
        await moves.take_default(change, seat, missed)
    # All that awaited them when they last missed a deadline was part of that absence.
    if timer.decision not in lapsing and timer.since >= member.missed_at:
        change.update_seat(seat, misses=member.misses + 1, missed_at=change.now)


def change_timing(change: Change, timing: str, moderator: NamedPerson) -> None:
    """Everyone who is awaited is called again, with the new timing's full clock."""
    table, setting = change.table, table_options.TIMING
    if table.table_options[setting.key] == timing:
        raise Refused(f"That game's timing is already {timing}.")
    own = table.seat_of(moderator.user_id or 0)
    if any(own in decision.seats for decision in long_turns.announced(change)):
        raise Refused("That would renew your own clock. Make your move first.")
    change.update(table_options=table_options.with_choice(table, setting.key, timing))
    if table.status is Status.PLAYING:
        change.note(f"⏱️ {{0}} set the timing to **{timing}**. {setting.values[timing]}", moderator)
        for seat in range(len(table.members)):
            change.update_seat(seat, saved_clock=None, reminded_at=0, warned_at=0)
        pausing.show_again(change)


def close_idle(change: Change) -> None:
    days = IDLE_LIMITS[change.table.status] // DAY
    if change.table.status is Status.LOBBY:
        note = f"This lobby closed after {days} quiet days. `/game new` opens another."
        pausing.stop(change, note)
    else:
        change.note(f"💤 Nobody has moved for {days} days, so the game is asleep. Nothing is lost.")
        change.update(halt="asleep")
