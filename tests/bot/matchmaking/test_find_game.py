"""`/game find`: the queue, and the tables that it opens."""

import discord
import pytest

from bot.store import Status
from tests.bot.faults import run_sql, set_bot_permissions
from tests.bot.sim_server import choose, labels, press, private, private_text

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SHOWN = discord.PermissionOverwrite(view_channel=True)


async def find(server, *people, game="movie-maker", channel=None, **options):
    """Each joins the queue. Returns the last one's answer."""
    for person in people:
        result = await person.slash(channel or server.channel, "game find", game=game, **options)
    return private(result)


async def stored(server):
    async with server.bot.store.transaction() as db:
        return [entry.name for entry in await db.queue.in_server(server.guild.id)]


async def assert_one_table_and_one_call(server, people):
    (thread,) = server.channel.threads
    (message,) = server.public(thread)
    assert (await server.table(thread)).people == [person.id for person in people]
    assert server.pinged(message) == {person.id for person in people}
    assert await stored(server) == []
    return thread


async def test_a_matched_table_has_the_servers_language(server):
    await server.slash(server.mod, "setup", language="fr")
    await find(server, *server.people[:3])
    assert (await server.loaded(server.channel.threads[0])).say.code == "fr"


async def test_the_third_to_ask_opens_a_table_which_calls_all_three(server):
    await server.slash(server.mod, "setup", starters="everyone")
    await find(server, server.dev, pace="live")
    second = await find(server, server.ann, server.bob, pace="relaxed")
    assert "Movie Maker, relaxed: you and Ann, for a table of 3" in second.content
    assert "Movie Maker, live: Dev" in second.content
    assert not server.channel.threads

    await press(server.dev, private(await server.slash(server.dev, "game find")), "Leave")
    third = await find(server, server.cleo, pace="relaxed")
    thread = await assert_one_table_and_one_call(server, server.people[:3])
    table = await server.table(thread)
    assert f"/{thread.id}" in third.content
    assert table.table_options["timing"] == "relaxed"
    assert server.last(thread).content.startswith(f"**{table.name}:** your table for Movie Maker")
    await press(server.ann, server.last(thread), "Start")
    assert (await server.table(thread)).status is Status.PLAYING


async def test_if_none_of_them_may_start_games_only_a_moderator_can_start_it(server):
    assert "a moderator then presses" in (await find(server, server.ann, players=2)).content
    await find(server, server.bob, players=2)
    thread = await assert_one_table_and_one_call(server, server.people[:2])
    lobby = server.last(thread)
    assert "Ask a moderator to press **Start**" in lobby.content
    assert "moderator" in private_text(await press(server.ann, lobby, "Start"))
    assert "for a moderator to start" in private_text(await server.slash(server.mod, "games"))
    await press(server.mod, lobby, "Start")
    assert (await server.table(thread)).status is Status.PLAYING


async def test_the_table_goes_to_the_first_who_has_the_role_that_starts_games(server):
    role = server.guild.create_role("Hosts")
    host = server.member("Hope", roles=[role])
    await server.slash(server.mod, "setup", role=role)
    await find(server, server.ann, host, server.mod)
    assert (await server.table(server.channel.threads[0])).creator_id == host.id


async def test_people_who_may_not_start_games_cannot_fill_the_server_with_lobbies(server):
    for number in range(5):
        await find(server, server.member(f"A{number}"), server.member(f"B{number}"), players=2)
    assert "already wait for a moderator" in (await find(server, server.ann)).content
    assert "You are in the queue" in (await find(server, server.mod)).content


async def test_a_doubled_command_opens_one_table_and_leaves_nobody_queued(server):
    await find(server, server.ann, server.bob, server.ann)
    await server.at_once(*(server.slash(server.cleo, "game find", pace="daily") for _ in "12"))
    assert "already have a seat" in (await find(server, server.cleo)).content
    await assert_one_table_and_one_call(server, server.people[:3])


async def test_a_refused_thread_is_tried_again_by_itself(server):
    await find(server, server.ann, server.bob)
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=2)
    assert "cannot open your table yet" in (await find(server, server.cleo)).content
    await server.wait(minutes=1)
    assert not server.channel.threads
    await server.wait(minutes=2)
    await assert_one_table_and_one_call(server, server.people[:3])


async def test_a_restart_between_the_thread_and_its_table_makes_no_second_thread(server):
    await find(server, server.ann, server.bob)
    server.env.inject_error("POST", "/channels/*/threads", status=503)
    await find(server, server.cleo)
    # As if Discord had made the thread, and only its answer was lost.
    run_sql(server, "UPDATE queue SET table_name = 'Lost Reply'")
    server.env.backend.create_thread(
        server.channel.id, "Lost Reply (Movie Maker)", server.bot.user.id
    )
    await server.restart(down_for=600)
    await server.restart()
    await assert_one_table_and_one_call(server, server.people[:3])


