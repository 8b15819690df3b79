"""Setting a timer for each person whom a table awaits, and deciding how they are first called."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.store import Person, Status, Table, Timer
from bot.tables import long_turns
from bot.tables.change import Change
from bot.tables.clocks import timing
from bot.tables.clocks.timing import DAY, timing_of
from bot.tables.posts import calls
from bot.tables.prompts.table import OpenPrompt
from engine.core import Seat
from engine.core.words import listed

# A lobby closes, and a game falls asleep, after this long with no person acting.
IDLE_LIMITS = {Status.LOBBY: 7 * DAY, Status.PLAYING: 21 * DAY}
IDLE_TIMER = (0, -1)  # in place of a decision and a seat
LOBBY_WARNING = DAY  # before it closes
LONGEST_EXCUSE = 14 * DAY

_COMPUTER = Person(notify="none")


def set_timers(
    change: Change, prompts: Sequence[OpenPrompt], people: Mapping[int, Person]
) -> list[OpenPrompt]:
    """Keep one timer for each person awaited. Returns the prompts with their deadlines."""
    table, running = change.table, dict(change.timers)
    change.timers.clear()
    if not table.live or table.halt:
        return list(prompts)
    idle = Timer(table.id, *IDLE_TIMER, change.now, "idle", change.now + IDLE_LIMITS[table.status])
    if table.status is Status.LOBBY:
        idle = replace(
            idle, step="warn", due=change.now + IDLE_LIMITS[table.status] - LOBBY_WARNING
        )
    change.timers[IDLE_TIMER] = idle if change.user_id else running.get(IDLE_TIMER, idle)
    timed = [_with_timers(change, prompt, running, people) for prompt in prompts]
    _call_newly_awaited(change, timed)
    return timed


def excused(change: Change, person: Person, timer: Timer | None) -> Person:
    """The hours and absences that count. Shifting them puts a decision off for only so long."""
    overdue = timer is not None and change.now - timer.since > LONGEST_EXCUSE
    return Person(notify=person.notify) if overdue else person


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
    newly_awaited = []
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
    text = open_prompt.prompt.text + _deadline_line(change, decision, deadlines)
    prompt = replace(open_prompt.prompt, text=text)
    return replace(open_prompt, prompt=prompt, newly_awaited=newly_awaited)


def _call_newly_awaited(change: Change, prompts: Sequence[OpenPrompt]) -> None:
    """One call covers all that awaits a person, and whoever is playing just now needs none."""
    called = {change.user_id if change.is_watched else None}
    for prompt in prompts:
        for seat in prompt.newly_awaited:
            user_id = change.table.members[seat].person
            held = change.timers[prompt.id, seat].step == "call"  # until their hours allow it
            if user_id not in called and not held and not _has_been_called(prompts, prompt, seat):
                called.add(user_id)
                change.announcements.call(calls.to_decide(change, prompt.id, seat))


def _has_been_called(prompts: Sequence[OpenPrompt], new: OpenPrompt, seat: Seat) -> bool:
    """For a side matter, whether an earlier one is still unanswered.

    A turn may have been begun, and an offer left standing, so neither shows that they are away.
    """
    sides = [prompt for prompt in prompts[1:] if prompt.id > 0 and not prompt.lapses]
    return new in sides and any(
        seat in one.seats and seat not in one.newly_awaited for one in sides
    )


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
