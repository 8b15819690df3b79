import pytest

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.auctions import MOST_AUCTIONS
from engine.movie_maker.state import ONE_LOCATION
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    DEV,
    HORROR,
    WESTERN,
    MovieMakerTable,
    cards,
)


def answer(table, auction, bids):
    for seat, amount in bids.items():
        table.play(seat, do.Bid(auction, amount) if amount else do.Pass(auction))
    return next(((e.seat, e.price) for e in table.events if isinstance(e, ev.AuctionWon)), None)


@pytest.mark.parametrize(
    ("bids", "result"),
    [
        ({BOB: 120_000, CLEO: 300_000, DEV: 50_000}, (CLEO, 130_000)),
        ({BOB: 0, CLEO: 300_000, DEV: 0}, (CLEO, 10_000)),
        ({DEV: 120_000, CLEO: 120_000, BOB: 0}, (CLEO, 120_000)),
    ],
    ids=["a step above the runner-up", "the minimum if alone", "never above the maximum"],
)
def test_the_price_in_a_sealed_auction(bids, result):
    table = MovieMakerTable(4)
    assert answer(table, table.auction(), bids) == result
    winner, price = result
    assert (table[winner].cash, table[winner].goods) == (750_000 - price, cards("turk-logan"))
    assert (table[ANN].cash, table.position.turn) == (750_000, BOB)


def test_a_tie_goes_to_the_next_bidder_in_turn_order():
    table = MovieMakerTable(4).arrange(turn=CLEO)
    assert answer(table, table.auction(), {ANN: 50_000, BOB: 50_000, DEV: 50_000}) == (
        DEV,
        50_000,
    )


def test_with_no_bid_the_card_is_boxed():
    table = MovieMakerTable()
    assert answer(table, table.auction(), {BOB: 0, CLEO: 0}) is None
    assert (table.position.box, table.position.turn) == (cards("turk-logan"), BOB)


def test_what_may_be_bid():
    table = MovieMakerTable()
    auction = table.auction()
    table.refuses(ANN, do.Bid(auction, 10_000), "only the others")
    table.refuses(BOB, do.Bid(auction, 0), "at least £10,000")
    table.refuses(BOB, do.Bid(auction, 25_000), "Try £20,000 or £30,000")
    table.refuses(BOB, do.Bid(auction, 760_000), "only £750,000")
    table.refuses(BOB, do.Bid(auction, 10_000, 50_000), "just one amount")
    table.refuses(BOB, do.Bid(auction + 1, 10_000), "is over")


def test_a_sealed_answer_may_be_changed_unseen_until_the_last_has_answered():
    table = MovieMakerTable()
    auction = table.auction()
    table.play(BOB, do.Pass(auction)).refuses(BOB, do.Pass(auction), "already passed")
    seen = table.view(CLEO)
    table.play(BOB, do.Bid(auction, 90_000)).refuses(BOB, do.Bid(auction, 90_000), "already")
    assert (table.events, table.view(CLEO), table.awaited()) == ((), seen, [(CLEO,)])
    assert answer(table, auction, {CLEO: 20_000}) == (BOB, 30_000)


def test_nobody_waits_for_a_bidder_with_no_means():
    table = MovieMakerTable(4).give(BOB, cash=5_000).give(CLEO, cash=0, films=[HORROR])
    table.give(DEV, cash=0, cards=WESTERN.cards, locations=2).auction()
    assert table.awaited() == [(CLEO, DEV)]


def test_cash_behind_a_bid_cannot_be_spent_but_others_see_it_all():
    table = MovieMakerTable().give(BOB, locations=2)
    first, second = table.put_up(BOB, ONE_LOCATION), table.put_up(BOB, ONE_LOCATION)
    table.play(ANN, do.Bid(first, 700_000)).land("Odeon")
    for action in (do.Buy(), do.Bid(second, 60_000), do.Propose(BOB, ONE_LOCATION, cash=60_000)):
        table.give(ANN, locations=1).refuses(ANN, action, "£700,000 is behind your bids")
    assert table.view(CLEO).position.producers[ANN].cash == 750_000


@pytest.mark.parametrize(("bid", "stands"), [(700_000, True), (710_000, False)])
def test_under_version_1_a_charge_that_the_rest_does_not_cover_cancels_the_bids(bid, stands):
    table = MovieMakerTable().under_version_1().give(BOB, locations=1)
    auction = table.put_up(BOB, ONE_LOCATION)
    table.play(ANN, do.Bid(auction, bid)).land("Charity Performance")
    assert (table[ANN].cash, bool(table.view(ANN).maximums)) == (700_000, stands)
    assert answer(table, auction, {CLEO: 10_000}) == ((ANN, 20_000) if stands else (CLEO, 10_000))


def test_an_open_auction_rises_until_all_but_the_leader_have_passed():
    table = MovieMakerTable(4, auction="open")
    auction = table.auction()
    table.play(BOB, do.Bid(auction, 50_000)).refuses(CLEO, do.Bid(auction, 50_000), "£60,000")
    table.refuses(BOB, do.Pass(auction), "cannot be taken back")
    table.refuses(BOB, do.Bid(auction, 60_000), "already lead")
    assert answer(table, auction, {DEV: 0, CLEO: 80_000}) is None
    assert table.awaited() == [(BOB,)]
    assert answer(table, auction, {BOB: 0}) == (CLEO, 80_000)


def test_one_who_passed_may_come_back_while_the_auction_is_open():
    table = MovieMakerTable(4, auction="open")
    auction = table.auction()
    answer(table, auction, {BOB: 0, CLEO: 20_000})
    assert answer(table, auction, {BOB: 30_000, CLEO: 0, DEV: 0}) == (BOB, 30_000)


