"""A move that the table never saw changes nothing for the others, and is not lost by them."""

import pytest

from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import press, private, private_text
from tests.engine.movie_maker.table import BOB, CLEO, about_to_land


@pytest.fixture
async def changed_bid(server):
    """Bob has bid, then Cleo, and then Bob has changed his bid to £300k. Dev has yet to answer."""
    movie_maker = await MovieMakerDriver(server).start(4)
    await movie_maker.auction()
    for person, amount in ((server.bob, "20k"), (server.cleo, "100k"), (server.bob, "300k")):
        await server.slash(person, "bid", amount=amount)


async def bids(server):
    return {bid.seat: bid.amount for bid in (await server.loaded()).state.maximums}


async def test_a_free_undo_leaves_a_rivals_changed_bid_standing(server, changed_bid):
    await server.slash(server.cleo, "game undo")
    assert await bids(server) == {BOB: 300_000}


async def test_a_rivals_changed_bid_gives_no_second_free_undo(server, changed_bid):
    await server.slash(server.cleo, "game undo")
    await server.slash(server.bob, "bid", amount="310k")
    await server.slash(server.cleo, "bid", amount="100k")
    assert "asked the table" in private_text(await server.slash(server.cleo, "game undo"))


async def test_an_undo_votes_buttons_do_not_count_changed_bids(server, changed_bid):
    await server.slash(server.dev, "bid", amount="40k")
    await server.slash(server.cleo, "game undo")
    table = await server.table()
    assert table.vote.asked_at == table.moves - 1


async def test_a_changed_bid_does_not_spoil_a_moderators_confirmation(server, changed_bid):
    asked = private(await server.slash(server.mod, "mod rewind"))
    await server.slash(server.bob, "bid", amount="310k")
    await press(server.mod, asked, "Rewind")
    assert CLEO not in await bids(server)


async def test_a_bid_that_a_charge_cancels_in_ones_absence_is_told_of(server, movie_maker):
    await movie_maker.give(BOB, cards=["turk-logan"])
    await server.slash(server.bob, "auction", item="Turk Logan", reserve="750k")
    await server.slash(server.ann, "bid", amount="750k", confirm=True)
    await server.arrange(lambda state: about_to_land(state, "Charity Performance"))
    await server.slash(server.ann, "orders", preset="auto-roll")
    status = private_text(await server.slash(server.ann, "game status"))
    assert "your bid for Turk Logan, so it is cancelled" in status


async def test_a_bid_that_its_maker_withdrew_is_not_called_cancelled(server, changed_bid):
    await server.slash(server.bob, "pass")
    assert "cancelled" not in private_text(await server.slash(server.bob, "game status"))


async def test_an_undo_does_not_tell_whether_its_maker_has_orders(server, movie_maker):
    await movie_maker.land("Production Card")
    await server.slash(server.ann, "buy")
    await server.slash(server.ann, "game undo")
    assert "any standing orders wait" in server.last().content


@pytest.fixture
async def change_during_vote(server, changed_bid):
    """Cleo has used her free undo and asks for another. Returns the channel as it then read."""
    await server.slash(server.cleo, "game undo")
    await server.slash(server.cleo, "bid", amount="100k")
    await server.slash(server.cleo, "game undo")
    seen = channel(server)
    await server.slash(server.bob, "bid", amount="40k")
    return seen


def channel(server):
    return [(message.id, message.content) for message in server.public()]


async def test_a_changed_bid_does_not_end_a_vote(server, change_during_vote):
    assert channel(server) == change_during_vote


async def test_a_bid_changed_during_a_vote_outlasts_the_undo(server, change_during_vote):
    await press(server.mod, server.last_with_button("Allow the undo"), "Allow the undo")
    assert await bids(server) == {BOB: 40_000}


async def test_a_changed_bid_does_not_set_a_held_game_going(server, changed_bid):
    await server.slash(server.cleo, "game undo")
    await server.slash(server.bob, "bid", amount="40k")
    assert (await server.table()).held
