"""What version 2 of the rulings changes, and that games under version 1 play on as before."""

import pytest

from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from tests.engine.movie_maker.table import ANN, BOB, CLEO, DEV, MovieMakerTable, cards

LOTS = ("turk-logan", "rosa-lee")


def with_two_bids(cash, older, newer, auction="sealed"):
    """Ann has bid for two of Bob's cards, and Cleo has yet to answer."""
    table = MovieMakerTable(auction=auction).give(BOB, cards=LOTS).give(ANN, cash=cash)
    for card, most in zip(LOTS, (older, newer), strict=True):
        lot = table.put_up(BOB, cards(card), reserve=30_000)
        table.play(ANN, do.Bid(lot, most) if auction == "sealed" else do.Bid(lot, 30_000, most))
    return table


def maximums(table):
    return [table.view(ANN).maximum(auction.id) for auction in table.position.auctions]


@pytest.mark.parametrize(
    ("cash", "newer", "left"),
    [
        (250_000, 100_000, [100_000, 100_000]),
        (230_000, 100_000, [100_000, 80_000]),
        (225_000, 100_000, [100_000, 70_000]),
        (170_000, 70_000, [100_000, None]),
        (130_000, 30_000, [80_000, None]),
    ],
)
def test_a_charge_lowers_the_newest_bids_by_no_more_than_it_must(cash, newer, left):
    assert maximums(with_two_bids(cash, 100_000, newer).land("Charity Performance")) == left


def test_lowering_a_sealed_bid_tells_the_table_nothing():
    lowered, whole = (with_two_bids(230_000, 100_000, newer) for newer in (130_000, 30_000))
    assert lowered.land("Charity Performance").events == whole.land("Charity Performance").events
    assert lowered.position == whole.position


def test_secret_maximums_give_way_before_a_public_bid():
    table = with_two_bids(130_000, 100_000, 30_000, "open").land("Charity Performance")
    assert maximums(table) == [50_000, 30_000]


def test_a_public_bid_that_a_charge_needs_is_cancelled_and_an_older_one_stands():
    table = with_two_bids(90_000, 40_000, 40_000, "open").land("Charity Performance")
    assert [auction.leader for auction in table.position.auctions] == [ANN, None]


def test_under_version_1_a_charge_cancels_every_bid():
    table = with_two_bids(230_000, 100_000, 100_000).under_version_1()
    assert maximums(table.land("Charity Performance")) == [None, None]


def contest(table, *bids):
    lot = table.auction()
    for seat, bid in enumerate(bids, BOB):
        table.play(seat, do.Bid(lot, bid) if bid else do.Pass(lot))
    return next(event for event in table.events if isinstance(event, ev.AuctionWon)).contest


@pytest.mark.parametrize(
    ("bids", "told"),
    [
        ((10_000, 20_000, 90_000, 50_000), ev.Contest(4, (BOB, CLEO), tie=False)),
        ((20_000, 10_000, 90_000, 50_000), ev.Contest(4, (BOB, CLEO), tie=False)),
        ((0, 50_000, 50_000, 0), ev.Contest(DEV, (), tie=True)),
        ((0, 50_000, 0, 0), None),
    ],
)
def test_a_sealed_auction_tells_who_bid_and_who_was_runner_up(bids, told):
    assert contest(MovieMakerTable(5), *bids) == told


def test_under_version_1_it_tells_only_who_won():
    assert contest(MovieMakerTable().under_version_1(), 50_000, 90_000) is None
