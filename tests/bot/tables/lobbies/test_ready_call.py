"""The call that tells a lobby's creator to start stays true, and gives the game's length."""

import discord

from tests.bot.sim_server import press


def ready_calls(server):
    return [message for message in server.public() if "ready to start" in message.content]


async def test_the_call_follows_those_who_join_and_pings_only_once(server):
    await server.lobby(server.people, format="days")
    (call,) = ready_calls(server)
    assert "4 players are in.\n⏱️ **Over days:** about 5 days for 4 players" in call.content
    assert server.pinged(call) == {server.mod.id}
    assert len(server.sent()) == 2


async def test_the_call_follows_a_change_of_format_after_a_restart(server):
    await server.lobby(server.people[:2])
    await server.restart()
    await server.slash(server.mod, "game options", choose="format tonight")
    (call,) = ready_calls(server)
    assert "**Tonight:** about 65 minutes for 2 players" in call.content


async def test_the_call_is_taken_down_when_too_few_are_left(server):
    await server.lobby(server.people[:2])
    await server.slash(server.bob, "game leave")
    assert ready_calls(server) == []


async def test_the_call_is_taken_down_by_its_own_start_button(server):
    await server.lobby(server.people[:2])
    await press(server.mod, *ready_calls(server), "Start")
    assert (await server.table()).status == "playing"
    assert ready_calls(server) == []


async def test_the_call_for_a_full_table_replaces_the_first(server):
    await server.lobby(server.people, game="1825", units="2")
    (call,) = ready_calls(server)
    assert server.pinged(call) == {server.mod.id}
    assert len(server.sent()) == 3


async def test_a_call_in_quiet_hours_is_silent_and_stays_true(server):
    await server.slash(server.mod, "notify", zone="UTC", quiet="22-7")
    await server.lobby(server.people)
    assert server.sent()[-1]["flags"] & discord.MessageFlags.suppress_notifications.flag
    (call,) = ready_calls(server)
    assert "4 players are in" in call.content


async def test_a_dm_gives_the_length_and_no_count_that_could_become_false(server):
    await server.slash(server.mod, "notify", by="dm")
    await server.lobby(server.people, format="days")
    (dm,) = server.dms(server.mod)
    assert "about 3½ days for 2 players" in dm
    assert "are in" not in dm
