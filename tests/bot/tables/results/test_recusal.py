"""A moderator who plays can deal with a rival, but never gains by it."""

import pytest

from bot.tables.results.skill import NEWCOMER, rate
from tests.bot.casting.driver import CastingDriver
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.bot.tables.results.test_one_result import buy_last_card, play_season_table, resign
from tests.bot.tables.results.test_posts_and_history import only_for
from tests.bot.tables.results.views import last_result, ratings, record, standings_in
from tests.engine.movie_maker.table import with_producer


@pytest.fixture
async def maud(server):
    """The moderator, who is also the first of the server's players."""
    server.people[0] = server.mod
    return server.mod


async def enrich(server, person):
    seat = (await server.table()).seat_of(person.id)
    await server.arrange(lambda state: with_producer(state, seat, cash=10**8))


@pytest.mark.parametrize("after_a_round", [False, True])
async def test_two_kicks_in_casting_win_nothing(server, maud, after_a_round):
    await CastingDriver(server).start()
    if after_a_round:
        await server.play_one_round()
    for rival in (server.bob, server.cleo):
        await server.slash(maud, "mod kick", player=rival, confirm=True)
    assert standings_in(last_result(server).content) == [
        (1, "Dev", "$0"),
        (2, "Bob", "left the game"),
        (2, "Cleo", "left the game"),
        (4, "Maud", "gave up their place to moderate"),
    ]
    assert [*await ratings(server, "casting")] == ["Dev"] * after_a_round
    assert await record(server, maud, "casting") == (0, after_a_round)
    assert await record(server, server.bob, "casting") == (0, 0)


async def test_a_kick_says_first_what_it_costs(server, maud):
    await server.start(3)
    asked = private(await server.slash(maud, "mod kick", player=server.bob))
    assert "you give up your place in it" in asked.content
    await press(maud, asked, "Remove")
    assert any("**Maud** gives up their place" in one.content for one in server.public())


async def test_an_absent_player_is_removed_at_no_cost(server, maud):
    await server.start(2)
    while (await server.table()).members[1].misses < 2:
        if await server.awaited_player() is maud:
            await server.play_by_default(1)
        else:
            await server.wait(days=1)
    asked = private(await server.slash(maud, "mod kick", player=server.bob))
    assert "⚖️" not in asked.content
    await press(maud, asked, "Remove")
    await buy_last_card(server)
    assert await record(server, maud, "movie-maker") == (1, 1)


async def test_a_player_who_comes_back_before_the_kick_is_confirmed_makes_it_ask_again(
    server, maud
):
    await server.start(3, timing="relaxed")
    while await server.awaited_player() is not server.bob:
        await server.play_by_default(1)
    await server.wait(days=4, hours=1)
    asked = private(await server.slash(maud, "mod kick", player=server.bob))
    assert "⚖️" not in asked.content
    await server.play_by_default(1)
    assert "⚖️" in await server.unchanged_by(press(maud, asked, "Remove"))


@pytest.mark.parametrize("way", ["kick", "stand-in", "newcomer", "end"])
async def test_a_moderator_who_is_losing_cannot_escape_the_loss(server, maud, way):
    await server.start(2)
    await server.play_one_round()
    await enrich(server, server.bob)
    if way == "end":
        asked = private(await server.slash(maud, "mod end"))
        await press(maud, private(await press(maud, asked, "End")), "End")
    else:
        newcomer = {"newcomer": server.dev} if way == "newcomer" else {}
        command = "mod kick" if way == "kick" else "mod replace"
        await server.slash(maud, command, player=server.bob, confirm=True, **newcomer)
        await server.play_one_round()
        await buy_last_card(server)
    points = await ratings(server, "movie-maker")
    assert points.pop("Maud") < 1000
    assert [*points] == {"newcomer": ["Dev"]}.get(way, [])


@pytest.mark.parametrize("command", ["mod skip", "mod replace"])
async def test_moving_for_a_rival_takes_a_confirmation(server, maud, command):
    await server.start(3)
    while await server.awaited_player() is not server.bob:
        await server.play_by_default(1)
    assert "confirm:True" in await server.unchanged_by(
        server.slash(maud, command, player=server.bob)
    )
    await server.slash(maud, command, player=server.bob, confirm=True)
    await resign(server, server.bob, server.cleo)
    assert standings_in(last_result(server).content)[-1][:2] == (3, "Maud")


