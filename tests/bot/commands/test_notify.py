"""`/notify` as people use it."""

from datetime import UTC, datetime

import pytest

from tests.bot.sim_server import choose, private, private_text


async def go_to(server, moment):
    target = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    await server.env.advance_time((target - server.env.now()).total_seconds())


async def stored(server, person):
    return await server.bot.services.people.preferences(person.id)


@pytest.mark.parametrize(
    ("zone", "quiet", "called"),
    [
        ("GMT-5", "23-7", "12:00"),
        ("EST", "23-7", "11:00"),
        ("San Francisco", "22:30-07:15", "14:15"),
    ],
)
async def test_a_call_waits_for_the_local_morning(server, zone, quiet, called):
    await go_to(server, "2026-07-01 08:00")
    for person in server.people:
        await server.slash(person, "notify", zone=zone, quiet=quiet)
    await server.start()
    await go_to(server, f"2026-07-01 {int(called[:2]) - 1}:59")
    assert server.pinged(server.last()) == set()
    await go_to(server, f"2026-07-01 {called}:01")
    assert server.pinged(server.last()) == {(await server.awaited_player()).id}


@pytest.mark.parametrize(
    ("zone", "named", "time"),
    [
        ("GMT-5", "does not follow summer time", "07:00"),
        ("UTC+2", "UTC+02:00", "14:00"),
        ("EST", "US Eastern time", "08:00"),
        ("San Francisco", "San Francisco, California", "05:00"),
        ("Delhi", "Delhi, India", "17:30"),
        ("Manchester", "Manchester, England", "13:00"),
    ],
)
async def test_the_reply_names_the_zone_and_shows_the_local_time(server, zone, named, time):
    await go_to(server, "2026-07-01 12:00:01")
    text = private_text(await server.slash(server.ann, "notify", zone=zone, quiet="22:30-07:00"))
    assert named in text
    assert f"now **{time} on Wednesday**" in text
    assert "22:30 to 07:00" in text


async def test_an_ambiguous_zone_asks_and_keeps_the_other_options_over_a_restart(server):
    options = {"zone": "IST", "by": "dm", "quiet": "22:30-7", "away": 2}
    question = private(await server.slash(server.ann, "notify", **options))
    assert "nothing about you" in private_text(await server.slash(server.ann, "privacy"))
    await server.restart()
    await choose(server.ann, question, "Your time zone", "Ireland")
    person = await stored(server, server.ann)
    assert (person.zone, person.notify, person.quiet_span) == ("Europe/Dublin", "dm", (1350, 420))
    assert person.away[1] - person.away[0] == 2 * 86400


@pytest.mark.parametrize(("options", "span"), [({}, (1380, 420)), ({"quiet": "off"}, None)])
async def test_an_answer_changes_quiet_hours_only_if_they_were_typed(server, options, span):
    await server.slash(server.ann, "notify", zone="London", quiet="23-7")
    question = private(await server.slash(server.ann, "notify", zone="Valencia", **options))
    await choose(server.ann, question, "Your time zone", "Valencia, Spain")
    assert (await stored(server, server.ann)).quiet_span == span


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("san fr", "America/Los_Angeles"),
        ("portland, m", "America/New_York"),
        ("münche", "Europe/Berlin"),
        ("gmt-5", "UTC-05:00"),
        ("Asia/Tok", "Asia/Tokyo"),
        ("", "America/New_York"),
    ],
)
async def test_the_first_suggestion_can_be_taken(server, typed, zone):
    first, *_ = await server.suggestions(server.ann, "notify", "zone", typed)
    await server.slash(server.ann, "notify", zone=first)
    assert (await stored(server, server.ann)).zone == zone
