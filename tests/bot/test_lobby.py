import discord
import pytest

from engine.core.chance import fingerprint
from tests.bot.club import choose, controls, labels, press, private, said


async def test_the_lobby_seals_the_dice_and_joining_gives_the_goal(club):
    lobby = await club.lobby()
    assert labels(lobby)[:4] == ["Join", "Leave", "Options", "Start"]
    assert fingerprint("a fixed seed") in lobby.content
    assert "richest producer wins" in said(await club.ann.click(lobby, label="Join"))
    assert "already in" in await club.unchanged_by(club.ann.click(lobby, label="Join"))
    assert [message.id for message in club.public()] == [lobby.id]
    assert "1. Ann" in club.last().content
    await club.ann.click(lobby, label="Leave")
    assert "Ann" not in club.last().content
    assert "not joined" in await club.unchanged_by(club.slash(club.ann, "game leave"))


async def test_a_game_takes_two_to_six(club):
    lobby = await club.lobby([club.ann])
    assert "takes 2 players" in await club.unchanged_by(club.mod.click(lobby, label="Start"))
    crowd = [*club.people[1:], *(club.member(name) for name in "EFG")]
    results = await club.at_once(*(person.click(lobby, label="Join") for person in crowd))
    assert ["seats are taken" in said(result) for result in results].count(True) == 1
    assert len((await club.table()).members) == 6


async def test_a_doubled_start_starts_once_and_closes_the_lobby(club):
    lobby = await club.lobby(club.people)
    _, second = await club.at_once(*(club.mod.click(lobby, label="Start") for _ in range(2)))
    assert "has started" in said(second)
    assert [bool(message.components) for message in club.public()] == [False, True]
    assert "has started" in await club.unchanged_by(club.slash(club.mod, "game join"))


async def test_only_the_creator_or_a_moderator_runs_the_lobby(club):
    await club.slash(club.mod, "setup", starters="everyone")
    await club.slash(club.ann, "game new")
    for person in (club.bob, club.cleo):
        await club.slash(person, "game join")
    for command in ("game start", "game options", "game cancel"):
        assert "who opened the lobby" in await club.unchanged_by(club.slash(club.bob, command))
    await club.slash(club.ann, "game start")
    assert (await club.table()).names == ["Bob", "Cleo"]


async def test_the_options_panel_sets_rules_invites_removes_and_cancels(club):
    panel = private(await club.mod.click(await club.lobby([club.ann]), label="Options"))
    panel = private(await choose(club.mod, panel, "Change", "Length: short"))
    panel = private(await choose(club.mod, panel, "Remove", "Ann"))
    panel = private(await press(club.mod, panel, "Make invite-only"))
    assert "**Length:** short" in club.last().content
    assert "by invitation" in await club.unchanged_by(club.slash(club.ann, "game join"))
    picker = next(one for one in controls(panel) if one.get("placeholder", "").startswith("Invite"))
    panel = private(await club.mod.select(panel, [club.bob], custom_id=picker["custom_id"]))
    await club.slash(club.bob, "game join")
    assert (await club.table()).names == ["Bob"]
    await press(club.mod, private(await press(club.mod, panel, "Cancel the game")), "Close")
    assert "cancelled" in club.last().content
    assert "Join" in labels(await club.lobby())


async def test_an_unknown_option_lists_the_real_ones(club):
    await club.lobby()
    assert "auction open" in await club.unchanged_by(
        club.slash(club.mod, "game options", choose="x")
    )


async def test_setup_opens_games_to_a_role(club):
    assert "Moderators start" in await club.unchanged_by(club.slash(club.ann, "game new"))
    role = club.guild.create_role("Hosts")
    host = club.member("Hal", roles=[role])
    await club.slash(club.mod, "setup", role=role)
    await club.restart()
    assert role.mention in await club.unchanged_by(club.slash(club.ann, "game new"))
    assert "lobby is open" in said(await club.slash(host, "game new"))


async def test_setup_confines_games_to_channels_and_makes_threads_the_rule(club):
    games = club.guild.create_text_channel("games")
    await club.slash(club.mod, "setup", add_channel=games, threads=True)
    assert games.mention in await club.unchanged_by(club.slash(club.mod, "game new"))
    for _ in range(2):
        await club.mod.slash(games, "game new")
    assert [labels(thread.last_message)[0] for thread in games.threads] == ["Join", "Join"]
    assert "any channel" in said(await club.slash(club.mod, "setup", anywhere=True))


async def test_one_game_per_channel_and_more_in_threads(club):
    await club.lobby()
    assert "already a game" in await club.unchanged_by(club.slash(club.mod, "game new"))
    await club.slash(club.mod, "game new", thread=True)
    (thread,) = club.channel.threads
    for person in (club.ann, club.bob):
        await person.click(thread.last_message, label="Join")
    await club.mod.slash(thread, "game start")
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
async def test_a_missing_permission_is_named(club, denied, options, named):
    overwrites = {club.bot.user: discord.PermissionOverwrite(**{denied: False})}
    channel = club.guild.create_text_channel("strict", overwrites=overwrites)
    assert f"**{named}**" in said(await club.mod.slash(channel, "game new", **options))
    assert await club.table(channel) is None


async def test_moderator_commands_check_the_permission_even_when_shown_to_everyone(club):
    await club.start()
    for name in ("mod", "setup"):
        command = club.env.backend.find_command(name, None)
        club.guild.set_command_permissions(int(command["id"]), {club.guild.default_role: True})
    for command in ("mod end", "setup"):
        assert "for moderators" in await club.unchanged_by(club.slash(club.ann, command))


async def test_a_moderator_ends_a_game_after_confirming(club):
    await club.start()
    confirm = private(await club.slash(club.mod, "mod end"))
    assert (await club.table()).live
    await press(club.mod, confirm, "End the game")
    assert "**Maud** ended the game" in club.last().content
    assert "a fixed seed" in club.last().content
    assert not any(message.components for message in club.public())
    assert "over" in await club.unchanged_by(club.slash(club.ann, "roll"))
