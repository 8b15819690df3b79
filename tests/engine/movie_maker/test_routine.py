"""Routine settles what is plain by a thing's worth to its player, and asks them the rest."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from engine.core.automation import Automation
from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker.orders import Orders, routine
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EDITION, EPIC, MovieMakerTable, cards
from tests.engine.movie_maker.test_automation import ASK, ordered

ROUTINE = routine(EDITION)
MEN = ["dan-thacker", "lou-cumins", "harold-foy", "rupert-jago"]


@pytest.mark.parametrize(
    ("held", "square", "card", "action"),
    [
        ({}, "Production Card", "solomon-galt", do.Buy()),
        ({"cards": ["the-crypt-creaks"]}, "Production Card", "lions-of-babylon", do.Buy()),
        ({"cards": MEN, "cash": 300_000}, "Production Card", "turk-logan", do.Decline()),
        ({"cards": EPIC.cards[:3], "cash": 110_000}, "Production Card", "rosa-lee", ASK),
        ({"cards": EPIC.cards, "cash": 100_000}, "2 Locations", None, ASK),
        ({"cash": 350_000}, "ABC", None, do.Decline()),
        ({"films": [EPIC]}, "ABC", None, ASK),
        ({"films": [EPIC], "cash": 200_000}, "ABC", None, do.Decline()),
        ({"cash": 150_000}, "Retake Required", None, ASK),
        ({"cards": ["caron-myers", *MEN[:3]]}, "Star Walkout", None, do.GiveUp("dan-thacker")),
        ({"cards": EPIC.cards, "locations": 4}, "Star Walkout", None, ASK),
    ],
)
def test_what_it_does_on_a_square(held, square, card, action):
    assert ordered(MovieMakerTable().give(ANN, **held).land(square, card), ROUTINE) == action


@pytest.mark.parametrize(
    ("lot", "reserve", "orders"),
    [
        (Goods(companies=("Odeon",)), 300_000, ROUTINE),
        (Goods(companies=("Odeon",)), 150_000, replace(ROUTINE, companies=False)),
        (Goods(locations=1), 30_000, replace(ROUTINE, locations=0)),
    ],
)
def test_it_does_not_bid_for_what_it_would_not_buy(lot, reserve, orders):
    table = MovieMakerTable().give(ANN, companies=lot.companies, locations=lot.locations)
    table.play(ANN, do.PutUp(lot, reserve))
    assert isinstance(ordered(table, orders, BOB), do.Pass)


def test_it_keeps_the_cash_that_its_player_has_offered():
    table = MovieMakerTable().give(CLEO, cards=["rosa-lee"])
    table.play(ANN, do.Propose(CLEO, get=cards("rosa-lee"), cash=650_000)).land("2 Locations")
    assert not isinstance(ordered(table, ROUTINE), do.Buy)


def test_it_bids_well_for_a_great_story_though_it_holds_a_poor_one():
    table = MovieMakerTable().give(BOB, cards=["the-crypt-creaks"], cash=1_500_000)
    table.auction("lions-of-babylon")
    assert ordered(table, ROUTINE, BOB).amount >= 200_000


@pytest.mark.parametrize(
    ("held", "card"),
    [
        ({"cards": EPIC.cards[:3], "locations": 4}, "caron-myers"),
        ({"cards": EPIC.cards[1:], "locations": 2, "cash": 110_000}, "lions-of-babylon"),
    ],
)
def test_an_auction_that_matters_is_put_to_the_player(held, card):
    table = MovieMakerTable().give(BOB, **held)
    table.auction(card)
    assert ordered(table, ROUTINE, BOB) is ASK


def test_it_keeps_its_floor_at_an_auction():
    table = MovieMakerTable().give(BOB, cash=120_000, cards=["dan-thacker"])
    table.auction("lou-cumins")
    assert ordered(table, ROUTINE, BOB).amount <= 20_000


@pytest.mark.parametrize("card", ["count-vampire", "sultan-spokes", "hermione-hyde"])
def test_no_reserve_above_face_value_is_ever_met_unasked(card):
    for reserve in range(40_000, 300_000, 10_000):
        table = MovieMakerTable().give(ANN, cards=[card])
        auction = table.put_up(ANN, cards(card), reserve)
        assert ordered(table, ROUTINE, BOB) in (do.Pass(auction), ASK)


def test_it_stops_once_for_a_deal_that_would_finish_a_film():
    table = MovieMakerTable().give(ANN, cards=EPIC.cards[:3], locations=4)
    table.give(CLEO, cards=["rosa-lee", "caron-myers"])
    automation = Automation(table.rules, orders={ANN: ROUTINE})
    assert [automation.next_move(table.state) for _ in range(2)] == [None, None]
    table.quiet_turn().quiet_turn().quiet_turn()
    assert automation.next_move(table.state) == (ANN, do.Roll())


def test_routine_as_the_first_release_stored_it_keeps_its_meaning():
    stored = TypeAdapter(Orders).validate_json(
        """{"roll": true, "locations": 4, "buy_lacking": true, "bid_only_lacking": true,
        "bids": {"story": 200000, "director": 140000, "male star": 140000, "female star": 140000},
        "companies": null, "pay_retake": true, "make_films": false, "floor": 0, "paused": null}"""
    )
    table = MovieMakerTable()
    auction = table.auction("count-vampire")
    assert ordered(table, stored, BOB) == do.Bid(auction, 140_000)
    assert ordered(MovieMakerTable().give(ANN, cash=350_000).land("ABC"), stored) is ASK
