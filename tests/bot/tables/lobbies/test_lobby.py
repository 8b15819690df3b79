import discord
import pytest

from engine.core.chance import fingerprint
from tests.bot.sim_server import (
    choose,
    controls,
    labels,
    only_private_text,
    press,
    private,
    private_text,
)


async def test_the_lobby_shows_the_seed_fingerprint_and_joining_explains_the_goal(server):
    lobby = await server.lobby()
    assert labels(lobby)[:4] == ["Join", "Leave", "Options", "Start"]
    assert fingerprint("a fixed seed") in lobby.content
    assert "richest producer wins" in private_text(await server.ann.click(lobby, label="Join"))
    assert "already in" in await server.unchanged_by(server.ann.click(lobby, label="Join"))
    assert [message.id for message in server.public()] == [lobby.id]
    assert "1. Ann" in server.last().content
    await server.ann.click(lobby, label="Leave")
    assert "Ann" not in server.last().content
    assert "not joined" in await server.unchanged_by(server.slash(server.ann, "game leave"))


async def test_a_game_takes_two_to_six(server):
    lobby = await server.lobby([server.ann])
    assert "takes 2 players" in await server.unchanged_by(server.mod.click(lobby, label="Start"))
    crowd = [*server.people[1:], *(server.member(name) for name in "EFG")]
    results = await server.at_once(*(person.click(lobby, label="Join") for person in crowd))
    assert ["seats are taken" in private_text(result) for result in results].count(True) == 1
    assert len((await server.table()).members) == 6


async def test_a_doubled_start_starts_once_and_closes_the_lobby(server):
    lobby = await server.lobby(server.people)
    clicks = await server.at_once(*(server.mod.click(lobby, label="Start") for _ in range(2)))
    assert "has started" in only_private_text(clicks)
    assert not server.public()[0].components
    assert sum("rolls highest" in message.content for message in server.public()) == 1
    assert "has started" in await server.unchanged_by(server.slash(server.mod, "game join"))


async def test_only_the_creator_or_a_moderator_runs_the_lobby(server):
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(server.ann, "game new")
    for person in (server.bob, server.cleo):
        await server.slash(person, "game join")
    for command in ("game start", "game options", "game cancel"):
        assert "who opened the lobby" in await server.unchanged_by(
            server.slash(server.bob, command)
        )
    await server.slash(server.ann, "game start")
    assert (await server.table()).names == ["Bob", "Cleo"]


async def test_the_options_panel_sets_rules_invites_removes_and_cancels(server):
    panel = private(await server.mod.click(await server.lobby([server.ann]), label="Options"))
    panel = private(await choose(server.mod, panel, "Change", "Length: short"))
    panel = private(await choose(server.mod, panel, "Remove", "Ann"))
    panel = private(await press(server.mod, panel, "Make invite-only"))
    assert "**Length:** short" in server.last().content
    assert "by invitation" in await server.unchanged_by(server.slash(server.ann, "game join"))
    picker = next(
        control
        for control in controls(panel)
        if control.get("placeholder", "").startswith("Invite")
    )
    panel = private(await server.mod.select(panel, [server.bob], custom_id=picker["custom_id"]))
    await server.slash(server.bob, "game join")
    assert (await server.table()).names == ["Bob"]
    await press(server.mod, private(await press(server.mod, panel, "Cancel the game")), "Close")
    assert "cancelled" in server.last().content
    assert "Join" in labels(await server.lobby())


async def test_an_unknown_option_says_where_the_real_ones_are(server):
    await server.lobby()
    assert "has them all" in await server.unchanged_by(
        server.slash(server.mod, "game options", choose="x")
    )


async def test_setup_opens_games_to_a_role(server):
    assert "Moderators start" in await server.unchanged_by(server.slash(server.ann, "game new"))
    role = server.guild.create_role("Hosts")
    host = server.member("Hal", roles=[role])
    await server.slash(server.mod, "setup", role=role)
    await server.restart()
    assert role.mention in await server.unchanged_by(server.slash(server.ann, "game new"))
    assert "lobby is open" in private_text(await server.slash(host, "game new"))


async def test_setup_confines_games_to_channels_and_makes_threads_the_rule(server):
    games = server.guild.create_text_channel("games")
    await server.slash(server.mod, "setup", add_channel=games, threads=True)
    assert games.mention in await server.unchanged_by(server.slash(server.mod, "game new"))
    for _ in range(2):
        await server.mod.slash(games, "game new")
    assert [labels(thread.last_message)[0] for thread in games.threads] == ["Join", "Join"]
    assert "any channel" in private_text(await server.slash(server.mod, "setup", anywhere=True))


async def test_one_game_per_channel_and_more_in_threads(server):
    await server.lobby()
    assert "already a game" in await server.unchanged_by(server.slash(server.mod, "game new"))
    await server.slash(server.mod, "game new", thread=True)
    (thread,) = server.channel.threads
    for person in (server.ann, server.bob):
        await person.click(thread.last_message, label="Join")
    await server.mod.slash(thread, "game start")
    assert labels(thread.last_message)[0] == "Roll"


@pytest.mark.parametrize(
    ("denied", "options", "named"),
    [
        ("attach_files", {}, "Attach Files"),
        ("send_messages", {}, "Send Messages"),
        ("create_public_threads", {"thread": True}, "Create Public Threads"),
        ("send_messages_in_threads", {"thread": True}, "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named(server, denied, options, named):
    overwrites = {server.bot.user: discord.PermissionOverwrite(**{denied: False})}
    channel = server.guild.create_text_channel("strict", overwrites=overwrites)
    assert f"**{named}**" in private_text(await server.mod.slash(channel, "game new", **options))
    assert await server.table(channel) is None


async def test_moderator_commands_check_the_permission_even_when_shown_to_everyone(server):
    await server.start()
    for name in ("mod", "setup"):
        command = server.env.backend.find_command(name, None)
        server.guild.set_command_permissions(int(command["id"]), {server.guild.default_role: True})
    for command in ("mod end", "setup"):
        assert "for moderators" in await server.unchanged_by(server.slash(server.ann, command))


async def test_a_moderator_ends_a_game_after_confirming(server):
    await server.start()
    confirm = private(await server.slash(server.mod, "mod end"))
    assert (await server.table()).live
    await press(server.mod, confirm, "End the game")
    assert "**Maud** ended the game" in server.last().content
    assert "a fixed seed" in server.last().content
    assert not any("Roll" in labels(message) for message in server.public())
    assert server.pinged(server.last()) == {person.id for person in server.people[:3]}
    assert "over" in await server.unchanged_by(server.slash(server.ann, "roll"))
