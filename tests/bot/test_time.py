"""Reminders, deadlines, quiet hours and absences, on SimCord's clock."""

import re
from datetime import UTC, datetime

import pytest

from tests.bot.club import labels, press, private, said


def deadline(message):
    return datetime.fromtimestamp(int(re.search(r"runs out <t:(\d+):R>", message.content)[1]), UTC)


async def test_a_silent_player_is_reminded_defaulted_and_replaced_and_the_game_ends(club):
    await club.start()
    prompt, silent, start = club.last(), await club.awaited(), (await club.session()).state
    assert (deadline(prompt) - club.env.now()).total_seconds() == 24 * 3600
    await club.wait(hours=12)
    assert ("reminder" in club.last().content, club.pinged(club.last())) == (True, {silent.id})
    assert club.last().content.endswith(f"/{prompt.id}")
    await club.wait(hours=8)
    assert "Then I will roll for you" in club.last().content
    await club.wait(hours=3, minutes=59)
    assert (await club.session()).state == start
    await club.wait(minutes=1)
    assert f"Time is up for **{silent.name}**" in club.last().content
    assert f"**{silent.name}** rolls" in club.last().content

    while not any(member.misses == 2 for member in (await club.table()).members):
        await (club.wait(days=1) if await club.awaited() is silent else club.play_by_default(1))
    offer = club.showing("Let the computer")
    assert "not playing" in await club.unchanged_by(press(club.dev, offer, "Let the computer"))
    await press(next(one for one in club.people if one is not silent), offer, "Let the computer")
    await club.play_by_default(1000)
    assert "That's a wrap" in club.last().content
    assert not any(silent.id in club.pinged(one) for one in club.public() if one.id > offer.id)


@pytest.mark.parametrize("lot", [{"timing": "live"}], indirect=True)
async def test_a_live_table_allows_five_minutes(club, lot):
    await club.wait(minutes=5)
    assert "Time is up" in club.last().content


@pytest.mark.parametrize("lot", [{"timing": "relaxed"}], indirect=True)
async def test_a_relaxed_table_reminds_once_then_sleeps_and_can_be_woken(club, lot):
    assert "runs out" not in club.last().content
    before = len(club.public())
    await club.wait(days=20)
    assert ["reminder" in one.content for one in club.public()[before:]] == [True]
    await club.wait(days=2)
    assert "asleep" in said(await club.slash(club.bob, "mygames"))
    await press(club.bob, club.last(), "Wake the game")
    assert (labels(club.last())[0], club.pinged(club.last())) == ("Roll", {club.ann.id})


async def test_the_lobby_says_how_long_the_game_may_take_and_expires_when_idle(club):
    assert (
        "about 2 weeks, or 4 days if everyone picks **Routine**"
        in (await club.lobby(club.people)).content
    )
    await club.wait(days=6)
    await club.slash(club.mod, "game options", choose="timing live")
    assert "about 80 minutes" in club.last().content
    await club.wait(days=6)
    assert (await club.table()).live
    await club.wait(days=1)
    assert "lobby closed" in club.last().content


async def test_quiet_hours_hold_across_a_change_of_clocks(club):
    """Britain's clocks go forward at 01:00 UTC on 29 March 2026, so that night is an hour short."""
    for person in club.people:
        await club.slash(person, "notify", zone="London", quiet="11pm-7am")
    await club.env.advance_time(
        (datetime(2026, 3, 28, 23, 30, tzinfo=UTC) - club.env.now()).total_seconds()
    )
    await club.start()
    assert club.pinged(club.last()) == set()
    # Called at 07:00, reminded at 19:00, warned at 07:00 rather than 03:00, and due at 11:00.
    assert deadline(club.last()) == datetime(2026, 3, 30, 10, tzinfo=UTC)
    before = len(club.public())
    await club.wait(days=1, hours=11)
    pings = [one.created_at for one in club.public()[before:] if club.pinged(one)]
    assert [(at.day, at.hour) for at in pings] == [(29, 6), (29, 18), (30, 6), (30, 10)]


async def test_a_warnings_time_does_not_run_in_quiet_hours(club, lot):
    await club.slash(club.ann, "notify", zone="Etc/UTC", quiet="21-9")
    await club.wait(days=1, hours=11, minutes=59)
    assert (await lot.producer(0)).square == 0
    await club.wait(minutes=1)
    assert (await lot.producer(0)).square != 0


