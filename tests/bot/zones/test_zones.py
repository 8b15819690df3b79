"""Reading time zones and quiet hours, and keeping those hours across changes of the clocks."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace
from zoneinfo import available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.messages.quiet_hours import read_quiet_hours
from bot.store import Person
from bot.store.people import load_zone
from bot.tables.clocks.hours import unexcused
from bot.tables.clocks.table_clock import Allowance, TableClock
from bot.zones.choice import year_of_offsets
from bot.zones.reading import read_zone, suggest_zones
from engine.core import Refused


def at(moment):
    return int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())


NOW = at("2026-01-15 12:00")


@pytest.mark.parametrize(
    ("typed", "zone"),
    {
        "GMT-5": "UTC-05:00",
        "UTC+2": "UTC+02:00",
        "+5:30": "UTC+05:30",
        "+0530": "UTC+05:30",
        "gmt+5.5": "UTC+05:30",
        "UTC+5.45": "UTC+05:45",
        "utc -03:00": "UTC-03:00",
        "−5": "UTC-05:00",
        "+10": "UTC+10:00",
        "GMT+0": "UTC",
        "EST": "America/New_York",
        "Pacific Standard Time": "America/Los_Angeles",
        "pst": "America/Los_Angeles",
        "CET": "Europe/Berlin",
        "BST": "Europe/London",
        "AEST": "Australia/Sydney",
        "London": "Europe/London",
        "Etc/UTC": "Etc/UTC",
        "Asia/Tokyo": "Asia/Tokyo",
        "america/new york": "America/New_York",
        "Los Ang": "America/Los_Angeles",
        "San Francisco": "America/Los_Angeles",
        "Delhi": "Asia/Kolkata",
        "Manchester": "Europe/London",
        "Manchester NH": "America/New_York",
        "São Paulo": "America/Sao_Paulo",
        "Sao Paulo": "America/Sao_Paulo",
        "München": "Europe/Berlin",
        "Москва": "Europe/Moscow",
        "Tromso": "Europe/Oslo",
        "Saint Louis, Missouri, USA": "America/Chicago",
        "Portland, OR": "America/Los_Angeles",
        "Portland,Maine": "America/New_York",
        "Birmingham UK": "Europe/London",
        "Birmingham, AL": "America/Chicago",
        "London, Ontario": "America/Toronto",
        "Washington, D.C.": "America/New_York",
        "NYC": "America/New_York",
        "UK time": "Europe/London",
        "India": "Asia/Kolkata",
        "California": "America/Los_Angeles",
    }.items(),
)
async def test_a_zone_is_read_as_people_mean_it(typed, zone):
    reading = await read_zone(typed, NOW)
    assert (reading.certain, reading.choices[0].zone) == (True, zone)


@pytest.mark.parametrize(
    ("typed", "zones"),
    {
        "IST": {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"},
        "CST": {"America/Chicago", "Asia/Shanghai"},
        "Valencia": {"Europe/Madrid", "America/Caracas"},
        "Georgia": {"Asia/Tbilisi", "America/New_York"},
        "Washington": {"America/Los_Angeles", "America/New_York"},
        "USA": {"America/New_York", "America/Chicago", "America/Los_Angeles"},
        "Dili": {"Asia/Dili", "Asia/Kolkata"},
        "Paris, Maine": {"America/New_York"},
        "Munich, Bavaria": {"Europe/Berlin"},
        "UTC 5": {"UTC+05:00", "UTC-05:00"},
        "Etc/GMT-5": {"UTC+05:00", "UTC-05:00"},
    }.items(),
)
async def test_an_ambiguous_zone_is_a_question_whose_answers_are_plain(typed, zones):
    reading = await read_zone(typed, NOW)
    assert not reading.certain
    assert zones <= {choice.zone for choice in reading.choices}
    for choice in reading.choices:
        answer = await read_zone(choice.label, NOW)
        assert (answer.certain, answer.choices) == (True, (choice,))


@pytest.mark.parametrize("typed", ["Manchester", "London", "Victoria", "AEST", "MST", "GMT"])
async def test_a_place_that_was_passed_over_can_be_typed_as_it_is_named(typed):
    _, *others = (await read_zone(typed, NOW)).choices
    assert others
    for other in others:
        assert (await read_zone(other.place, NOW)).choices[0].zone == other.zone


async def test_every_iana_place_is_read_as_itself():
    for zone in available_timezones():
        if "/" in zone and "GMT" not in zone:
            (choice,) = (await read_zone(zone, NOW)).choices[:1]
            assert year_of_offsets(choice.zone, NOW) == year_of_offsets(zone, NOW), zone


@pytest.mark.parametrize("typed", ["Narnia", "UTC+15", "-13", "+5:17", "+5:90", "💥", "../UTC0"])
async def test_what_is_no_zone_is_refused_with_an_example(typed):
    with pytest.raises(Refused, match="`UTC-5`"):
        await read_zone(typed, NOW)


@settings(deadline=None)
@given(st.text("utcgm+-:.,/()|\t 0159٣", max_size=9) | st.text(max_size=100))
async def test_any_text_is_a_zone_or_a_refusal(typed):
    assert all(len(choice.label) <= 100 for choice in await suggest_zones(typed, NOW))
    with suppress(Refused):
        assert all(load_zone(choice.zone) for choice in (await read_zone(typed, NOW)).choices)


@pytest.mark.parametrize(
    "typed",
    [
        "22:30-07:00",
        "10.30pm to 7am",
        "10:30 P.M. – 7 a.m.",
        "2230-0700",
        "22h30-7h",
        "from 22.30 until 7",
    ],
)
def test_the_ways_of_writing_quiet_hours(typed):
    assert read_quiet_hours(typed) == (22 * 60 + 30, 7 * 60)


@pytest.mark.parametrize("typed", ["midnight to noon", "12am-12pm", "24-12", "0to12"])
def test_midnight_and_noon(typed):
    assert read_quiet_hours(typed) == (0, 12 * 60)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("22:60-7", "not a span"),
        ("13pm-7", "not a span"),
        ("22", "not a span"),
        ("10:30-7", "read that as 10:30 to 07:00"),
        ("19-7:01", "1 to 12 hours"),
    ],
)
def test_impossible_quiet_hours_are_refused(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_quiet_hours(typed)


def test_whole_hours_stored_by_the_first_release_mean_the_same():
    stored = '{"notify":"dm","zone":"Europe/London","quiet":[23,7],"away":null}'
    person = Person.model_validate_json(stored)
    assert next(unexcused(person, at("2026-07-01 22:00")))[0] == at("2026-07-02 06:00")


def after_four_hours(person, warned):
    """The deadline of a person who is warned at a moment, at a table with daily timing."""
    table = SimpleNamespace(table_options={"timing": "daily"}, season_id=None)
    allowance = Allowance("1", 0, 0, warned, prompt=1, used=20 * 3600)
    return TableClock(warned, people={0: person}, allowances=[allowance]).deadline(table, allowance)


def test_a_warnings_time_stops_at_the_minute_when_quiet_hours_start():
    person = Person(zone="Asia/Kolkata", quiet=(22, 7), quiet_minutes=(45, 15))
    # Warned at 21:30: 75 minutes that night, and the other 165 from 07:15.
    assert after_four_hours(person, at("2026-01-15 16:00")) == at("2026-01-16 04:30")


CLOCK_CHANGES = [
    ("Europe/London", "2026-03-29 01:00"),
    ("Europe/London", "2026-10-25 01:00"),
    ("America/St_Johns", "2026-03-08 05:30"),
    ("Australia/Lord_Howe", "2026-04-04 15:00"),
    ("Australia/Lord_Howe", "2026-10-03 15:30"),
    ("Pacific/Chatham", "2026-04-04 14:00"),
    ("Pacific/Chatham", "2026-09-26 14:00"),
    ("UTC+05:45", "2026-01-01 20:00"),
]


@settings(max_examples=300, deadline=None)
@given(
    st.sampled_from(CLOCK_CHANGES), st.integers(-300, 60), st.integers(0, 240), st.integers(60, 720)
)
def test_quiet_hours_agree_with_watching_the_clock_minute_by_minute(change, lead, end, length):
    zone, start = change[0], (end - length) % 1440
    warned = at(change[1]) + lead * 60
    person = Person(zone=zone, quiet=(start // 60, end // 60), quiet_minutes=(start % 60, end % 60))

    def is_awake(moment):
        local = datetime.fromtimestamp(moment, load_zone(zone))
        return (local.hour * 60 + local.minute - start) % 1440 >= length

    waking = filter(is_awake, count(warned, 60))
    minutes = [next(waking) for _ in range(240)]
    assert next(unexcused(person, warned))[0] == minutes[0]
    assert after_four_hours(person, warned) == minutes[-1] + 60