async def test_entries_expire_and_are_deleted(server):
    await find(server, server.ann, pace="live")
    await find(server, server.bob)
    await server.restart()
    await server.wait(hours=1)
    assert await stored(server) == ["Bob"]
    await server.wait(days=7)
    assert await stored(server) == []


async def test_the_menu_joins_a_queue_and_a_button_leaves_it(server):
    page = private(await server.slash(server.ann, "game find"))
    page = private(await choose(server.ann, page, "Wait for", "Casting, live"))
    assert "Casting, live: you, for a table of 4" in page.content
    await find(server, server.ann)
    page = private(await press(server.ann, page, "Leave: Casting"))
    assert labels(page) == ["Leave: Movie Maker, daily"]


async def test_an_open_lobby_is_offered_and_joining_it_leaves_the_queue(server):
    await server.lobby([server.bob])
    await press(server.ann, await find(server, server.ann), "Join")
    assert (await server.table()).names == ["Bob", "Ann"]
    assert await stored(server) == []


async def test_a_film_waits_for_its_gm(server):
    assert "Needs a GM" in (await find(server, *server.people[:3], game="lca")).content
    await find(server, server.dev, game="lca", gm=True)
    await assert_one_table_and_one_call(server, [server.dev, *server.people[:3]])


async def test_whoever_erased_their_data_or_left_the_server_is_not_seated(server):
    await find(server, server.ann, server.bob)
    page = private(await server.slash(server.ann, "privacy"))
    assert "1 queue" in page.content
    await press(server.ann, private(await press(server.ann, page, "Erase")), "Erase")
    server.guild.remove_member(server.bob)
    await find(server, server.cleo, server.dev)
    assert await stored(server) == ["Cleo", "Dev"]
    assert not server.channel.threads


async def test_a_table_opens_only_where_all_its_players_can_see_it(server):
    overwrites = {server.guild.default_role: HIDDEN, server.ann: SHOWN, server.bot.user: SHOWN}
    secret = server.guild.create_text_channel("secret", overwrites=overwrites)
    await find(server, server.ann, channel=secret)
    await find(server, server.bob, server.cleo)
    await assert_one_table_and_one_call(server, server.people[:3])
    assert not secret.threads


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"players": 7}, "2 to 6 players"), ({"gm": True}, "needs no GM")],
)
async def test_an_impossible_wish_is_refused(server, options, reason):
    assert reason in (await find(server, server.ann, **options)).content
    assert await stored(server) == []


async def test_nobody_waits_where_no_table_could_open(server):
    games = server.guild.create_text_channel("games")
    set_bot_permissions(server, create_public_threads=False)
    assert "**Create Public Threads**" in (await find(server, server.ann)).content
    await server.slash(server.mod, "setup", add_channel=games)
    assert f"played in {games.mention}" in (await find(server, server.ann)).content
    assert await stored(server) == []


async def seated(server):
    return [(await server.table(thread)).names for thread in server.channel.threads]


async def match_ann_twice(server, pace):
    await find(server, server.ann, pace=pace, players=2)
    await find(server, server.ann, game="1825", pace=pace, players=2)
    await find(server, server.bob, pace=pace, players=2)
    await find(server, server.cleo, game="1825", pace=pace, players=2)


async def test_nobody_is_seated_at_two_live_tables(server):
    await match_ann_twice(server, "live")
    assert await seated(server) == [["Ann", "Bob"]]


async def test_somebody_may_be_seated_at_two_daily_tables(server):
    await match_ann_twice(server, "daily")
    assert await seated(server) == [["Ann", "Bob"], ["Ann", "Cleo"]]


async def test_somebody_who_leaves_their_live_table_is_seated_at_the_next(server):
    await match_ann_twice(server, "live")
    await press(server.ann, server.last(server.channel.threads[0]), "Leave")
    assert await seated(server) == [["Bob"], ["Ann", "Cleo"]]


async def test_two_live_matches_in_one_pass_seat_a_person_once(server):
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=3)
    await match_ann_twice(server, "live")
    assert await seated(server) == []
    await server.wait(minutes=5)
    assert await seated(server) == [["Ann", "Bob"]]


async def test_a_player_in_a_live_game_is_passed_over_and_told_why(server):
    await server.start(players=2, timing="live")
    answer = await find(server, server.ann, game="1825", pace="live", players=2)
    await find(server, server.cleo, server.dev, game="1825", pace="live", players=2)
    assert "You are at a live table in" in answer.content
    assert await seated(server) == [["Cleo", "Dev"]]


async def test_somebody_who_is_away_is_seated_only_once_they_are_back(server):
    await find(server, server.ann, players=2)
    await server.slash(server.ann, "notify", away=1)
    await find(server, server.bob, players=2)
    await server.wait(hours=23)
    assert await seated(server) == []
    await server.wait(hours=2)
    assert await seated(server) == [["Ann", "Bob"]]
