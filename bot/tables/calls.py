"""Whom a table is waiting for: setting their timers, and settling who is told how."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store import Person, Status, Timer, Transaction
from bot.tables import house, schedule
from bot.tables.change import Call, Change, Nudge
from bot.tables.schedule import DAY, Timing
from engine.core import Seat
from engine.core.words import listed

# A lobby expires, and a game falls asleep, after this long with no person acting.
IDLE = {Status.LOBBY: 7 * DAY, Status.PLAYING: 21 * DAY}
LONGEST_EXCUSE = 14 * DAY
IDLE_TIMER = (0, -1)  # in place of a decision and a seat


def timing_of(change: Change) -> Timing:
    return schedule.TIMINGS[change.table.house[house.TIMING.key]]


async def set_timers(db: Transaction, change: Change, calls: Sequence[Call]) -> list[Call]:
    """Keep one timer for each person awaited. Returns the calls with deadlines and pings."""
    table, old = change.table, change.timers
    change.timers = {}
    if not table.live or table.halt:
        return list(calls)
    idle = Timer(table.id, *IDLE_TIMER, change.now, "idle", change.now + IDLE[table.status])
    change.timers[IDLE_TIMER] = idle if change.visitor else old.get(IDLE_TIMER, idle)
    return [await _timed(db, change, call, old) for call in calls]


async def _timed(
    db: Transaction, change: Change, call: Call, old: dict[tuple[int, int], Timer]
) -> Call:
    table, timing = change.table, timing_of(change)
    fresh, ping = [], []
    deadlines: dict[int, list[Seat]] = {}
    for seat in call.seats:
        # A computer is awaited only while an undo holds it. Its timer is the way out of that.
        user_id = table.members[seat].person
        timer = old.get((call.id, seat))
        person = (
            excused(change, await db.people.get(user_id), timer)
            if user_id
            else Person(notify="none")
        )
        if timer is None:
            fresh.append(seat)
            timer = Timer(table.id, call.id, seat, change.now, "call", change.now)
            if schedule.reachable(person, change.now) == change.now:
                timer = advanced(change, timer, person)
                if user_id and person.notify == "channel":
                    ping.append(user_id)
                elif person.notify == "dm" and user_id != change.visitor:
                    change.nudges.append(Nudge(call.id, seat, summons(call.id)))
        # A call follows a change in its person's hours, unless this change has just put it off.
        if timer.step == "call" and (seat in fresh or timer in change.old_timers):
            timer = replace(timer, due=schedule.reachable(person, change.now))
        change.timers[call.id, seat] = timer
        if (
            user_id
            and call.id > 0
            and (due_by := schedule.deadline(timing, person, timer.step, timer.due))
        ):
            deadlines.setdefault(due_by, []).append(seat)
    for user_id in change.guests:
        guest = await db.people.get(user_id)
        if guest.notify != "none" and schedule.reachable(guest, change.now) == change.now:
            ping.append(user_id)
    text = call.prompt.text + _deadline_line(change, deadlines)
    return replace(call, prompt=replace(call.prompt, text=text), fresh=fresh, ping=ping)


def excused(change: Change, person: Person, timer: Timer | None) -> Person:
    """When a person can be reached. Shifting one's hours and absences excuses only so long."""
    overdue = timer is not None and change.now - timer.since > LONGEST_EXCUSE
    return Person(notify=person.notify) if overdue else person


def summons(decision: int) -> str:
    return "it is your move." if decision > 0 else "the table is voting on an undo."


def advanced(change: Change, timer: Timer, person: Person) -> Timer:
    """The timer once its step has been taken. Only a game's own decisions are chased."""
    step, due = schedule.following(timing_of(change), person, timer.step, change.now)
    return (
        replace(timer, step=step, due=due)
        if timer.decision > 0
        else replace(timer, step="wait", due=None)
    )


def _deadline_line(change: Change, deadlines: dict[int, list[Seat]]) -> str:
    if not deadlines:
        return ""
    stage = change.session.stage()
    times = (
        f"<t:{moment}:R>" + (f" for {listed(map(stage.name, seats))}" if len(deadlines) > 1 else "")
        for moment, seats in sorted(deadlines.items())
    )
    return f"\n-# Time runs out {', '.join(times)}."
