import json

import discord
import pytest

from bot.cli import main
from tests.bot.club import labels, press, private, said
from tests.engine.movie_maker.studio import ANN, BOB


async def test_a_move_that_showed_nothing_is_taken_back_freely_and_old_buttons_die(club):
    await club.start()
    while "Buy" not in labels(club.last())[0]:
        await club.play_by_default(1)
    buyer, before = await club.awaited(), (await club.session()).state
    old = private(await club.slash(buyer, "game status"))
    await club.slash(buyer, "buy")
    await club.slash(buyer, "game undo")
    assert (await club.session()).state == before
    assert ("undid a move" in club.last().content, len(club.last().attachments)) == (True, 1)
    assert "dealt with" in await club.unchanged_by(press(buyer, old, "Buy"))
    log = said(await club.slash(buyer, "game log"))
    assert log.index("buys") < log.index("undid a move")


async def rolled_and_asked(club):
    await club.start()
    roller, before = await club.awaited(), (await club.session()).state
    assert "no move" in said(await club.slash(roller, "game undo"))
    await club.slash(roller, "roll")
    after = (await club.session()).state
    assert "asked the table" in said(await club.slash(roller, "game undo"))
    return roller, [one for one in club.people[:3] if one is not roller], before, after


async def test_a_roll_is_taken_back_only_if_everyone_agrees_and_rolls_the_same_again(club):
    roller, others, before, after = await rolled_and_asked(club)
    vote = club.last()
    assert club.pinged(vote) == {one.id for one in others}
    for outsider in (roller, club.dev):
        assert "not waiting for you" in await club.unchanged_by(press(outsider, vote, "Allow"))
    await press(others[0], vote, "Allow")
    await club.restart()
    assert (await club.session()).state == after
    await press(others[1], club.last(), "Allow")
    assert (await club.session()).state == before
    await club.slash(roller, "roll")
    assert (await club.session()).state == after


async def test_a_moderator_who_is_not_playing_can_allow_an_undo_alone(club):
    _, _, before, _ = await rolled_and_asked(club)
    await press(club.mod, club.last(), "Allow")
    assert (await club.session()).state == before
    assert "allowed by **Maud**" in club.last().content


@pytest.mark.parametrize("ending", ["refused", "played on"])
async def test_a_request_ends_when_it_is_refused_or_play_goes_on(club, ending):
    _, others, before, _ = await rolled_and_asked(club)
    await (
        press(others[0], club.last(), "Refuse") if ending == "refused" else club.play_by_default(1)
    )
    assert not any("Refuse" in labels(message) for message in club.public())
    assert (await club.session()).state != before


async def test_a_game_with_undos_a_replacement_and_a_rewind_still_verifies(club, tmp_path, capsys):
    await rolled_and_asked(club)
    await press(club.mod, club.last(), "Allow")
    await club.play_by_default(12)
    await club.slash(club.mod, "mod replace", player=club.bob, newcomer=club.dev)
    earlier = (await club.session()).state
    await club.play_by_default(5)
    await press(club.mod, private(await club.slash(club.mod, "mod rewind", moves=5)), "Rewind")
    assert (await club.session()).state == earlier
    for person in (club.ann, club.cleo, club.dev):
        await club.slash(club.mod, "mod replace", player=person, confirm=True)
    assert "play the game out" in club.public()[-2].content
    for person, command in ((club.mod, "mod rewind"), (club.ann, "game undo")):
        assert "over" in await club.unchanged_by(club.slash(person, command))

    path = tmp_path / "game.json"
    path.write_bytes(await club.export())
    game = json.loads(path.read_text())
    assert [move["takes_back"] for move in game["moves"] if "takes_back" in move] == [1, 5]
    assert main(["verify", str(path)]) == 0
    game["moves"][1]["takes_back"] = 2
    path.write_text(json.dumps(game))
    assert main(["verify", str(path)]) == 1
    assert "move 2 takes back more" in capsys.readouterr().err


async def test_a_moderator_who_is_playing_cannot_rewind_alone(club):
    club.people[0] = club.mod
    await club.start()
    await club.play_by_default(3)
    assert "/game undo" in await club.unchanged_by(club.slash(club.mod, "mod rewind"))


async def test_a_pause_from_another_channel_stops_moves_and_clocks(club, lot):
    office = club.guild.create_text_channel("office")
    await club.wait(hours=23)
    (table,) = (
        choice["value"] for choice in await club.mod.autocomplete(office, "mod pause", "table", "")
    )
    await club.mod.slash(office, "mod pause", table=table)
    assert "**Maud** paused" in club.last().content
    assert "paused" in await club.unchanged_by(club.slash(club.ann, "roll"))
    await club.wait(days=30)
    await club.mod.slash(office, "mod resume", table=table)
    assert club.pinged(club.last()) == {club.ann.id}
    await club.wait(hours=23)
    assert (await lot.producer(ANN)).square == 0
    assert "**Maud** resumed" in said(await club.slash(club.bob, "game log"))


async def test_moderating_one_channel_gives_no_power_over_another(club, lot):
    corner = club.guild.create_text_channel(
        "corner", overwrites={club.dev: discord.PermissionOverwrite(manage_messages=True)}
    )
    table = str((await club.table()).id)
    assert "for moderators" in await club.unchanged_by(
        club.dev.slash(corner, "mod pause", table=table)
    )
    assert "no games" in said(await club.dev.slash(corner, "mod games"))


