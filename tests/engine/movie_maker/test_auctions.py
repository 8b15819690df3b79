import pytest

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.auctions import MOST_AUCTIONS
from engine.movie_maker.state import ONE_LOCATION
from tests.engine.movie_maker.studio import ANN, BOB, CLEO, DEV, HORROR, WESTERN, Studio, cards


def answer(studio, auction, bids):
    for seat, amount in bids.items():
        studio.play(seat, do.Bid(auction, amount) if amount else do.Pass(auction))
    return next(((e.seat, e.price) for e in studio.events if isinstance(e, ev.AuctionWon)), None)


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
    studio = Studio(4)
    assert answer(studio, studio.auction(), bids) == result
    winner, price = result
    assert (studio[winner].cash, studio[winner].goods) == (750_000 - price, cards("turk-logan"))
    assert (studio[ANN].cash, studio.position.turn) == (750_000, BOB)


def test_a_tie_goes_to_the_next_bidder_in_turn_order():
    studio = Studio(4).arrange(turn=CLEO)
    assert answer(studio, studio.auction(), {ANN: 50_000, BOB: 50_000, DEV: 50_000}) == (
        DEV,
        50_000,
    )


def test_with_no_bid_the_card_is_boxed():
    studio = Studio()
    assert answer(studio, studio.auction(), {BOB: 0, CLEO: 0}) is None
    assert (studio.position.box, studio.position.turn) == (cards("turk-logan"), BOB)


def test_what_may_be_bid():
    studio = Studio()
    auction = studio.auction()
    studio.refuses(ANN, do.Bid(auction, 10_000), "only the others")
    studio.refuses(BOB, do.Bid(auction, 0), "at least £10,000")
    studio.refuses(BOB, do.Bid(auction, 25_000), "Try £20,000 or £30,000")
    studio.refuses(BOB, do.Bid(auction, 760_000), "only £750,000")
    studio.refuses(BOB, do.Bid(auction, 10_000, 50_000), "just one amount")
    studio.refuses(BOB, do.Bid(auction + 1, 10_000), "is over")


def test_a_sealed_answer_may_be_changed_unseen_until_the_last_has_answered():
    studio = Studio()
    auction = studio.auction()
    studio.play(BOB, do.Pass(auction)).refuses(BOB, do.Pass(auction), "already passed")
    seen = studio.view(CLEO)
    studio.play(BOB, do.Bid(auction, 90_000)).refuses(BOB, do.Bid(auction, 90_000), "already")
    assert (studio.events, studio.view(CLEO), studio.awaited()) == ((), seen, [(CLEO,)])
    assert answer(studio, auction, {CLEO: 20_000}) == (BOB, 30_000)


def test_nobody_waits_for_a_bidder_with_no_means():
    studio = Studio(4).give(BOB, cash=5_000).give(CLEO, cash=0, films=[HORROR])
    studio.give(DEV, cash=0, cards=WESTERN.cards, locations=2).auction()
    assert studio.awaited() == [(CLEO, DEV)]


def test_cash_behind_a_bid_cannot_be_spent_but_others_see_it_all():
    studio = Studio().give(BOB, locations=2)
    first, second = studio.put_up(BOB, ONE_LOCATION), studio.put_up(BOB, ONE_LOCATION)
    studio.play(ANN, do.Bid(first, 700_000)).land("Odeon")
    for action in (do.Buy(), do.Bid(second, 60_000), do.Propose(BOB, ONE_LOCATION, cash=60_000)):
        studio.give(ANN, locations=1).refuses(ANN, action, "£700,000 is behind your bids")
    assert studio.view(CLEO).position.producers[ANN].cash == 750_000


@pytest.mark.parametrize(("bid", "stands"), [(700_000, True), (710_000, False)])
def test_a_charge_that_the_rest_does_not_cover_cancels_the_bids(bid, stands):
    studio = Studio().give(BOB, locations=1)
    auction = studio.put_up(BOB, ONE_LOCATION)
    studio.play(ANN, do.Bid(auction, bid)).land("Charity Performance")
    assert (studio[ANN].cash, bool(studio.view(ANN).maximums)) == (700_000, stands)
    assert answer(studio, auction, {CLEO: 10_000}) == ((ANN, 20_000) if stands else (CLEO, 10_000))


def test_an_open_auction_rises_until_all_but_the_leader_have_passed():
    studio = Studio(4, auction="open")
    auction = studio.auction()
    studio.play(BOB, do.Bid(auction, 50_000)).refuses(CLEO, do.Bid(auction, 50_000), "£60,000")
    studio.refuses(BOB, do.Pass(auction), "cannot be taken back")
    studio.refuses(BOB, do.Bid(auction, 60_000), "already lead")
    assert answer(studio, auction, {DEV: 0, CLEO: 80_000}) is None
    assert studio.awaited() == [(BOB,)]
    assert answer(studio, auction, {BOB: 0}) == (CLEO, 80_000)


def test_one_who_passed_may_come_back_while_the_auction_is_open():
    studio = Studio(4, auction="open")
    auction = studio.auction()
    answer(studio, auction, {BOB: 0, CLEO: 20_000})
    assert answer(studio, auction, {BOB: 30_000, CLEO: 0, DEV: 0}) == (BOB, 30_000)


