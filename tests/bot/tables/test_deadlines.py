"""Reminders, deadlines, quiet hours and absences, on SimCord's clock."""

import re
from datetime import UTC, datetime

import pytest

from tests.bot.sim_server import labels, press, private_text


def deadline(message):
    return datetime.fromtimestamp(
        int(re.search(r"(?:Deadline:|runs out) <t:(\d+):R>", message.content)[1]), UTC
    )


async def test_a_silent_player_is_reminded_defaulted_and_replaced_and_the_game_ends(server):
    await server.start()
    prompt, silent, start = (
        server.last(),
        await server.awaited_player(),
        (await server.loaded()).state,
    )
    assert (deadline(prompt) - server.env.now()).total_seconds() == 24 * 3600
    await server.wait(hours=12)
    assert ("reminder" in server.last().content, server.pinged(server.last())) == (
        True,
        {silent.id},
    )
    assert labels(server.last())[0] == "Roll"
    await server.wait(hours=8)
    assert "Then I will roll for you" in server.last().content
    await server.wait(hours=3, minutes=59)
    assert (await server.loaded()).state == start
    await server.wait(minutes=1)
    assert f"Time is up for **{silent.name}**" in server.last().content
    assert f"**{silent.name}** rolls" in server.last().content

    while not any(member.misses == 2 for member in (await server.table()).members):
        await (
            server.wait(days=1)
            if await server.awaited_player() is silent
            else server.play_by_default(1)
        )
    offer = server.last_with_button("Let the computer")
    assert "not playing" in await server.unchanged_by(press(server.dev, offer, "Let the computer"))
    await press(
        next(person for person in server.people if person is not silent), offer, "Let the computer"
    )
    await server.play_by_default(1000)
    assert "That's a wrap" in server.last().content
    *_, told = (one for one in server.since(offer)[:-1] if silent.id in server.pinged(one))
    assert "the computer has your seat" in told.content


@pytest.mark.parametrize("movie_maker", [{"timing": "live"}], indirect=True)
async def test_a_live_table_allows_five_minutes(server, movie_maker):
    await server.wait(minutes=5)
    assert "Time is up" in server.last().content


async def test_an_abandoned_live_table_sleeps_after_two_hours_and_calls_nobody_again(server):
    await server.start(game="1825", timing="live")  # which no run of defaults would end
    await server.wait(hours=1, minutes=59)
    assert (await server.table()).halt is None
    await server.wait(minutes=1)
    asleep = server.last_with_button("Wake the game")
    assert "Nobody has moved for 2 hours" in asleep.content
    await server.wait(hours=1)
    assert server.since(asleep) == []


async def test_whoever_wakes_a_game_has_a_warnings_time_for_their_own_turn(server):
    await server.start(game="1825", timing="live")
    await server.wait(hours=3)  # it fell asleep just as a turn's time ran out
    loaded = await server.loaded()
    (seat,) = loaded.decisions()[0].seats
    (player,) = (one for one in server.people if one.id == loaded.table.members[seat].person)
    await press(player, server.last_with_button("Wake the game"), "Wake the game")
    await server.wait(minutes=0.9)
    assert (await server.loaded()).state == loaded.state
    await server.wait(minutes=0.2)
    assert (await server.loaded()).state != loaded.state


async def test_a_live_table_does_not_fall_asleep_in_the_quiet_hours_of_whom_it_awaits(server):
    for person in server.people:
        await server.slash(person, "notify", zone="Etc/UTC", quiet="23-7")
    await server.start(game="1825", timing="live")  # at midnight
    await server.wait(hours=8, minutes=59)
    assert (await server.table()).halt is None
    await server.wait(minutes=2)
    assert (await server.table()).halt == "asleep"


async def test_a_quiet_table_that_is_made_live_stays_awake(server, movie_maker):
    await server.wait(hours=3)
    await server.slash(server.mod, "mod timing", timing="live")
    await server.wait(minutes=1)
    assert (await server.table()).halt is None


@pytest.mark.parametrize("movie_maker", [{"timing": "relaxed"}], indirect=True)
async def test_a_relaxed_table_reminds_once_then_sleeps_and_can_be_woken(server, movie_maker):
    assert "<t:" not in server.last().content
    before = len(server.sent())
    await server.wait(days=20)
    assert ["reminder" in body["content"] for body in server.sent()[before:]] == [True]
    await server.wait(days=2)
    assert "asleep" in private_text(await server.slash(server.bob, "mygames"))
    await press(server.bob, server.last(), "Wake the game")
    assert (labels(server.last())[0], server.pinged(server.last())) == ("Roll", {server.ann.id})


async def test_the_lobby_says_how_long_the_game_may_take_and_expires_when_idle(server):
    assert "about 5 weeks" in (await server.lobby(server.people)).content
    await server.wait(days=6)
    await server.slash(server.mod, "game options", choose="timing live")
    assert "about 80 minutes" in server.last_with_button("Options").content
    await server.wait(days=6)
    assert (await server.table()).live
    await server.wait(days=1)
    assert "lobby closed" in server.last().content


async def test_quiet_hours_hold_across_a_change_of_clocks(server):
    """Britain's clocks go forward at 01:00 UTC on 29 March 2026, so that night is an hour short."""
    for person in server.people:
        await server.slash(person, "notify", zone="London", quiet="11pm-7am")
    await server.env.advance_time(
        (datetime(2026, 3, 28, 23, 30, tzinfo=UTC) - server.env.now()).total_seconds()
    )
    await server.start()
    assert server.pinged(server.last()) == set()
    # Pinged at 07:00 and reminded at 19:00. After the night, warned at 11:00 and due at 15:00.
    assert deadline(server.last()) == datetime(2026, 3, 30, 14, tzinfo=UTC)
    pings = {}
    for _ in range(39):
        await server.wait(hours=1)
        if server.pinged(message := server.last()):
            pings[message.id] = message.created_at
    assert [(at.day, at.hour) for at in pings.values()] == [(29, 6), (29, 18), (30, 10), (30, 14)]