async def test_mod_games_says_who_is_awaited_and_skip_takes_their_default_without_showing_bids(
    club, lot
):
    await lot.auction()
    await club.slash(club.bob, "bid", amount="370k")
    since = int(club.env.now().timestamp())
    await club.wait(hours=3)
    listing = said(await club.slash(club.mod, "mod games"))
    assert f"{club.channel.mention}: waiting for Cleo since <t:{since}:R>" in listing
    assert "not waiting" in await club.unchanged_by(
        club.slash(club.mod, "mod skip", player=club.ann)
    )
    seen = said(await club.slash(club.mod, "mod rewind")) + said(
        await club.slash(club.mod, "game status")
    )
    assert "£370" not in seen
    assert "holds a secret" in said(
        await club.slash(club.mod, "mod replace", player=club.bob, newcomer=club.mod)
    )
    await club.slash(club.mod, "mod skip")
    assert "**Maud** skipped **Cleo**" in club.last().content
    assert (await lot.producer(BOB)).goods.cards == ("turk-logan",)


async def test_a_kicked_players_seat_is_open_to_a_newcomer_but_not_to_them(club, lot):
    await club.slash(club.mod, "mod kick", player=club.bob)
    seat = club.showing("Take this seat")
    for person in (club.bob, club.cleo):
        assert "two seats" in await club.unchanged_by(press(person, seat, "Take this seat"))
    assert "You're in" in said(await club.slash(club.dev, "game join"))
    assert not any("Take this seat" in labels(message) for message in club.public())
    await lot.land("Publicity Break")
    assert club.pinged(club.last()) == {club.dev.id}


async def test_one_who_has_a_stand_in_can_come_back(club, lot):
    await club.slash(club.mod, "mod replace", player=club.bob)
    await press(club.bob, club.showing("I'm back"), "I'm back")
    await lot.land("Publicity Break")
    assert club.pinged(club.last()) == {club.bob.id}


@pytest.mark.parametrize("old_channel", ["works", "refuses"])
async def test_a_game_moves_to_another_channel(club, lot, old_channel):
    busy, new = (club.guild.create_text_channel(name) for name in ("busy", "new"))
    await club.lobby(channel=busy)
    assert "already a game" in await club.unchanged_by(
        club.slash(club.mod, "mod move", channel=busy)
    )
    if old_channel == "refuses":
        club.env.inject_error(
            "*", f"/channels/{club.channel.id}/*", status=403, code=50001, times=None
        )
    await club.slash(club.mod, "mod move", channel=new)
    assert (new.mention in club.last().content) == (old_channel == "works")
    await club.ann.click(club.last(new), label="Roll")
    assert "rolls" in club.last(new).content


async def test_a_stand_in_keeps_the_seat_and_its_vote_for_its_owner(club):
    await club.start(2)
    await club.play_by_default(6)
    await club.slash(club.mod, "mod replace", player=club.bob)
    assert "no open seat" in await club.unchanged_by(club.slash(club.dev, "game join"))
    await club.play_by_default(2)
    assert "asked the table" in said(await club.slash(club.ann, "game undo"))


@pytest.mark.parametrize("command", ["mod replace", "mod kick"])
async def test_removing_the_last_person_needs_confirming(club, command):
    await club.start(2)
    await club.slash(club.mod, "mod replace", player=club.bob)
    assert "last person" in await club.unchanged_by(club.slash(club.mod, command, player=club.ann))


async def test_a_moderator_cannot_kick_a_bidder_and_sit_down_to_read_the_bid(club, lot):
    await lot.auction()
    await club.slash(club.bob, "bid", amount="170k")
    await club.slash(club.mod, "mod kick", player=club.bob)
    assert "holds a secret" in await club.unchanged_by(club.slash(club.mod, "game join"))


async def test_erasure_does_not_lift_a_kick_but_a_moderator_can(club, lot):
    await club.slash(club.mod, "mod kick", player=club.bob)
    shown = private(await club.slash(club.bob, "privacy"))
    await press(club.bob, private(await press(club.bob, shown, "Erase")), "Erase everything")
    assert "two seats" in await club.unchanged_by(club.slash(club.bob, "game join"))
    await club.slash(club.dev, "game join")
    await club.slash(club.mod, "mod replace", player=club.dev, newcomer=club.bob)
    assert (await club.table()).seat_of(club.bob.id) == BOB


async def test_undo_cannot_be_used_to_stall_or_to_pester(club):
    await club.start()
    while "Buy" not in labels(club.last())[0]:
        await club.play_by_default(1)
    buyer = await club.awaited()
    for _ in range(2):
        await club.slash(buyer, "buy")
        answer = await club.slash(buyer, "game undo")
    assert "asked the table" in said(answer)
    await club.slash(club.mod, "mod pause")
    assert "lapsed" in club.last().content
    await club.slash(club.mod, "mod resume")
    assert "already asked" in await club.unchanged_by(club.slash(buyer, "game undo"))


async def test_a_game_is_not_moved_out_of_its_moderators_reach(club, lot):
    closed = {club.mod: discord.PermissionOverwrite(manage_messages=False)}
    channel = club.guild.create_text_channel("closed", overwrites=closed)
    assert "that you moderate" in await club.unchanged_by(
        club.slash(club.mod, "mod move", channel=channel)
    )
