"""Whether a deal closes never depends on a secret bid."""

from dataclasses import replace

import pytest

from engine.movie_maker.state import Maximum, one_card
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, CLEO

DEV = 3


async def start(server, **options):
    """Bob has put Turk Logan up. Cleo holds Rosa Lee, and Dev holds Bila Bliss."""
    driver = await MovieMakerDriver(server).start(4, **options)
    for seat, card in ((BOB, "turk-logan"), (CLEO, "rosa-lee"), (DEV, "bila-bliss")):
        await driver.give(seat, cards=[card])
    await server.slash(server.bob, "auction", item="Turk Logan", reserve="10k")
    return driver


def offer(server, cash, to=None, card="Rosa Lee"):
    return server.slash(server.ann, "trade", player=to or server.cleo, give=cash, get=card)


async def maximum(server):
    return next((bid.amount for bid in (await server.loaded()).state.maximums), None)


async def accept(server, person):
    await press(person, private(await server.slash(person, "offer accept")), "Accept")


async def cleo_can_sell(server):
    await accept(server, server.cleo)
    return one_card("rosa-lee") in (await server.loaded()).state.position.producers[ANN].goods


@pytest.mark.parametrize(
    ("auction", "bid"),
    [("sealed", {"amount": "400k"}), ("open", {"amount": "20k", "maximum": "400k"})],
)
async def test_a_bid_is_kept_off_the_cash_of_an_open_offer(server, auction, bid):
    await start(server, auction=auction)
    await offer(server, "700k")
    receipt = private_text(await server.slash(server.ann, "bid", **bid))
    assert "is lowered to £50,000. You have promised £700,000 in deals." in receipt
    assert await cleo_can_sell(server)


async def test_a_bid_with_no_cash_left_for_it_counts_as_a_pass(server):
    await start(server)
    await offer(server, "750k")
    assert "counts as a pass" in private_text(await server.slash(server.ann, "bid", amount="10k"))
    assert await cleo_can_sell(server)


async def test_a_bid_that_leaves_enough_for_the_offer_stands(server):
    await start(server)
    await offer(server, "700k")
    await server.slash(server.ann, "bid", amount="50k")
    assert await maximum(server) == 50_000


async def test_a_charge_cannot_leave_a_bid_on_offered_cash(server):
    driver = await start(server)
    await server.slash(server.ann, "bid", amount="250k")
    await offer(server, "500k")
    assert "lowered to £200,000" in private_text(await driver.land("Charity Performance"))
    assert await cleo_can_sell(server)


async def test_a_bid_that_an_earlier_release_left_on_offered_cash_gives_way(server):
    driver = await start(server)
    await offer(server, "700k")
    await server.slash(server.ann, "bid", amount="50k")
    bid = Maximum((await driver.position()).auctions[0].id, ANN, 400_000)
    await server.arrange(lambda state: replace(state, maximums=(bid,)), repost=False)
    assert await cleo_can_sell(server)


@pytest.fixture
async def first_of_two_offers_taken(server):
    await start(server)
    await server.slash(server.ann, "bid", amount="400k")
    await offer(server, "300k")
    await offer(server, "300k", server.dev, "Bila Bliss")
    await accept(server, server.dev)


async def test_one_deal_cannot_leave_a_bid_on_the_cash_for_the_next(
    server, first_of_two_offers_taken
):
    assert await cleo_can_sell(server)


async def test_a_bid_lowered_in_ones_absence_is_told_of(server, first_of_two_offers_taken):
    assert "was lowered to £150k" in private_text(await server.slash(server.ann, "game status"))


async def test_undoing_the_deal_puts_the_bid_back(server, first_of_two_offers_taken):
    assert await maximum(server) == 150_000
    await server.slash(server.dev, "game undo")
    assert await maximum(server) == 400_000


async def test_the_lowering_is_a_logged_move_that_replays(server):
    await start(server)
    await offer(server, "700k")
    await server.slash(server.ann, "bid", amount="400k")
    await server.slash(server.cleo, "pass")
    await server.slash(server.cleo, "game undo")  # which replays the log
    assert await maximum(server) == 50_000
