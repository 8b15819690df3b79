"""`deals=fair`, in which nobody may gain more than £250k from one other of four."""

import pytest

from engine.core import Match
from engine.core.export import Export, verify
from engine.movie_maker import Goods, MovieMaker, Options, Strong, deals
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.orders import Orders, routine
from engine.movie_maker.state import ONE_LOCATION
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    DEV,
    EDITION,
    EPIC,
    HORROR,
    MovieMakerTable,
    cards,
)

DIRECTOR = cards("solomon-galt")  # face value £100k
STORY = cards("lions-of-babylon")  # £200k


def fair_table(players=4, **options):
    return MovieMakerTable(players, deals="fair", **options)


@pytest.fixture
def table():
    return fair_table().give(ANN, cards=[*DIRECTOR.cards, *STORY.cards])


def trade(table, seat, to, **terms):
    return table.play(to, do.Accept(table.offer(seat, to, **terms)))


def all_pass(table, auction, *seats):
    for seat in seats:
        table.play(seat, do.Pass(auction))


def test_by_default_anything_can_be_given_away_and_no_gain_is_stored():
    table = MovieMakerTable(4).give(ANN, locations=4)
    trade(table, ANN, BOB, give=Goods(locations=4), cash=750_000)
    assert table[BOB].cash == 1_500_000
    assert b"gains" not in table.rules.states.dump_json(table.state)


def test_a_refusal_names_the_prices_that_are_allowed_and_they_are(table):
    table.refuses(
        BOB,
        do.Propose(ANN, get=DIRECTOR, cash=450_001),
        "would have gained £250,001 from you in all, and the limit is £250,000. "
        "With these goods, you may pay up to £450,000, or ask for up to £50,000",
    )
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=-50_001), "you would have gained")
    table.offer(BOB, ANN, get=DIRECTOR, cash=-50_000)
    assert trade(table, BOB, ANN, get=DIRECTOR, cash=450_000)[ANN].cash == 1_200_000


@pytest.mark.parametrize(("players", "most"), [(2, 950_000), (3, 575_000), (6, 450_000)])
def test_a_small_table_allows_more_between_each_pair(players, most):
    table = fair_table(players).give(ANN, cards=DIRECTOR.cards).give(BOB, cash=2_000_000)
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=most + 1), f"pay up to £{most:,}")


def test_gains_add_up_over_trades_and_auctions_for_each_pair(table):
    trade(table, BOB, ANN, get=DIRECTOR, cash=400_000)
    auction = table.give(BOB, cash=750_000).put_up(ANN, STORY)
    table.refuses(BOB, do.Bid(auction, 460_000), "You may bid from £10,000 to £450,000")
    table.play(CLEO, do.Bid(auction, 650_000))


def test_buying_back_and_selling_again_gains_nothing_more(table):
    trade(table, BOB, ANN, get=DIRECTOR, cash=450_000)
    table.refuses(ANN, do.Propose(BOB, get=DIRECTOR, cash=199_000), "pay from £200,000")
    trade(table, ANN, BOB, get=DIRECTOR, cash=200_000)
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=201_000), "to £200,000")


def test_a_card_that_the_buyer_does_not_lack_counts_at_face_to_its_seller(table):
    table.give(BOB, cards=["l-p-bailey"])
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=360_000), "pay up to £350,000")


def test_locations_and_companies_count_for_what_they_bring(table):
    table.give(ANN, locations=2, companies=["Odeon"]).give(BOB, cards=[HORROR.story])
    table.refuses(ANN, do.Propose(BOB, ONE_LOCATION), "ask for £750,000 to £1,250,000")
    odeon = Goods(companies=("Odeon",))
    table.refuses(ANN, do.Propose(BOB, odeon, cash=-300_000), "No cash would put that right")
    trade(table.give(BOB, cards=[], films=[HORROR]), ANN, BOB, give=odeon, cash=-750_000)


def test_borrowed_money_cannot_be_given_either(table):
    table.give(BOB, films=[HORROR]).play(BOB, do.Borrow(HORROR.story))
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=table[BOB].cash), "fair deals")


def test_late_on_only_a_spare_can_finish_a_film_cheaply():
    table = fair_table().give(ANN, cards=EPIC.cards[:3], locations=4)
    table.give(BOB, cards=["bila-bliss"]).give(CLEO, cards=["rosa-lee", "caron-myers"])
    ask = do.Propose(BOB, get=cards("bila-bliss"), cash=200_000)
    assert table.deck(*table.state.deck[:13]).rules.allows(table.view(ANN), ask)
    table.deck(*table.state.deck[:12]).refuses(ANN, ask, "This late, deal in spare cards")
    trade(table, ANN, CLEO, get=cards("rosa-lee"), cash=200_000)


def test_late_on_a_card_that_makes_no_film_counts_at_face_to_its_seller(table):
    table.deck(*table.state.deck[:12])
    table.refuses(BOB, do.Propose(ANN, get=DIRECTOR, cash=360_000), "pay up to £350,000")


