"""The role that a server has pinged for new lobbies, and where the ping goes."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.bot.commands.test_homes import start_in
from tests.bot.faults import set_bot_permissions
from tests.bot.sim_server import press, private, private_text


def role_pings(server):
    """The channel and the role of every ping that was sent, anywhere."""
    return [
        (int(request.path.split("/")[2]), role_id)
        for request in server.env.http_requests
        if request.method == "POST" and request.path.endswith("/messages")
        for role_id in request.json["allowed_mentions"].get("roles", ())
    ]


def delivered_pings(server, channel):
    return [message for message in server.public(channel) if "come and play" in message.content]


def shut_to_everyone(server, channel):
    view = discord.Permissions(view_channel=True).value
    server.env.backend.set_overwrite(channel.id, Overwrite(server.guild.id, 0, 0, view))
    for user_id in (server.bot.user.id, server.mod.id):
        server.env.backend.set_overwrite(channel.id, Overwrite(user_id, 1, view, 0))


async def open_thread(server, kind=discord.ChannelType.public_thread):
    with server.bot_scope():
        await server.bot.get_channel(server.channel.id).create_thread(name="Chat", type=kind)
    await server.env.settle()
    return server.channel.threads[-1]


async def match_two(server):
    for person in server.people[:2]:
        await server.slash(person, "game find", players=2)


@pytest.fixture
async def forum(server):
    forum = server.guild.create_forum_channel("tables")
    await server.slash(server.mod, "setup", home=forum)
    return forum


@pytest.fixture
async def role(server):
    role = server.guild.create_role("Players", mentionable=True)
    await server.slash(server.mod, "setup", ping_role=role)
    return role


async def test_a_new_lobby_pings_the_role_once_and_nothing_else(server, role):
    await server.slash(server.mod, "game new", name=f"@everyone <@&{server.moderators.id}>"[:32])
    lobby = server.env.backend.get_message(server.channel.id, server.last().id)
    assert (lobby.ping_role_ids, lobby.ping_user_ids) == ([role.id], [])
    assert not lobby.mention_everyone
    server.env.backend.delete_message(server.channel.id, lobby.id)
    await start_in(server, server.channel)
    await server.slash(server.ann, "game resign", confirm=True)
    await press(server.bob, server.last_with_button("Rematch"), "Rematch")
    await server.slash(server.mod, "game cancel")
    await server.slash(server.mod, "game new", invite_only=True)
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_a_role_that_cannot_be_mentioned_is_reported(server):
    role = server.guild.create_role("Players")
    await server.slash(server.mod, "setup", ping_role=role)
    set_bot_permissions(server, mention_everyone=False)
    answer = private(await server.slash(server.mod, "game new"))
    assert f"I cannot ping {role.mention}" in answer.content
    assert role.mention not in server.last().content


async def test_a_lobby_in_a_new_thread_is_pinged_from_its_channel_with_a_link(server, role):
    await server.slash(server.mod, "game new", name="Stars", thread=True)
    (lobby,) = server.public(thread := server.channel.threads[0])
    (ping,) = delivered_pings(server, server.channel)
    address = f"https://discord.com/channels/{server.guild.id}/{thread.id}/{lobby.id}"
    assert role_pings(server) == [(server.channel.id, role.id)]
    assert role.mention not in lobby.content
    assert ping.content == (
        f"**Stars:** a lobby is open for Movie Maker\n\n{role.mention}, come and play.\n"
        f"-# [Go to the table]({address})"
    )


async def test_a_lobby_in_a_thread_that_was_there_is_pinged_from_its_channel(server, role):
    await server.mod.slash(await open_thread(server), "game new")
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_a_lobby_in_a_private_thread_is_not_made_known(server, role):
    thread = await open_thread(server, discord.ChannelType.private_thread)
    server.env.backend.add_thread_member(thread.id, server.mod.id)
    await server.mod.slash(thread, "game new")
    assert server.last_with_button("Join", thread)
    assert role_pings(server) == []


async def test_the_queue_pings_its_players_in_the_thread_and_the_role_outside(server, role):
    await match_two(server)
    (lobby,) = server.public(server.channel.threads[0])
    assert server.pinged(lobby) == {server.ann.id, server.bob.id}
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_a_forum_post_is_pinged_where_it_was_asked_for(server, role, forum):
    await server.slash(server.mod, "game new")
    assert role_pings(server) == [(server.channel.id, role.id)]
    assert f"/{forum.threads[0].id}/" in delivered_pings(server, server.channel)[0].content


async def test_a_forum_post_from_the_queue_is_pinged_where_it_was_asked_for(server, role, forum):
    await match_two(server)
    assert len(forum.threads) == 1
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_a_post_asked_for_in_a_forum_is_pinged_in_the_results_channel(server, role, forum):
    await server.slash(server.mod, "game new", invite_only=True)
    results = server.guild.create_text_channel("results")
    await server.slash(server.mod, "setup", results_channel=results)
    await server.mod.slash(forum.threads[0], "game new")
    assert role_pings(server) == [(results.id, role.id)]


async def test_a_ping_is_not_wasted_on_a_channel_that_the_role_cannot_see(server, role, forum):
    shut_to_everyone(server, staff := server.guild.create_text_channel("staff"))
    await server.slash(server.mod, "setup", results_channel=server.channel)
    await server.mod.slash(staff, "game new")
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_a_restricted_forum_s_lobby_is_not_made_known_outside(server, role, forum):
    shut_to_everyone(server, forum)
    answer = private_text(await server.slash(server.mod, "game new"))
    assert f"I cannot ping {role.mention} in a forum" in answer
    assert role_pings(server) == []


async def test_a_channel_that_the_bot_cannot_post_in_is_named(server, role):
    set_bot_permissions(server, send_messages=False)
    await server.slash(server.mod, "setup", home=server.channel)
    answer = private_text(await server.slash(server.mod, "game new"))
    assert f"**Send Messages** in {server.channel.mention}" in answer
    assert role_pings(server) == []


async def test_a_refused_ping_does_not_hold_up_the_table(server, role):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403)
    await server.slash(server.mod, "game new", thread=True)
    await start_in(server, thread := server.channel.threads[0])
    assert server.last_with_button("Roll", thread)
    assert delivered_pings(server, server.channel) == []
    assert server.dms(server.mod) == []


async def hold_up_the_ping(server):
    await server.bot.outbox.close()  # as if the bot went down between saving and sending
    await server.slash(server.mod, "game new", thread=True)
    assert delivered_pings(server, server.channel) == []


async def test_a_ping_goes_out_once_across_restarts(server, role):
    await hold_up_the_ping(server)
    await server.restart()
    await server.restart()
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_an_unsent_ping_does_not_follow_its_lobby_into_a_thread(server, role):
    other = await open_thread(server)
    await hold_up_the_ping(server)
    await server.mod.slash(server.channel.threads[-1], "mod move", channel=other)
    await server.restart()
    assert server.last_with_button("Join", other)
    assert role_pings(server) == [(server.channel.id, role.id)]


async def test_an_unsent_ping_is_dropped_with_its_lobby(server, role):
    await hold_up_the_ping(server)
    await server.mod.slash(server.channel.threads[0], "game cancel")
    await server.restart()
    assert delivered_pings(server, server.channel) == []