@pytest.mark.parametrize(
    ("challenge", "leader", "price"),
    [
        ((40_000, None), BOB, 50_000),
        ((20_000, 100_000), BOB, 100_000),
        ((20_000, 300_000), CLEO, 110_000),
    ],
)
def test_a_secret_maximum_raises_a_step_at_a_time(challenge, leader, price):
    table = MovieMakerTable(4, auction="open")
    auction = table.auction()
    table.play(BOB, do.Bid(auction, 10_000, maximum=100_000))
    assert table.view(CLEO).position.auction(auction).price == 10_000
    running = table.play(CLEO, do.Bid(auction, *challenge)).position.auction(auction)
    assert (running.leader, running.price) == (leader, price)
    assert [bid.seat for bid in table.state.maximums] == [leader]


def test_the_leader_may_move_their_maximum_but_not_below_their_bid():
    table = MovieMakerTable(auction="open")
    auction = table.auction()
    table.refuses(BOB, do.Bid(auction, 50_000, 40_000), "below your bid")
    table.play(BOB, do.Bid(auction, 50_000)).play(BOB, do.Bid(auction, 50_000, 200_000))
    assert (table.events, table.view(BOB).maximum(auction)) == ((), 200_000)
    table.refuses(BOB, do.Bid(auction, 10_000, 40_000), "stands")


def test_open_bidding_starts_again_when_the_leaders_bid_is_cancelled():
    table = MovieMakerTable(4, auction="open").give(BOB, locations=1)
    auction = table.put_up(BOB, ONE_LOCATION)
    answer(table, auction, {CLEO: 0, ANN: 720_000})
    table.land("Charity Performance")
    assert (table.position.auction(auction).leader, table.awaited()[1]) == (
        None,
        (CLEO, DEV, ANN),
    )


@pytest.mark.parametrize("lot", [cards("rosa-lee"), ONE_LOCATION, Goods(companies=("Rank",))])
def test_a_producer_auctions_their_own_while_turns_go_on_and_keeps_the_money(lot):
    table = MovieMakerTable().give(
        CLEO, cards=lot.cards, locations=lot.locations, companies=lot.companies
    )
    auction = table.put_up(CLEO, lot, reserve=60_000)
    table.refuses(ANN, do.Bid(auction, 50_000), "at least £60,000")
    assert table.quiet_turn().position.turn == BOB
    assert answer(table, auction, {ANN: 200_000, BOB: 0}) == (ANN, 60_000)
    assert (table[ANN].goods, table[CLEO].cash, table.position.turn) == (lot, 810_000, BOB)


def test_an_unsold_lot_stays_with_its_owner():
    table = MovieMakerTable().give(CLEO, locations=1)
    answer(table, table.put_up(CLEO, ONE_LOCATION), {ANN: 0, BOB: 0})
    assert table[CLEO].goods == ONE_LOCATION


def test_one_thing_is_auctioned_at_a_time_and_only_so_many_at_once():
    table = MovieMakerTable().give(ANN, locations=9)
    table.refuses(ANN, do.PutUp(Goods(locations=2), 10_000), "at a time")
    table.refuses(ANN, do.PutUp(ONE_LOCATION, 15_000), "steps of")
    table.refuses(ANN, do.PutUp(ONE_LOCATION, 0), "at least £10,000")
    for _ in range(MOST_AUCTIONS):
        table.put_up(ANN, ONE_LOCATION)
    table.refuses(ANN, do.PutUp(ONE_LOCATION, 10_000), "Wait for one")


def test_a_lot_cannot_be_used_or_traded():
    table = MovieMakerTable().give(ANN, cards=HORROR.cards, locations=1)
    table.put_up(ANN, ONE_LOCATION)
    for action in (
        do.MakeFilm(*HORROR.cards),
        do.Propose(BOB, ONE_LOCATION),
        do.PutUp(ONE_LOCATION, 10_000),
    ):
        table.refuses(ANN, action, "Up for auction")


def test_a_lot_is_still_the_sellers_for_every_square():
    table = MovieMakerTable().give(ANN, cards=["mind-the-vicar"]).give(BOB, companies=["Rank"])
    table.put_up(ANN, cards("mind-the-vicar"))
    table.put_up(BOB, Goods(companies=("Rank",)))
    assert table.land("Bad Weather")[ANN].cash == 650_000
    assert table.arrange(turn=ANN).land("Rank")[BOB].cash == 800_000


def test_losing_a_lot_cancels_its_auction_and_frees_the_bids():
    table = MovieMakerTable().give(ANN, locations=2)
    first, second = table.put_up(ANN, ONE_LOCATION), table.put_up(ANN, ONE_LOCATION)
    table.play(BOB, do.Bid(second, 10_000)).land("Licence Lost")
    assert ([one.id for one in table.position.auctions], table.state.maximums) == ([first], ())


def test_an_auction_cannot_carry_off_a_star_who_is_about_to_walk_out():
    table = MovieMakerTable().give(ANN, cards=["rosa-lee", "turk-logan"])
    auction = table.put_up(ANN, cards("rosa-lee"))
    table.land("Star Walkout")
    assert answer(table, auction, {BOB: 10_000, CLEO: 0}) is None
    table.play(ANN, do.GiveUp("turk-logan"))
    assert (table[ANN].goods.cards, table[BOB].goods.cards) == ((), ("rosa-lee",))


def test_a_tie_with_a_maximum_looks_like_any_other_beaten_bid():
    def told(maximum, challenge):
        table = MovieMakerTable(4, auction="open")
        auction = table.auction()
        return (
            table.play(BOB, do.Bid(auction, 10_000, maximum))
            .play(CLEO, do.Bid(auction, challenge))
            .events
        )

    assert told(100_000, 100_000) == told(500_000, 90_000)
