"""A spectator who follows a table."""

import asyncio

import discord
import pytest

from bot.following import sending, service
from tests.bot.db_files import sql
from tests.bot.movie_maker.test_premieres import make_named
from tests.bot.sim_server import labels, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.movie_maker.table import ANN, EPIC

PREMIERE = "🎬 Premiere! **Ann** presents **Lions of Babylon**"


@pytest.fixture(autouse=True)
def no_pause_between_dms(monkeypatch):
    """SimCord would wait out so short a sleep in real time."""
    monkeypatch.setattr(sending, "_BETWEEN_DMS", 0)


async def follow(server, person):
    watching = private(await press(person, private(await server.slash(person, "games")), "Watch"))
    return private(await press(person, watching, "Follow"))


@pytest.fixture
async def followed(server, movie_maker):
    """Dev follows a game in which Ann can make Lions of Babylon."""
    await movie_maker.give(ANN, cards=EPIC.cards, locations=4)
    await follow(server, server.dev)
    return movie_maker


async def premiere(server):
    await press(server.ann, server.last(), "Make")


async def news(server, person=None):
    """A follower's DMs after the first, once any that are due have been sent."""
    await server.wait(minutes=4)
    return server.dms(person or server.dev)[1:]


def followers(server):
    return [user_id for (user_id,) in sql(server.database, "SELECT user_id FROM followers")]


async def resign(server, *people):
    for person in people:
        await press(person, private(await server.slash(person, "game resign")), "Resign")


async def test_a_follower_is_told_of_a_premiere_and_the_end_and_then_forgotten(server, followed):
    assert "each premiere, and the result" in server.dms(server.dev)[0]
    await premiere(server)
    await server.play_by_default(3)
    (told,) = await news(server)
    assert told.splitlines()[1].startswith(PREMIERE)
    assert "rolls" not in told
    await resign(server, server.bob, server.cleo)
    _, end = await news(server)
    assert "Movie Maker, won by **Ann**" in end
    assert "Premiere" not in end
    assert followers(server) == []


async def test_a_stopped_game_is_told_too_after_its_last_news(server, followed):
    await premiere(server)
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")
    (end,) = await news(server)
    assert end.index(PREMIERE) < end.index("Movie Maker, stopped\nWith **Ann**")


async def test_only_a_spectator_is_offered_it_and_a_second_tap_sends_no_second_dm(
    server, movie_maker
):
    assert "Follow by DM" not in labels(private(await server.slash(server.ann, "game status")))
    panels = [private(await server.slash(server.dev, "game status")) for _ in range(2)]
    for panel in panels:
        assert "Stop following" in labels(private(await press(server.dev, panel, "Follow")))
    assert len(server.dms(server.dev)) == 1


async def test_a_follower_stops_from_a_dm_even_after_leaving_the_server(server, followed):
    inbox = server.dev.user.dm_channel
    server.env.backend.remove_member(server.guild.id, server.dev.id)
    answer = await press(server.dev.user, inbox.last_message, "Stop following")
    assert "no longer follow" in private_text(answer)
    assert followers(server) == []


async def test_a_premiere_that_is_soon_undone_is_never_told(server, followed):
    await premiere(server)
    await server.env.advance_time(30)
    await server.slash(server.ann, "game undo")
    assert await news(server) == []


async def test_an_undo_of_what_was_told_is_told(server, followed):
    await premiere(server)
    await news(server)
    await server.slash(server.ann, "game undo")
    await premiere(server)
    _, again = await news(server)
    assert again.splitlines()[1] == "↩️ An undo has taken back some earlier news."
    assert again.count(PREMIERE) == 1


async def test_a_restart_and_a_fault_at_discord_lose_nothing_and_repeat_nothing(server, followed):
    await premiere(server)
    server.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await server.restart(down_for=600)
    assert len(server.dms(server.dev)) == 1
    assert len(await news(server)) == 1
    await server.restart()
    assert len(await news(server)) == 1


async def test_closed_dms_are_found_at_once(server, movie_maker):
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    panel = private(await server.slash(server.dev, "game status"))
    assert "I cannot send you DMs" in private_text(await press(server.dev, panel, "Follow"))
    assert followers(server) == []


def close_dms(server):
    inbox = server.env.backend.dm_channels[server.dev.id]
    server.env.inject_error("POST", f"/channels/{inbox}/messages", status=403, code=50007)


def leave_server(server):
    server.env.backend.remove_member(server.guild.id, server.dev.id)


@pytest.mark.parametrize("lose_touch", [close_dms, leave_server])
async def test_a_follower_who_cannot_be_told_is_dropped_unseen(server, followed, lose_touch):
    lose_touch(server)
    await premiere(server)
    last = server.last()
    assert await news(server) == []
    assert followers(server) == []
    assert server.since(last) == []


