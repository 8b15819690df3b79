"""However a person's settings change, no more than 12 hours in any 24 are excused as quiet."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.clock import DAY, HOUR
from bot.store import Person
from bot.tables.clocks import hours

JANUARY = 1_767_225_600
ZONES = ["Etc/UTC", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Auckland"]
CHANGES = st.tuples(
    st.integers(0, 30), st.sampled_from(ZONES), st.integers(0, 23), st.integers(0, 12)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(CHANGES, min_size=1, max_size=6))
def test_no_day_has_more_than_twelve_excused_hours(changes):
    person, now, excused = Person(), JANUARY, []  # for each half hour
    for kept_for, zone, start, length in changes:
        quiet = (start, (start + length) % 24) if length else None
        person = hours.changed(
            person, person.model_copy(update={"zone": zone, "quiet": quiet}), now
        )
        moments = range(now, now + kept_for * HOUR + 1, HOUR // 2)
        excused += [
            end - begin - hours.seconds_in(hours.unexcused(person, begin), begin, end)
            for begin, end in pairwise(moments)
        ]
        now = moments[-1]
    assert all(sum(excused[at : at + 48]) <= DAY // 2 for at in range(len(excused)))


def test_an_absence_that_the_clock_is_put_back_before_still_counts():
    person = Person(away=(JANUARY + HOUR, JANUARY + DAY))
    assert hours.seconds_in(hours.unexcused(person, JANUARY), JANUARY, JANUARY + DAY) == HOUR


def test_quiet_hours_still_count_when_the_clock_is_put_back():
    person = hours.changed(Person(), Person(zone="Etc/UTC", quiet=(0, 8)), JANUARY + 12 * HOUR)
    assert next(hours.unexcused(person, JANUARY))[0] == JANUARY + 8 * HOUR


def test_first_hours_and_a_small_change_count_at_once():
    first = hours.changed(Person(), Person(zone="Etc/UTC", quiet=(23, 7)), JANUARY)
    moved = hours.changed(first, first.model_copy(update={"quiet": (22, 6)}), JANUARY + 9 * DAY)
    assert (first.quiet_from, moved.quiet_from) == (JANUARY, JANUARY + 9 * DAY)


def test_hours_that_a_clock_put_back_has_replayed_count_towards_the_limit():
    night = hours.changed(Person(), Person(zone="Etc/UTC", quiet=(0, 12)), JANUARY + 12 * HOUR)
    day, now = night.model_copy(update={"quiet": (13, 23)}), JANUARY + 13 * HOUR
    assert hours.changed(night, day, now).quiet_from == now
    assert hours.changed(night, day, now, is_replaying=True).quiet_from >= JANUARY + 23 * HOUR