async def test_dms_link_to_the_live_prompt_and_closed_ones_fall_back_to_the_channel(club, lot):
    await club.slash(club.bob, "notify", by="dm")
    await lot.land("Publicity Break")
    prompt = club.last()
    assert club.pinged(prompt) == set()
    assert [text.endswith(f"/{club.channel.id}/{prompt.id}") for text in club.dms(club.bob)] == [
        True
    ]

    inbox = club.env.backend.dm_channels[club.bob.id]
    club.env.inject_error("POST", f"/channels/{inbox}/messages", status=403, code=50007, times=None)
    await club.wait(hours=12)
    assert ("reminder" in club.last().content, club.pinged(club.last())) == (True, {club.bob.id})


async def test_one_who_wants_no_calls_gets_none_but_still_has_a_deadline(club, lot):
    await club.slash(club.bob, "notify", by="none")
    await lot.land("Publicity Break")
    prompt = club.last()
    await club.wait(hours=23)
    assert (club.last().id, club.pinged(prompt), club.dms(club.bob)) == (prompt.id, set(), [])
    await club.wait(hours=1)
    assert "Time is up for **Bob**" in club.last().content


async def test_two_days_of_downtime_time_nobody_out_and_cause_no_flood(club, lot):
    await club.wait(hours=10)
    before = len(club.public())
    await club.restart(down_for=2 * 86400)
    assert (deadline(club.last()) - club.env.now()).total_seconds() == 14 * 3600
    await club.wait(hours=1, minutes=59)
    assert len(club.public()) == before
    await club.wait(minutes=1)
    assert ["reminder" in one.content for one in club.public()[before:]] == [True]
    assert (deadline(club.showing("Roll")) - club.env.now()).total_seconds() == 12 * 3600


async def test_time_stands_still_while_the_connection_is_down(club, lot):
    before = len(club.public())
    with club.backstage():
        club.bot.dispatch("shard_disconnect", 0)
    await club.wait(days=2)
    with club.backstage():
        club.bot.dispatch("shard_resumed", 0)
    await club.wait(hours=11)
    assert len(club.public()) == before
    await club.wait(hours=1)
    assert "reminder" in club.last().content


async def test_an_absence_puts_the_deadline_off_within_a_cap(club, lot):
    await club.slash(club.ann, "notify", away=6)
    assert (
        "**Ann** is away" in club.last().content,
        (deadline(club.last()) - club.env.now()).days,
    ) == (True, 6)
    before = len(club.public())
    await club.wait(days=5)
    assert len(club.public()) == before
    assert "10 days at most" in said(await club.slash(club.ann, "notify", away=6))
    await club.slash(club.ann, "notify", away=0)
    assert (deadline(club.showing("Roll")) - club.env.now()).total_seconds() == 12 * 3600
    assert "away again" in said(await club.slash(club.ann, "notify", away=1))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"quiet": "23-7"}, "Give your `zone`"),
        ({"zone": "Narnia"}, "not a time zone"),
        ({"zone": "Paris", "quiet": "8-23"}, "1 to 12 hours"),
        ({"zone": "Paris", "quiet": "at night"}, "not a span"),
        ({"zone": "Paris", "quiet": "25-3"}, "not a span"),
    ],
)
async def test_notify_explains_what_it_cannot_take(club, options, reason):
    assert reason in said(await club.slash(club.ann, "notify", **options))
    assert "nothing about you" in said(await club.slash(club.ann, "privacy"))


async def test_an_offer_lapses_with_any_deadline_that_its_recipient_misses(club, lot):
    await lot.give(1, locations=1)
    await club.wait(hours=23)
    await club.slash(club.bob, "trade", player=club.ann, give="location", get="10k")
    await club.wait(hours=1)
    assert (await lot.position()).offers == ()


async def test_mygames_lists_every_server_with_those_that_need_me_first(club, lot):
    abroad = club.env.create_guild("Abroad")
    channel = abroad.create_text_channel("games")
    owner, ann = abroad.add_member(abroad.owner), abroad.add_member(club.ann.user)
    await club.env.settle()
    await owner.slash(channel, "game new")
    await ann.slash(channel, "game join")
    first, second = private(await ann.slash(channel, "mygames")).content.splitlines()
    assert ("your move" in first, first.endswith(f"/{club.last().id}")) == (True, True)
    assert ("lobby" in second, f"/{abroad.id}/" in second) == (True, True)


async def test_toggling_an_absence_or_quiet_hours_buys_no_time(club, lot):
    await club.wait(hours=23)
    due = deadline(club.showing("Roll"))
    for options in (
        {"away": 1},
        {"away": 0},
        {"zone": "Etc/UTC", "quiet": "23-9"},
        {"quiet": "off"},
    ):
        await club.slash(club.ann, "notify", **options)
    assert deadline(club.showing("Roll")) == due
    assert "away again" in said(await club.slash(club.ann, "notify", away=1))
