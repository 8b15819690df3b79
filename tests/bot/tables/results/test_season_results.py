"""A season's wins and corrections agree with its games' results."""

import pytest

from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.bot.tables.results.test_one_result import buy_last_card, play_season_table
from tests.bot.tables.results.views import last_result, record
from tests.engine.movie_maker.table import with_producer


async def correct(server, by, player, place):
    options = {"player": player, "round": 1, "place": place, "reason": "x", "confirm": True}
    return private_text(await server.slash(by, "season correct", **options))


async def wins(server, cup):
    """The standings' wins by name, checked against `/stats season:`."""
    standings = {row["Name"]: int(row["Wins"]) for row in await cup.rows()}
    for person in cup.people:
        won, _ = await record(server, person, "movie-maker", season="Spring Cup")
        assert won == standings[person.name]
    return standings


@pytest.fixture
async def handed_on(server):
    """A season in which Maud came last in round 1, and then gave her entry to Dev."""
    server.people[0] = maud = server.mod
    cup = await Cup(server).open(3, rounds=2, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", [server.bob, server.cleo, maud])
    await server.slash(maud, "season substitute", player=maud, newcomer=server.dev)
    return cup


@pytest.fixture
async def stopped(server):
    """A season whose only table was stopped."""
    cup = await Cup(server).open(3, rounds=1, final=False)
    await cup.start()
    await press(server.mod, private(await server.mod.slash(*cup.threads(), "mod end")), "End")
    return cup


async def test_a_moderator_cannot_correct_their_result_through_a_substitute(server, handed_on):
    assert "another moderator" in await correct(server, server.mod, server.dev, 1)
    assert await record(server, server.mod, "movie-maker") == (0, 1)


async def test_a_correction_names_whoever_played_the_game(server, handed_on):
    await correct(server, server.member("Otto", roles=[server.moderators]), server.dev, 1)
    assert "1. **Dev** (played by **Maud**), 2. **Bob**" in handed_on.announced()


async def test_erasure_forgets_who_once_held_an_entry(server):
    server.people[0] = gone = server.member("Zebedee")
    cup = await Cup(server).open(3)
    await cup.start()
    await server.slash(server.mod, "season substitute", player=gone, newcomer=server.dev)
    await erase(gone, server)
    assert on_disk(server, "Zebedee", gone.id) == []


async def test_a_stopped_game_says_that_it_is_a_tie(server, stopped):
    said = last_result(server, *stopped.threads()).content
    assert "is a tie for all who were still playing, and is not rated" in said


async def test_a_tie_that_a_correction_leaves_at_a_stopped_table_is_no_win(server, stopped):
    await correct(server, server.mod, server.cleo, 1)
    assert await wins(server, stopped) == {"Ann": 0, "Bob": 0, "Cleo": 1}
    await correct(server, server.mod, server.cleo, 3)
    assert await wins(server, stopped) == {"Ann": 0, "Bob": 0, "Cleo": 0}


async def test_no_correction_lifts_a_recused_moderator(server):
    server.people[0] = maud = server.mod
    cup = await Cup(server).open(2, rounds=1, final=False)
    await cup.start()
    home, (server.channel,) = server.channel, cup.threads()
    await server.slash(maud, "mod kick", player=server.bob, confirm=True)
    await buy_last_card(server)
    server.channel = home
    otto = server.member("Otto", roles=[server.moderators])
    assert "they stay last" in await correct(server, otto, maud, 1)
    assert await wins(server, cup) == {"Maud": 0, "Bob": 0}


async def test_shared_wins_and_the_final_count_in_the_standings_as_in_stats(server):
    ann, bob, cleo, _ = server.people
    cup = await Cup(server).open(3, rounds=1, table_size=3)
    await cup.start()
    home, (server.channel,) = server.channel, cup.threads()
    for seat in range(2):
        await server.arrange(lambda state, at=seat: with_producer(state, at, cash=10**7))
    await buy_last_card(server)
    server.channel = home
    await play_season_table(server, cup, "final", [bob, ann, cleo])
    assert sum((await wins(server, cup)).values()) == 3