async def test_a_friendly_game_is_moderated_freely(server, maud):
    await server.start(3, rating="unrated")
    assert "⚖️" not in private_text(await server.slash(maud, "mod kick", player=server.bob))


@pytest.mark.parametrize("way", ["replace", "kick and join"])
async def test_a_moderator_who_takes_the_leaders_seat_cannot_win_from_it(server, way):
    await server.start(2)
    await server.play_one_round()
    await enrich(server, server.bob)
    if way == "replace":
        await server.slash(
            server.mod, "mod replace", player=server.bob, newcomer=server.mod, confirm=True
        )
    else:
        await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
        await server.slash(server.mod, "game join")
    await resign(server, server.ann)
    assert (2, "Maud", "gave up their place to moderate") in standings_in(
        last_result(server).content
    )
    assert "Maud" not in await ratings(server, "movie-maker")


async def test_a_moderator_cannot_hurry_or_hide_their_own_game(server, maud):
    await server.start(3)
    hidden = only_for(server, "hidden", server.moderators)
    await server.env.settle()
    assert "only to `daily`" in await server.unchanged_by(
        server.slash(maud, "mod timing", timing="live")
    )
    assert "cannot see" in await server.unchanged_by(server.slash(maud, "mod move", channel=hidden))


async def test_a_moderator_who_has_left_a_game_cannot_rewind_it(server, maud):
    await server.start(3)
    await server.play_by_default(2)
    await server.slash(maud, "mod kick", player=maud, confirm=True)
    assert "ask the table" in await server.unchanged_by(server.slash(maud, "mod rewind"))


async def test_players_can_lift_a_rivals_pause_after_a_week(server, maud):
    await server.start(3)
    await server.slash(maud, "mod pause")
    await server.wait(days=6)
    assert "paused" in await server.unchanged_by(server.slash(server.bob, "game wake"))
    await server.wait(days=1)
    await server.slash(server.bob, "game wake")
    assert (await server.table()).halt is None