@pytest.mark.parametrize("place", ["channel", "thread"])
async def test_a_game_that_moves_out_of_sight_is_told_only_to_those_who_see_it(
    server, followed, place
):
    eve = server.member("Eve")
    await follow(server, eve)
    await premiere(server)
    if place == "thread":
        kind = discord.ChannelType.private_thread.value
        hidden = server.env.backend.create_thread(server.channel.id, "x", eve.id, type=kind)
    else:
        shown = discord.PermissionOverwrite(view_channel=True)
        overwrites = dict.fromkeys([eve, server.bot.user], shown)
        overwrites[server.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        hidden = server.guild.create_text_channel("staff", overwrites=overwrites)
    sql(server.database, "UPDATE tables SET channel_id = ?", hidden.id)
    assert await news(server) == []
    assert len(await news(server, eve)) == 1


async def test_having_played_earns_no_news_from_a_private_thread_that_one_is_put_out_of(
    server, followed
):
    await resign(server, server.cleo)
    await press(server.cleo, private(await server.slash(server.cleo, "game status")), "Follow")
    await premiere(server)
    kind = discord.ChannelType.private_thread.value
    thread = server.env.backend.create_thread(server.channel.id, "x", server.dev.id, type=kind)
    sql(server.database, "UPDATE tables SET channel_id = ?", thread.id)
    assert await news(server, server.cleo) == []
    assert followers(server) == [server.dev.id]


@pytest.mark.parametrize(
    ("options", "silent"),
    [({}, False), ({"zone": "UTC", "quiet": "23-7"}, True), ({"by": "none"}, True)],
)
async def test_news_is_silent_for_those_who_are_not_to_be_called(server, followed, options, silent):
    await server.slash(server.dev, "notify", **options)
    await premiere(server)
    await news(server)
    *_, body = (one.json for one in server.env.http_requests if "Premiere" in str(one.json))
    assert discord.MessageFlags._from_value(body.get("flags", 0)).silent == silent


async def test_privacy_shows_a_follow_and_erasure_ends_it(server, followed):
    assert "1 game that you follow" in private_text(await server.slash(server.dev, "privacy"))
    await erase(server.dev, server)
    assert followers(server) == []


async def test_a_player_who_is_erased_meanwhile_is_not_named_nor_quoted(server, followed):
    await make_named(server, "Zebra Crossing")
    await erase(server.ann, server)
    told = "\n".join(await news(server))
    assert "Premiere! **A former player**" in told
    assert "Zebra" not in told


async def test_followers_whose_dms_hang_hold_up_no_table(server, followed, monkeypatch):
    released, create_dm = asyncio.Event(), server.bot.create_dm

    async def slowly(user):
        await server.env.external_wait(released.wait(), reason="Discord is slow")
        return await create_dm(user)

    monkeypatch.setattr(server.bot, "create_dm", slowly)
    await premiere(server)
    assert await news(server) == []
    last = server.last()
    await server.play_by_default(1)
    assert server.since(last)
    released.set()
    assert len(await news(server)) == 1


async def test_more_followers_than_one_turn_takes_are_each_told_once(server, followed):
    crowd = [server.member(f"Fan {number}") for number in range(7)]
    for fan in crowd:
        await follow(server, fan)
    await premiere(server)
    await news(server)
    assert [len(server.dms(fan)) for fan in crowd] == [2] * len(crowd)


async def test_nobody_follows_more_than_the_limit(server, followed, monkeypatch):
    monkeypatch.setattr(service, "MOST_FOLLOWED", 1)
    server.channel = server.guild.create_text_channel("another")
    await server.start(2)
    panel = private(await server.slash(server.dev, "game status"))
    assert "games already" in private_text(await press(server.dev, panel, "Follow"))


async def test_a_round_of_casting_is_told_only_once_it_is_revealed(server):
    await server.start(4, game="casting")
    await follow(server, eve := server.member("Eve"))
    await server.play_by_default(1)
    for person in server.people:
        await server.slash(person, "casting answer", text="Marmalade")
    await server.play_by_default(1)
    assert await news(server, eve) == []
    await server.play_one_round()
    (told,) = await news(server, eve)
    assert "Round 1: the contracts" in told


async def test_a_scene_is_told_with_its_name_as_text(server):
    await server.start(3, game="lca")
    await press(server.dev, private(await server.slash(server.dev, "game status")), "Follow")
    await server.slash(server.mod, "lca scene", name="The [docks](x) @everyone")
    (told,) = await news(server)
    assert "The \\[docks\\](x) \\@\u200beveryone" in told