async def test_time_does_not_run_in_quiet_hours(server, movie_maker):
    await server.slash(server.ann, "notify", zone="Etc/UTC", quiet="21-9")
    await server.wait(days=1, hours=20, minutes=59)
    assert (await movie_maker.producer(0)).square == 0
    await server.wait(minutes=1)
    assert (await movie_maker.producer(0)).square != 0


async def test_dms_link_to_the_live_prompt_and_closed_ones_fall_back_to_the_channel(
    server, movie_maker
):
    await server.slash(server.bob, "notify", by="dm")
    await movie_maker.land("Publicity Break")
    prompt = server.last()
    assert server.pinged(prompt) == set()
    assert [
        text.endswith(f"/{server.channel.id}/{prompt.id})") for text in server.dms(server.bob)
    ] == [True]

    inbox = server.env.backend.dm_channels[server.bob.id]
    server.env.inject_error(
        "POST", f"/channels/{inbox}/messages", status=403, code=50007, times=None
    )
    await server.wait(hours=12)
    assert ("reminder" in server.last().content, server.pinged(server.last())) == (
        True,
        {server.bob.id},
    )


async def test_a_player_who_turns_notifications_off_gets_none_but_still_has_a_deadline(
    server, movie_maker
):
    await server.slash(server.bob, "notify", by="none")
    await movie_maker.land("Publicity Break")
    prompt = server.last()
    await server.wait(hours=23)
    assert (server.last().id, server.pinged(prompt), server.dms(server.bob)) == (
        prompt.id,
        set(),
        [],
    )
    await server.wait(hours=1)
    assert "Time is up for **Bob**" in server.last().content


async def test_two_days_of_downtime_time_nobody_out_and_cause_no_flood(server, movie_maker):
    await server.wait(hours=10)
    before = len(server.sent())
    await server.restart(down_for=2 * 86400)
    assert (deadline(server.last()) - server.env.now()).total_seconds() == 14 * 3600
    await server.wait(hours=1, minutes=59)
    assert len(server.sent()) == before
    await server.wait(minutes=1)
    assert ["reminder" in body["content"] for body in server.sent()[before:]] == [True]
    assert (
        deadline(server.last_with_button("Roll")) - server.env.now()
    ).total_seconds() == 12 * 3600


async def test_time_stands_still_while_the_connection_is_down(server, movie_maker):
    before = len(server.public())
    with server.bot_scope():
        server.bot.dispatch("shard_disconnect", 0)
    await server.wait(days=2)
    with server.bot_scope():
        server.bot.dispatch("shard_resumed", 0)
    await server.wait(hours=11)
    assert len(server.public()) == before
    await server.wait(hours=1)
    assert "reminder" in server.last().content


async def test_an_absence_puts_the_deadline_off_within_a_cap(server, movie_maker):
    await server.slash(server.ann, "notify", away=6)
    assert (
        "**Ann** is away" in server.last().content,
        (deadline(server.last()) - server.env.now()).days,
    ) == (True, 7)
    before = len(server.public())
    await server.wait(days=5)
    assert len(server.public()) == before
    assert "10 days at most" in private_text(await server.slash(server.ann, "notify", away=6))
    await server.slash(server.ann, "notify", away=0)
    assert (
        deadline(server.last_with_button("Roll")) - server.env.now()
    ).total_seconds() == 24 * 3600
    assert "away again" in private_text(await server.slash(server.ann, "notify", away=1))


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
async def test_notify_explains_invalid_options(server, options, reason):
    assert reason in private_text(await server.slash(server.ann, "notify", **options))
    assert "nothing about you" in private_text(await server.slash(server.ann, "privacy"))


async def test_an_offer_lapses_with_any_deadline_that_its_recipient_misses(server, movie_maker):
    await movie_maker.give(1, locations=1)
    await server.wait(hours=23)
    await server.slash(server.bob, "trade", player=server.ann, give="location", get="10k")
    await server.wait(hours=1)
    assert (await movie_maker.position()).offers == ()


async def test_mygames_lists_every_server_with_those_that_need_me_first(server, movie_maker):
    abroad = server.env.create_guild("Abroad")
    channel = abroad.create_text_channel("games")
    owner, ann = abroad.add_member(abroad.owner), abroad.add_member(server.ann.user)
    await server.env.settle()
    await owner.slash(channel, "game new")
    await ann.slash(channel, "game join")
    first, here, second, there = private_text(await ann.slash(channel, "mygames")).splitlines()
    assert ("your roll" in first, here.endswith(f"/{server.last().id})")) == (True, True)
    assert ("lobby" in second, f"/{abroad.id}/" in there) == (True, True)


async def test_toggling_an_absence_or_quiet_hours_buys_no_time(server, movie_maker):
    await server.wait(hours=23)
    due = deadline(server.last_with_button("Roll"))
    for options in (
        {"away": 1},
        {"away": 0},
        {"zone": "Etc/UTC", "quiet": "23-9"},
        {"quiet": "off"},
    ):
        await server.slash(server.ann, "notify", **options)
    assert deadline(server.last_with_button("Roll")) == due
    assert "away again" in private_text(await server.slash(server.ann, "notify", away=1))
