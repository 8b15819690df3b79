"""Forms and confirmations that play has overtaken spend only as their player meant."""

import pytest

from tests.bot.sim_server import press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, EPIC, HORROR


@pytest.mark.parametrize("movie_maker", [{"auction": "open"}], indirect=True)
async def test_a_leaders_maximum_is_not_bid_outright_if_they_are_outbid(server, movie_maker):
    await server.bob.click(await movie_maker.auction(), label="Bid £10k")
    form = await server.bob.click(server.last(), label="Bid…")
    await server.slash(server.cleo, "bid", amount="20k")
    await server.bob.submit_modal(form, {"amount": "300k"})
    (auction,) = (await movie_maker.position()).auctions
    assert (auction.leader, auction.price) == (BOB, 30_000)


async def test_a_loan_that_was_offered_before_the_players_last_move_is_not_taken(
    server, movie_maker
):
    await movie_maker.give(ANN, films=[EPIC, HORROR])
    asked = private(await server.slash(server.ann, "borrow", film="Lions"))
    await server.slash(server.ann, "borrow", film="Crypt", confirm=True)
    assert "made a move since" in await server.unchanged_by(press(server.ann, asked, "Borrow"))


async def test_a_rewind_counts_the_cash_of_a_player_who_has_gone_bankrupt(server, movie_maker):
    await movie_maker.give(ANN, cash=10_000)
    await movie_maker.land("Star Trouble")
    assert (await movie_maker.producer(ANN)).out == "bankrupt"
    assert "**Ann** +£10,000" in private_text(await server.slash(server.mod, "mod rewind"))
