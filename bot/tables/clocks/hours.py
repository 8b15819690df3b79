"""When a person is excused: while they are away, and in their quiet hours."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from heapq import merge
from itertools import takewhile
from typing import TypeAlias

from bot.clock import DAY, HOUR, MINUTE
from bot.store import Person
from bot.store.people import load_zone

Span: TypeAlias = tuple[int, int]  # from one moment until another, in seconds since 1970

MOST_QUIET = 12 * HOUR  # that is excused in any 24 hours


def unexcused(person: Person, start: int, absences: Iterable[Span] = ()) -> Iterator[Span]:
    """The spans in which a person could act, from a moment on and without end.

    Any other `absences` count as their own. If the machine's clock is put back, one may lie ahead.
    """
    away = [span for span in (person.away, *absences) if span]
    edges = [edge for span in away for edge in span]
    while True:
        while ends := [ended for began, ended in away if began <= start < ended]:
            start = max(ends)
        end = min([_next_edge(person, start), *(edge for edge in edges if edge > start)])
        if not _stops_time(person, start):
            yield start, end
        start = end


def any_unexcused(people: Iterable[Person], start: int, absences: Sequence[Span]) -> Iterator[Span]:
    """The spans in which at least one of some people could act."""
    for began, ended in merge(*(unexcused(person, start, absences) for person in people)):
        if ended > start:
            yield max(began, start), ended
            start = ended


def is_away(person: Person, now: int) -> bool:
    return person.away is not None and person.away[0] <= now < person.away[1]


def may_be_disturbed(person: Person, now: int) -> bool:
    """Quiet hours keep calls silent, even while they are not yet excused."""
    return not (is_away(person, now) or _is_quiet(person, now))


def changed(old: Person, new: Person, now: int, *, is_replaying: bool = False) -> Person:
    """New settings, whose quiet hours are excused from as soon as that keeps to `MOST_QUIET`.

    If a clock put back `is_replaying` the time before the old hours were set, they hold there too.
    """
    before, since = ((), 0) if is_replaying else (old.quiet_before, old.quiet_set)
    past = [*before, *_quiet(old, max(since, now - DAY), now)]
    past = [(began, ended) for began, ended in past if now - DAY < ended <= now]
    new = new.model_copy(update={"quiet_set": now, "quiet_from": now})
    coming = list(_quiet(new, now, now + 2 * DAY))

    def keeps_to_limit(start: int) -> bool:
        spans = [*past, *((max(began, start), ended) for began, ended in coming if ended > start)]
        # The day with the most is one that ends as a span does.
        ends = (ended for _, ended in spans if now < ended <= now + DAY + MOST_QUIET)
        return not past or all(seconds_in(spans, end - DAY, end) <= MOST_QUIET for end in ends)

    start = next(filter(keeps_to_limit, range(now, now + DAY, MINUTE)), now + DAY)
    return new.model_copy(update={"quiet_from": start, "quiet_before": tuple(past)})


def seconds_in(spans: Iterable[Span], start: int, end: int) -> int:
    """How much of some spans, which are in order, lies between two moments."""
    begun = takewhile(lambda span: span[0] < end, spans)
    return sum(max(0, min(ended, end) - max(began, start)) for began, ended in begun)


def _quiet(person: Person, start: int, end: int) -> Iterator[Span]:
    while start < end:
        edge = min(_next_edge(person, start), end)
        if _stops_time(person, start):
            yield start, edge
        start = edge


def _next_edge(person: Person, start: int) -> int:
    """A later moment, until which a person's quiet hours neither start nor stop their time.

    The clocks might change on the hour, locally or in UTC, so the zone is asked again at each.
    """
    if person.quiet_span is None:
        return start + 365 * DAY
    local = _time_of_day(person, start)
    to_edges = [DAY - (local - minutes * MINUTE) % DAY for minutes in person.quiet_span]
    to_edges += [edge - start for edge in (person.quiet_set, person.quiet_from) if edge > start]
    return start + min(HOUR - local % HOUR, HOUR - start % HOUR, *to_edges)


def _stops_time(person: Person, moment: int) -> bool:
    return not person.quiet_set <= moment < person.quiet_from and _is_quiet(person, moment)


def _is_quiet(person: Person, moment: int) -> bool:
    if person.quiet_span is None:
        return False
    start, end = (minutes * MINUTE for minutes in person.quiet_span)
    return (_time_of_day(person, moment) - start) % DAY < (end - start) % DAY


def _time_of_day(person: Person, moment: int) -> int:
    """What the person's clock shows, in seconds after midnight."""
    local = datetime.fromtimestamp(moment, load_zone(person.zone or "UTC"))
    return local.hour * HOUR + local.minute * MINUTE + local.second