@pytest.mark.parametrize("moved", [("Maud", 1), ("Bob", 3)])
async def test_no_correction_betters_the_moderators_own_result(server, maud, moved):
    cup = await Cup(server).open(3, rounds=1, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", [server.bob, maud, server.cleo])
    player = next(person for person in server.people if person.name == moved[0])
    correction = {"player": player, "round": 1, "place": moved[1], "reason": "x", "confirm": True}
    assert "another moderator" in private_text(
        await server.slash(maud, "season correct", **correction)
    )
    assert await cup.points() == {"Bob": 60, "Maud": 30, "Cleo": 0}


async def test_correcting_rivals_costs_the_title(server, maud):
    cup = await Cup(server).open(3, rounds=1, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", [maud, server.bob, server.cleo])
    correction = {"player": server.cleo, "round": 1, "place": 2, "reason": "x"}
    assert "confirm:True" in private_text(await server.slash(maud, "season correct", **correction))
    assert "**Maud** is the champion" in cup.message.content
    await server.slash(maud, "season correct", **correction, confirm=True)
    assert "**Cleo** is the champion" in cup.message.content


@pytest.mark.parametrize("way", ["remove", "substitute", "kick"])
async def test_acting_against_a_rival_at_another_table_costs_the_title(server, maud, way):
    cup = await Cup(server).open(4, rounds=1, table_size=2)
    await cup.start()
    (other,) = [thread for thread in cup.threads() if maud not in await cup.players(thread)]
    rival = (await cup.players(other))[0]
    if way == "kick":
        await maud.slash(other, "mod kick", player=rival, confirm=True)
    else:
        newcomer = {"newcomer": server.member("Eve")} if way == "substitute" else {}
        await server.slash(maud, f"season {way}", player=rival, confirm=True, **newcomer)
    assert "**Maud** gives up the chance to win" in cup.announced()
    assert (await cup.rows())[-1]["Name"] == "Maud"


async def test_a_moderator_who_substitutes_themselves_in_cannot_be_champion(server):
    cup = await Cup(server).open(3, rounds=2, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", server.people[:3])
    swap = {"player": server.ann, "newcomer": server.mod}
    assert "confirm:True" in private_text(
        await server.slash(server.mod, "season substitute", **swap)
    )
    await server.slash(server.mod, "season substitute", **swap, confirm=True)
    await server.bob.slash(*cup.threads("round 2"), "game resign", confirm=True)
    await server.cleo.slash(*cup.threads("round 2"), "game resign", confirm=True)
    assert "**Bob** is the champion" in cup.message.content


async def test_a_pause_does_not_run_a_round_out(server, maud):
    cup = await Cup(server).open(3, rounds=1, final=False, days=2)
    await cup.start()
    await maud.slash(*cup.threads(), "mod pause")
    await server.wait(days=4)
    assert (await server.table(*cup.threads())).live


async def test_a_rival_who_finishes_is_rated_as_beating_the_moderator(server, maud):
    await server.start(2)
    await server.play_one_round()
    await enrich(server, server.bob)
    while await server.awaited_player() is not server.bob:
        await server.play_by_default(1)
    await server.slash(maud, "mod skip", confirm=True)
    await buy_last_card(server)
    won, lost = (round(skill.points) for skill in rate([NEWCOMER] * 2, [1, 2]))
    assert await ratings(server, "movie-maker") == {"Bob": won, "Maud": lost}


async def test_a_moderator_who_fills_an_open_seat_is_told_and_left_unrated(server):
    await server.start(3)
    await server.play_one_round()
    await enrich(server, server.bob)
    await erase(server.cleo, server)
    assert "not rated for you" in private_text(await server.slash(server.mod, "game join"))
    await buy_last_card(server)
    assert {*await ratings(server, "movie-maker")} == {"Ann", "Bob"}
    assert await record(server, server.mod, "movie-maker") == (0, 0)


async def test_pausing_again_does_not_restart_the_week(server, maud):
    await server.start(2)
    await server.slash(maud, "mod pause")
    await server.wait(days=6)
    await server.slash(maud, "mod resume")
    await server.slash(maud, "mod pause")
    await server.restart()
    assert "a week in all" in await server.unchanged_by(server.slash(server.bob, "game wake"))
    await server.wait(days=1)
    await server.slash(server.bob, "game wake")
    assert (await server.table()).halt is None


async def test_an_entrant_extends_a_round_freely_only_by_its_own_length(server, maud):
    cup = await Cup(server).open(2, rounds=1, final=False, days=3)
    await cup.start()
    for days in (2, 1):
        assert "Done" in private_text(await server.slash(maud, "season extend", days=days))
    assert "3 days in all" in private_text(await server.slash(maud, "season extend", days=1))
    assert "gives up" not in cup.announced()
    await server.slash(maud, "season extend", days=1, confirm=True)
    assert "**Maud** gives up the chance to win" in cup.announced()


async def test_a_recusal_leaves_and_returns_with_the_person(server):
    async def substitute(by, player, newcomer):
        await server.slash(by, "season substitute", player=player, newcomer=newcomer, confirm=True)

    cup = await Cup(server).open(3, rounds=2, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", server.people[:3])
    await substitute(server.mod, server.ann, server.mod)
    await substitute(server.mod, server.mod, server.ann)
    assert "1. **Ann**: 60 points, 1 win\n" in cup.message.content
    await substitute(server.member("Otto", roles=[server.moderators]), server.ann, server.mod)
    assert "3. **Maud**: 60 points, 1 win, moderating" in cup.message.content


@pytest.mark.parametrize("final", [False, True])
async def test_a_champion_is_not_credited_with_a_recused_moderators_lead(server, maud, final):
    cup = await Cup(server).open(3, rounds=1, table_size=3, final=final)
    await cup.start()
    for round_ in ["round 1", "final"][: 1 + final]:
        await play_season_table(server, cup, round_, [maud, server.bob, server.cleo])
    correction = {"player": server.cleo, "round": 1, "place": 2, "reason": "x"}
    await server.slash(maud, "season correct", **correction, confirm=True)
    assert "** is the highest of those who could win, as **Maud**" in cup.message.content
