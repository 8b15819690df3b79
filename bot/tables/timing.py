"""When a person is called, reminded, warned and timed out. Times are seconds since 1970."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.store import Person, Table, TimerStep
from bot.tables import table_options

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True, slots=True)
class Timing:
    """The gap before each step. With no warning there is no deadline."""

    remind: int
    warn: int | None
    default: int
    usual_wait: int  # a guess, for the lobby's estimate


TIMINGS = {
    "daily": Timing(12 * HOUR, 8 * HOUR, 4 * HOUR, usual_wait=2 * HOUR),
    "live": Timing(2 * MINUTE, 2 * MINUTE, MINUTE, usual_wait=30),
    "relaxed": Timing(2 * DAY, None, 0, usual_wait=6 * HOUR),
}


def timing_of(table: Table) -> Timing:
    return TIMINGS[table.table_options[table_options.TIMING.key]]


def reachable(person: Person, moment: int) -> int:
    """The first moment, from this one on, that is outside the person's absence and quiet hours."""
    if person.away:
        moment = max(moment, person.away[1])
    while _is_quiet(person, moment):
        moment = _next_hour(person, moment)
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
        stretch = min(seconds, _next_hour(person, moment) - moment)
        moment, seconds = moment + stretch, seconds - stretch
    return reachable(person, moment)


def _is_quiet(person: Person, moment: int) -> bool:
    if person.quiet is None:
        return False
    start, end = person.quiet
    return (_local(person, moment).hour - start) % 24 < (end - start) % 24


def _next_hour(person: Person, moment: int) -> int:
    # Stepping in real seconds and asking the zone each time is safe across a change of clocks.
    local = _local(person, moment)
    return moment + HOUR - local.minute * MINUTE - local.second


def _local(person: Person, moment: int) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(person.zone or "UTC"))
