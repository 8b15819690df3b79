"""Whose clock starts afresh when an open auction waits for them again."""

import pytest

from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import assert_accepted, press
from tests.engine.movie_maker.table import BOB, CLEO


@pytest.fixture
async def game(server):
    """Cleo leads with a high maximum, Bob has passed, and Dev is awaited."""
    game = await MovieMakerDriver(server).start(players=4, auction="open")
    await game.auction()
    await server.slash(server.cleo, "bid", amount="10k", maximum="300k")
    assert_accepted(await press(server.bob, server.last(), "Pass"))
    return game


async def misses(server, seat):
    return (await server.table()).members[seat].misses


async def assert_time_left(server, seat, *, hours):
    await server.wait(hours=hours - 1, minutes=58)
    assert await misses(server, seat) == 0
    await server.wait(minutes=4)
    assert await misses(server, seat) == 1


async def test_passing_and_being_outbid_at_once_buys_no_time(server, game):
    await server.wait(hours=10)
    await server.slash(server.bob, "bid", amount="20k")
    await server.wait(hours=5)
    assert_accepted(await press(server.bob, server.last_with_button("Pass"), "Pass"))
    await server.restart()
    await server.slash(server.bob, "bid", amount="40k")
    await assert_time_left(server, BOB, hours=9)


async def test_one_whose_old_deadline_has_gone_gets_a_warnings_time(server, game):
    await server.slash(server.dev, "notify", away=3)
    await server.wait(hours=30)
    await server.slash(server.bob, "bid", amount="20k")
    await assert_time_left(server, BOB, hours=4)


async def test_a_leader_who_is_outbid_by_somebody_else_gets_a_full_clock(server, game):
    await server.wait(hours=10)
    await server.slash(server.dev, "bid", amount="310k")
    await assert_time_left(server, CLEO, hours=24)
