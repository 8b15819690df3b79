import json

import discord
import pytest

from bot.cli import main
from tests.bot.sim_server import labels, press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB


async def test_a_move_that_revealed_nothing_is_undone_without_a_vote_and_old_buttons_expire(server):
    await server.start()
    while "Buy" not in labels(server.last())[0]:
        await server.play_by_default(1)
    buyer, before = await server.awaited_player(), (await server.loaded()).state
    old = private(await server.slash(buyer, "game status"))
    await server.slash(buyer, "buy")
    told = next(line for line in server.last().content.splitlines() if " £" in line)
    await server.slash(buyer, "game undo")
    assert (await server.loaded()).state == before
    assert ("undid a move" in server.last().content, len(server.last().attachments)) == (True, 1)
    assert "did nothing" in await server.unchanged_by(press(buyer, old, "Buy"))
    log = private_text(await server.slash(buyer, "game log"))
    assert log.index(told) < log.index("undid a move")


async def rolled_and_asked(server):
    await server.start()
    roller, before = await server.awaited_player(), (await server.loaded()).state
    assert "no move" in private_text(await server.slash(roller, "game undo"))
    await server.slash(roller, "roll")
    after = (await server.loaded()).state
    assert "asked the table" in private_text(await server.slash(roller, "game undo"))
    return roller, [person for person in server.people[:3] if person is not roller], before, after


async def test_a_roll_is_taken_back_only_if_everyone_agrees_and_rolls_the_same_again(server):
    roller, others, before, after = await rolled_and_asked(server)
    vote = server.last()
    assert server.pinged(vote) == {person.id for person in others}
    for outsider in (roller, server.dev):
        assert "not waiting for you" in await server.unchanged_by(press(outsider, vote, "Allow"))
    await press(others[0], vote, "Allow")
    await server.restart()
    assert (await server.loaded()).state == after
    await press(others[1], server.last(), "Allow")
    assert (await server.loaded()).state == before
    await server.slash(roller, "roll")
    assert (await server.loaded()).state == after


async def test_a_moderator_who_is_not_playing_can_allow_an_undo_alone(server):
    _, _, before, _ = await rolled_and_asked(server)
    await press(server.mod, server.last(), "Allow")
    assert (await server.loaded()).state == before
    assert "allowed by **Maud**" in server.last().content


@pytest.mark.parametrize("ending", ["refused", "played on"])
async def test_a_request_ends_when_it_is_refused_or_play_goes_on(server, ending):
    _, others, before, _ = await rolled_and_asked(server)
    await (
        press(others[0], server.last(), "Refuse")
        if ending == "refused"
        else server.play_by_default(1)
    )
    assert not any("Refuse" in labels(message) for message in server.public())
    assert (await server.loaded()).state != before


async def test_a_game_with_undos_a_replacement_and_a_rewind_still_verifies(
    server, tmp_path, capsys
):
    await rolled_and_asked(server)
    await press(server.mod, server.last(), "Allow")
    await server.play_by_default(12)
    await server.slash(
        server.mod, "mod replace", player=server.bob, newcomer=server.dev, confirm=True
    )
    earlier = (await server.loaded()).state
    await server.play_by_default(5)
    await press(
        server.mod, private(await server.slash(server.mod, "mod rewind", moves=5)), "Rewind"
    )
    assert (await server.loaded()).state == earlier
    for person in (server.ann, server.cleo, server.dev):
        await server.slash(server.mod, "mod replace", player=person, confirm=True)
    assert any("play the game out" in message.content for message in server.public()[-3:])
    for person, command in ((server.mod, "mod rewind"), (server.ann, "game undo")):
        assert "over" in await server.unchanged_by(server.slash(person, command))

    path = tmp_path / "game.json"
    path.write_bytes(await server.export())
    game = json.loads(path.read_text())
    assert [move["takes_back"] for move in game["moves"] if "takes_back" in move] == [1, 5]
    assert main(["verify", str(path)]) == 0
    game["moves"][1]["takes_back"] = 2
    path.write_text(json.dumps(game))
    assert main(["verify", str(path)]) == 1
    assert "move 2 takes back more" in capsys.readouterr().err


async def test_a_moderator_who_is_playing_cannot_rewind_alone(server):
    server.people[0] = server.mod
    await server.start()
    await server.play_by_default(3)
    assert "/game undo" in await server.unchanged_by(server.slash(server.mod, "mod rewind"))


async def test_a_pause_from_another_channel_stops_moves_and_clocks(server, movie_maker):
    office = server.guild.create_text_channel("office")
    await server.wait(hours=23)
    (table,) = (
        choice["value"]
        for choice in await server.mod.autocomplete(office, "mod pause", "table", "")
    )
    await server.mod.slash(office, "mod pause", table=table)
    assert "**Maud** paused" in server.last().content
    assert "paused" in await server.unchanged_by(server.slash(server.ann, "roll"))
    await server.wait(days=30)
    await server.mod.slash(office, "mod resume", table=table)
    assert server.pinged(server.last()) == {server.ann.id}
    await server.wait(hours=3, minutes=59)
    assert (await movie_maker.producer(ANN)).square == 0
    assert "**Maud** resumed" in private_text(await server.slash(server.bob, "game log"))


