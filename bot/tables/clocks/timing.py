"""When a person is called, reminded, warned and timed out. Times are seconds since 1970."""

from dataclasses import dataclass
from datetime import datetime

from bot.store import Person, Table, TimerStep
from bot.store.people import load_zone
from bot.tables import table_options

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True, slots=True)
class Timing:
    """The gap before each step. With no warning there is no deadline."""

    remind: int
    warn: int | None
    default: int


TIMINGS = {
    "daily": Timing(12 * HOUR, 8 * HOUR, 4 * HOUR),
    "live": Timing(2 * MINUTE, 2 * MINUTE, MINUTE),
    "relaxed": Timing(2 * DAY, None, 0),
}


def timing_of(table: Table) -> Timing:
    return TIMINGS[table.table_options[table_options.TIMING.key]]


def reachable(person: Person, moment: int) -> int:
    """The first moment, from this one on, that is outside the person's absence and quiet hours."""
    if person.away:
        moment = max(moment, person.away[1])
    while _is_quiet(person, moment):
        moment = _next_boundary(person, moment)
    return moment


def next_step(
    timing: Timing, person: Person, done: TimerStep, now: int
) -> tuple[TimerStep, int | None]:
    """The step after the one that has just been taken, and when it is due."""
    match done:
        case "call":
            return "remind", reachable(person, now + timing.remind)
        case "remind" if timing.warn is not None:
            return "warn", reachable(person, now + timing.warn)
        case "warn":
            return "default", _after_waking(person, now, timing.default)
        case _:
            return "wait", None


def put_off(person: Person, step: TimerStep, due: int) -> tuple[TimerStep, int]:
    """A step that finds its person unreachable waits. A default goes back to its warning."""
    later = reachable(person, due)
    return ("warn" if step == "default" and later > due else step), later


def deadline(timing: Timing, person: Person, step: TimerStep, due: int | None) -> int | None:
    if due is not None:
        step, due = put_off(person, step, due)
    while due is not None and step != "default":
        step, due = next_step(timing, person, step, due)
    return due


def _after_waking(person: Person, moment: int, seconds: int) -> int:
    """A warning's time runs only while it could be heeded, so nobody wakes to a missed turn."""
    while seconds:
        moment = reachable(person, moment)
        stretch = min(seconds, _next_boundary(person, moment) - moment)
        moment, seconds = moment + stretch, seconds - stretch
    return reachable(person, moment)


def _is_quiet(person: Person, moment: int) -> bool:
    if person.quiet_span is None:
        return False
    start, end = (minutes * MINUTE for minutes in person.quiet_span)
    return (_time_of_day(person, moment) - start) % DAY < (end - start) % DAY


def _next_boundary(person: Person, moment: int) -> int:
    """The next moment at which quiet hours might start or end.

    That is at their edges, or when the clocks change, which is on the hour either locally or in
    UTC. Stepping in real seconds and asking the zone each time is safe across such a change.
    """
    if person.quiet_span is None:
        return moment + DAY
    local = _time_of_day(person, moment)
    to_edges = (DAY - (local - minutes * MINUTE) % DAY for minutes in person.quiet_span)
    return moment + min(HOUR - local % HOUR, HOUR - moment % HOUR, *to_edges)


def _time_of_day(person: Person, moment: int) -> int:
    """What the person's clock shows, in seconds after midnight."""
    local = datetime.fromtimestamp(moment, load_zone(person.zone or "UTC"))
    return local.hour * HOUR + local.minute * MINUTE + local.second