@pytest.mark.parametrize(
    ("challenge", "leader", "price"),
    [
        ((40_000, None), BOB, 50_000),
        ((20_000, 100_000), BOB, 100_000),
        ((20_000, 300_000), CLEO, 110_000),
    ],
)
def test_a_secret_maximum_raises_a_step_at_a_time(challenge, leader, price):
    studio = Studio(4, auction="open")
    auction = studio.auction()
    studio.play(BOB, do.Bid(auction, 10_000, maximum=100_000))
    assert studio.view(CLEO).position.auction(auction).price == 10_000
    running = studio.play(CLEO, do.Bid(auction, *challenge)).position.auction(auction)
    assert (running.leader, running.price) == (leader, price)
    assert [bid.seat for bid in studio.state.maximums] == [leader]


def test_the_leader_may_move_their_maximum_but_not_below_their_bid():
    studio = Studio(auction="open")
    auction = studio.auction()
    studio.refuses(BOB, do.Bid(auction, 50_000, 40_000), "below your bid")
    studio.play(BOB, do.Bid(auction, 50_000)).play(BOB, do.Bid(auction, 50_000, 200_000))
    assert (studio.events, studio.view(BOB).maximum(auction)) == ((), 200_000)
    studio.refuses(BOB, do.Bid(auction, 10_000, 40_000), "stands")


def test_open_bidding_starts_again_when_the_leaders_bid_is_cancelled():
    studio = Studio(4, auction="open").give(BOB, locations=1)
    auction = studio.put_up(BOB, ONE_LOCATION)
    answer(studio, auction, {CLEO: 0, ANN: 720_000})
    studio.land("Charity Performance")
    assert (studio.position.auction(auction).leader, studio.awaited()[1]) == (
        None,
        (CLEO, DEV, ANN),
    )


@pytest.mark.parametrize("lot", [cards("rosa-lee"), ONE_LOCATION, Goods(companies=("Rank",))])
def test_a_producer_auctions_their_own_while_turns_go_on_and_keeps_the_money(lot):
    studio = Studio().give(CLEO, cards=lot.cards, locations=lot.locations, companies=lot.companies)
    auction = studio.put_up(CLEO, lot, reserve=60_000)
    studio.refuses(ANN, do.Bid(auction, 50_000), "at least £60,000")
    assert studio.quiet_turn().position.turn == BOB
    assert answer(studio, auction, {ANN: 200_000, BOB: 0}) == (ANN, 60_000)
    assert (studio[ANN].goods, studio[CLEO].cash, studio.position.turn) == (lot, 810_000, BOB)


def test_an_unsold_lot_stays_with_its_owner():
    studio = Studio().give(CLEO, locations=1)
    answer(studio, studio.put_up(CLEO, ONE_LOCATION), {ANN: 0, BOB: 0})
    assert studio[CLEO].goods == ONE_LOCATION


def test_one_thing_is_auctioned_at_a_time_and_only_so_many_at_once():
    studio = Studio().give(ANN, locations=9)
    studio.refuses(ANN, do.PutUp(Goods(locations=2), 10_000), "at a time")
    studio.refuses(ANN, do.PutUp(ONE_LOCATION, 15_000), "steps of")
    studio.refuses(ANN, do.PutUp(ONE_LOCATION, 0), "at least £10,000")
    for _ in range(MOST_AUCTIONS):
        studio.put_up(ANN, ONE_LOCATION)
    studio.refuses(ANN, do.PutUp(ONE_LOCATION, 10_000), "Wait for one")


def test_a_lot_cannot_be_used_or_traded():
    studio = Studio().give(ANN, cards=HORROR.cards, locations=1)
    studio.put_up(ANN, ONE_LOCATION)
    for action in (
        do.MakeFilm(*HORROR.cards),
        do.Propose(BOB, ONE_LOCATION),
        do.PutUp(ONE_LOCATION, 10_000),
    ):
        studio.refuses(ANN, action, "Up for auction")


def test_a_lot_is_still_the_sellers_for_every_square():
    studio = Studio().give(ANN, cards=["mind-the-vicar"]).give(BOB, companies=["Rank"])
    studio.put_up(ANN, cards("mind-the-vicar"))
    studio.put_up(BOB, Goods(companies=("Rank",)))
    assert studio.land("Bad Weather")[ANN].cash == 650_000
    assert studio.arrange(turn=ANN).land("Rank")[BOB].cash == 800_000


def test_losing_a_lot_cancels_its_auction_and_frees_the_bids():
    studio = Studio().give(ANN, locations=2)
    first, second = studio.put_up(ANN, ONE_LOCATION), studio.put_up(ANN, ONE_LOCATION)
    studio.play(BOB, do.Bid(second, 10_000)).land("Licence Lost")
    assert ([one.id for one in studio.position.auctions], studio.state.maximums) == ([first], ())


def test_an_auction_cannot_carry_off_a_star_who_is_about_to_walk_out():
    studio = Studio().give(ANN, cards=["rosa-lee", "turk-logan"])
    auction = studio.put_up(ANN, cards("rosa-lee"))
    studio.land("Star Walkout")
    assert answer(studio, auction, {BOB: 10_000, CLEO: 0}) is None
    studio.play(ANN, do.GiveUp("turk-logan"))
    assert (studio[ANN].goods.cards, studio[BOB].goods.cards) == ((), ("rosa-lee",))


def test_a_tie_with_a_maximum_looks_like_any_other_beaten_bid():
    def told(maximum, challenge):
        studio = Studio(4, auction="open")
        auction = studio.auction()
        return (
            studio.play(BOB, do.Bid(auction, 10_000, maximum))
            .play(CLEO, do.Bid(auction, challenge))
            .events
        )

    assert told(100_000, 100_000) == told(500_000, 90_000)