async def test_moderating_one_channel_gives_no_power_over_another(server, movie_maker):
    corner = server.guild.create_text_channel(
        "corner", overwrites={server.dev: discord.PermissionOverwrite(manage_messages=True)}
    )
    table = str((await server.table()).id)
    assert "for moderators" in await server.unchanged_by(
        server.dev.slash(corner, "mod pause", table=table)
    )
    assert "no games" in private_text(await server.dev.slash(corner, "mod games"))


async def test_mod_games_says_who_is_awaited_and_skip_takes_their_default_without_showing_bids(
    server, movie_maker
):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="370k")
    since = int(server.env.now().timestamp())
    await server.wait(hours=3)
    listing = private_text(await server.slash(server.mod, "mod games"))
    assert f"{server.channel.mention}: waiting for Cleo since <t:{since}:R>" in listing
    assert "not waiting" in await server.unchanged_by(
        server.slash(server.mod, "mod skip", player=server.ann)
    )
    seen = private_text(await server.slash(server.mod, "mod rewind")) + private_text(
        await server.slash(server.mod, "game status")
    )
    assert "£370" not in seen
    assert "holds a secret" in private_text(
        await server.slash(server.mod, "mod replace", player=server.bob, newcomer=server.mod)
    )
    await server.slash(server.mod, "mod skip")
    assert "**Maud** skipped **Cleo**" in server.last().content
    assert (await movie_maker.producer(BOB)).goods.cards == ("turk-logan",)


async def test_a_kicked_players_seat_is_open_to_a_newcomer_but_not_to_them(server, movie_maker):
    await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
    seat = server.last_with_button("Take this seat")
    for person in (server.bob, server.cleo):
        assert "two seats" in await server.unchanged_by(press(person, seat, "Take this seat"))
    assert "You're in" in private_text(await server.slash(server.dev, "game join"))
    assert not any("Take this seat" in labels(message) for message in server.public())
    await movie_maker.land("Publicity Break")
    assert server.pinged(server.last()) == {server.dev.id}


async def test_a_player_replaced_by_the_computer_can_come_back(server, movie_maker):
    await server.slash(server.mod, "mod replace", player=server.bob)
    await press(server.bob, server.last_with_button("I'm back"), "I'm back")
    await movie_maker.land("Publicity Break")
    assert server.pinged(server.last()) == {server.bob.id}


@pytest.mark.parametrize("old_channel", ["works", "refuses"])
async def test_a_game_moves_to_another_channel(server, movie_maker, old_channel):
    busy, new = (server.guild.create_text_channel(name) for name in ("busy", "new"))
    await server.lobby(channel=busy)
    assert "already a game" in await server.unchanged_by(
        server.slash(server.mod, "mod move", channel=busy)
    )
    if old_channel == "refuses":
        server.env.inject_error(
            "*", f"/channels/{server.channel.id}/*", status=403, code=50001, times=None
        )
    await server.slash(server.mod, "mod move", channel=new)
    assert (new.mention in server.last().content) == (old_channel == "works")
    await server.ann.click(server.last(new), label="Roll")
    assert "rolls" in server.last(new).content


async def test_a_stand_in_keeps_the_seat_and_its_vote_for_its_owner(server):
    await server.start(2)
    await server.play_by_default(6)
    await server.slash(server.mod, "mod replace", player=server.bob)
    assert "no open seat" in await server.unchanged_by(server.slash(server.dev, "game join"))
    while "Roll" not in labels(server.last()):
        await server.play_by_default(1)
    await server.play_by_default(1)
    assert "asked the table" in private_text(await server.slash(server.ann, "game undo"))


@pytest.mark.parametrize("command", ["mod replace", "mod kick"])
async def test_removing_the_last_person_needs_confirming(server, command):
    await server.start(2)
    await server.slash(server.mod, "mod replace", player=server.bob)
    assert "last person" in await server.unchanged_by(
        server.slash(server.mod, command, player=server.ann)
    )


async def test_a_moderator_cannot_kick_a_bidder_and_take_the_seat_to_read_the_bid(
    server, movie_maker
):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="170k")
    await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
    assert "holds a secret" in await server.unchanged_by(server.slash(server.mod, "game join"))


async def test_erasure_does_not_lift_a_kick_but_a_moderator_can(server, movie_maker):
    await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
    shown = private(await server.slash(server.bob, "privacy"))
    await press(server.bob, private(await press(server.bob, shown, "Erase")), "Erase everything")
    assert "two seats" in await server.unchanged_by(server.slash(server.bob, "game join"))
    await server.slash(server.dev, "game join")
    await server.slash(
        server.mod, "mod replace", player=server.dev, newcomer=server.bob, confirm=True
    )
    assert (await server.table()).seat_of(server.bob.id) == BOB


async def test_undo_cannot_be_used_to_stall_or_to_pester(server):
    await server.start()
    while "Buy" not in labels(server.last())[0]:
        await server.play_by_default(1)
    buyer = await server.awaited_player()
    for _ in range(2):
        await server.slash(buyer, "buy")
        answer = await server.slash(buyer, "game undo")
    assert "asked the table" in private_text(answer)
    await press(buyer, server.last(), "Refuse")
    assert "no longer asks" in server.last().content
    assert "already asked" in await server.unchanged_by(server.slash(buyer, "game undo"))


async def test_a_game_is_not_moved_out_of_its_moderators_reach(server, movie_maker):
    closed = {server.mod: discord.PermissionOverwrite(manage_messages=False)}
    channel = server.guild.create_text_channel("closed", overwrites=closed)
    assert "that you moderate" in await server.unchanged_by(
        server.slash(server.mod, "mod move", channel=channel)
    )
