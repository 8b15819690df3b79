"""Setting a timer for each person whom a table awaits, and deciding how they are first called."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.store import Person, Status, Table, Timer
from bot.tables import long_turns, timing
from bot.tables.announcements import Reminder
from bot.tables.change import Change
from bot.tables.prompts.table import OpenPrompt
from bot.tables.timing import DAY, timing_of
from engine.core import Seat
from engine.core.words import listed

# A lobby closes, and a game falls asleep, after this long with no person acting.
IDLE_LIMITS = {Status.LOBBY: 7 * DAY, Status.PLAYING: 21 * DAY}
IDLE_TIMER = (0, -1)  # in place of a decision and a seat
LONGEST_EXCUSE = 14 * DAY

_COMPUTER = Person(notify="none")


def set_timers(
    change: Change, prompts: Sequence[OpenPrompt], people: Mapping[int, Person]
) -> list[OpenPrompt]:
    """Keep one timer for each person awaited. Returns the prompts with deadlines and pings."""
    table, running = change.table, dict(change.timers)
    change.timers.clear()
    if not table.live or table.halt:
        return list(prompts)
    idle = Timer(table.id, *IDLE_TIMER, change.now, "idle", change.now + IDLE_LIMITS[table.status])
    change.timers[IDLE_TIMER] = idle if change.user_id else running.get(IDLE_TIMER, idle)
    return [_with_timers(change, prompt, running, people) for prompt in prompts]


def excused(change: Change, person: Person, timer: Timer | None) -> Person:
    """The hours and absences that count. Shifting them puts a decision off for only so long."""
    overdue = timer is not None and change.now - timer.since > LONGEST_EXCUSE
    return Person(notify=person.notify) if overdue else person


def first_call(decision: int) -> str:
    return "it is your move." if decision > 0 else "the table is voting on an undo."


def advanced(change: Change, timer: Timer, person: Person) -> Timer:
    """The timer once its step has been taken. Only a game's own decisions have reminders."""
    if timer.decision <= 0:
        return replace(timer, step="wait", due=None)
    step, due = timing.next_step(timing_of(change.table), person, timer.step, change.now)
    return replace(timer, step=step, due=due)


def _with_timers(
    change: Change,
    open_prompt: OpenPrompt,
    running: Mapping[tuple[int, int], Timer],
    people: Mapping[int, Person],
) -> OpenPrompt:
    table, decision, now = change.table, open_prompt.id, change.now
    newly_awaited, ping = [], []
    deadlines: dict[int, list[Seat]] = {}
    for seat in open_prompt.seats:
        # A computer is awaited only while an undo holds it. Its timer is the way out of that.
        user_id, timer = table.members[seat].person, running.get((decision, seat))
        person = excused(change, people[user_id], timer) if user_id else _COMPUTER
        reachable = timing.reachable(person, now)
        was_running = (decision, seat) in change.old_timers or long_turns.goes_on(change, decision)
        was_running = was_running and not long_turns.is_handed_back(change, decision)
        timer = timer and _under_timing(change, timer)
        if timer is None or not was_running:  # new, handed back, or put back by an undo
            newly_awaited.append(seat)
            timer = timer or Timer(table.id, decision, seat, now, "call", reachable)
            if reachable == now:
                timer = advanced(change, timer, person) if timer.step == "call" else timer
                timers = [*running.values(), *change.timers.values()]
                calls = long_turns.needs_call(
                    change, decision, seat, timers, is_offer=open_prompt.lapses
                )
                if calls and user_id and person.notify == "channel":
                    ping.append(user_id)
                elif calls and person.notify == "dm" and user_id != change.user_id:
                    reminder = Reminder(decision, seat, first_call(decision))
                    change.announcements.reminders.append(reminder)
            elif timer.step == "default":  # nothing else would tell them before it is taken
                timer = replace(timer, step="warn", due=reachable)
        # A call follows a change in its person's hours, unless this change has just put it off.
        elif timer.step == "call" and timer == change.old_timers.get(timer.key):
            timer = replace(timer, due=reachable)
        change.timers[timer.key] = timer
        binding = change.timers.values() if open_prompt.lapses else [timer]
        deadline = _earliest_deadline(table, person, (own for own in binding if own.seat == seat))
        if user_id and decision > 0 and deadline:
            deadlines.setdefault(deadline, []).append(seat)
    for user_id in change.announcements.guests:
        if people[user_id].notify != "none" and timing.reachable(people[user_id], now) == now:
            ping.append(user_id)
    text = open_prompt.prompt.text + _deadline_line(change, decision, deadlines)
    prompt = replace(open_prompt.prompt, text=text)
    return replace(open_prompt, prompt=prompt, newly_awaited=newly_awaited, ping=ping)


def _under_timing(change: Change, timer: Timer) -> Timer | None:
    """An undo can bring back a timer from before the table's timing changed. None starts afresh."""
    if timing_of(change.table).warn is None:
        return replace(timer, step="wait", due=None) if timer.step in ("warn", "default") else timer
    is_person = change.table.members[timer.seat].person is not None
    return None if timer.step == "wait" and timer.decision > 0 and is_person else timer


def _earliest_deadline(table: Table, person: Person, timers: Iterable[Timer]) -> int | None:
    each = (timing.deadline(timing_of(table), person, timer.step, timer.due) for timer in timers)
    return min(filter(None, each), default=None)


def _deadline_line(change: Change, decision: int, deadlines: Mapping[int, Sequence[Seat]]) -> str:
    if not deadlines:
        return ""
    name = change.session.table_view().name
    times = (
        f"<t:{moment}:R>" + (f" for {listed(map(name, seats))}" if len(deadlines) > 1 else "")
        for moment, seats in sorted(deadlines.items())
    )
    turn = change.session.long_turn()
    what = "Time for the whole turn" if turn and turn.decision == decision else "Time"
    return f"\n-# {what} runs out {', '.join(times)}."