def test_two_open_offers_cannot_share_one_allowance(table):
    table.give(BOB, cash=2_000_000)
    first = table.offer(BOB, ANN, get=DIRECTOR, cash=450_000)
    second = table.offer(BOB, ANN, get=STORY, cash=650_000)
    table.play(ANN, do.Accept(first)).refuses(ANN, do.Accept(second), "ask for .* £400,000")


def test_an_agreed_deal_that_waited_is_void_if_it_is_no_longer_fair(table):
    table.give(BOB, cash=2_000_000).arrange(turn=DEV)
    blocking = table.offer(DEV, ANN, get=DIRECTOR, cash=100_000)
    trade(table, BOB, ANN, get=DIRECTOR, cash=450_000)
    trade(table, BOB, ANN, get=STORY, cash=650_000)
    table.play(DEV, do.Withdraw(blocking))
    assert (table.events[-1].how, table[ANN].goods) == ("unfair", STORY)


def test_a_lone_bidder_pays_a_fair_price_however_low_the_reserve(table):
    auction = table.put_up(ANN, STORY)
    table.refuses(BOB, do.Bid(auction, 10_000), "You may bid from £150,000 to £650,000")
    all_pass(table.play(BOB, do.Bid(auction, 300_000)), auction, CLEO, DEV)
    assert (table.events[-1].price, table[BOB].gains[ANN]) == (150_000, 250_000)


def test_nobody_waits_for_a_producer_who_may_not_buy_the_lot(table):
    table.give(BOB, cards=["pharaohs-gold"]).put_up(ANN, STORY, reserve=500_000)
    assert table.awaited()[-1] == (CLEO, DEV)


def test_a_lot_that_nobody_may_buy_is_refused(table):
    table.refuses(ANN, do.PutUp(STORY, 660_000), "Set a reserve of £650,000 at most")
    table.give(ANN, locations=1).refuses(ANN, do.PutUp(ONE_LOCATION, 10_000), "at any price")


@pytest.mark.parametrize("kind", ["sealed", "open"])
def test_a_bid_is_judged_again_as_the_auction_closes(kind):
    table = fair_table(auction=kind).give(ANN, cards=[*DIRECTOR.cards, *STORY.cards])
    auction = table.give(BOB, cash=2_000_000).put_up(ANN, STORY, reserve=650_000)
    trade(table.play(BOB, do.Bid(auction, 650_000)), BOB, ANN, get=DIRECTOR, cash=450_000)
    all_pass(table, auction, CLEO, DEV)
    assert (table.events[-1].how, table[ANN].goods) == ("unfair", STORY)


def test_an_open_bid_and_its_secret_maximum_must_both_be_fair():
    table = fair_table(auction="open").give(ANN, cards=STORY.cards)
    auction = table.put_up(ANN, STORY)
    table.refuses(BOB, do.Bid(auction, 10_000, 200_000), "from £150,000")
    table.refuses(BOB, do.Bid(auction, 150_000, 700_000), "to £650,000")
    table.play(BOB, do.Bid(auction, 150_000, 650_000))


def test_the_banks_auctions_have_no_limit():
    table = fair_table()
    table.play(BOB, do.Bid(table.auction(), 750_000))


def test_resigning_in_debt_gives_the_creditor_only_the_rent(table):
    table.give(BOB, companies=["Odeon"]).give(ANN, cards=[], cash=0, films=[HORROR])
    table.land("Odeon")
    assert table.give(ANN, cash=0).play(ANN, do.Resign())[BOB].cash == 750_000 + 150_000


def test_a_suggested_price_is_brought_down_to_a_fair_one(table):
    table.give(ANN, cards=[*DIRECTOR.cards, *STORY.cards, "l-p-bailey"]).give(BOB, cash=2_000_000)
    trade(table, BOB, ANN, get=STORY, cash=650_000)
    (deal,) = deals.suggestions(table.view(BOB))
    assert deal.for_cash.cash == 2 * EDITION.cards[deal.spare.cards[0]].face


def test_standing_orders_keep_their_bids_within_the_limits(table):
    auction = table.put_up(ANN, STORY)
    story = EDITION.cards[STORY.cards[0]].part
    for limit, answer in ((700_000, do.Bid(auction, 650_000)), (100_000, do.Pass(auction))):
        assert Orders(bids={story: limit}).follow(table.view(BOB), auction)[0] == answer


@pytest.mark.parametrize(("auction", "turns"), [("sealed", "long"), ("open", "single")])
def test_computers_and_orders_deal_and_finish_and_the_export_verifies(auction, turns):
    rules = MovieMaker(EDITION, Options(deals="fair", auction=auction, turns=turns))
    match = Match(rules, 4, "fair")
    match.play_out([Strong()] * 4, limit=2_000, orders={DEV: routine(EDITION)})
    events = [event for move in match.moves for event in move.events]
    assert match.outcome()
    assert any(isinstance(one, ev.AuctionWon) and not one.auction.for_bank for one in events)
    verify(Export.of(match, ["A producer"] * 4), rules)
