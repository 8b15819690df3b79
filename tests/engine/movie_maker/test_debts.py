from dataclasses import replace

import pytest

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker.state import ONE_LOCATION, Debt
from engine.movie_maker.worth import worth
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EDITION,
    EPIC,
    HORROR,
    WESTERN,
    MovieMakerTable,
    cards,
)

PLEDGED = replace(EPIC, pledged=True)


def owing_rent(cash=0, players=3, **things):
    """Ann owes Bob 50,000, and 100,000 more for each of her films."""
    table = MovieMakerTable(players).give(BOB, companies=["Rank"]).give(ANN, cash=cash, **things)
    return table.land("Rank")


def test_the_bank_pays_half_boxes_cards_and_companies_and_resells_locations():
    table = MovieMakerTable().give(
        ANN, cash=0, cards=["rosa-lee"], companies=["ABC"], locations=1, films=[EPIC]
    )
    table.land("Bad Publicity").play(ANN, do.Sell(table[ANN].goods))
    assert table[ANN].cash == 25_000 + 150_000 + 25_000
    assert (table.position.box, table.position.locations_left) == (
        Goods(("rosa-lee",), ("ABC",)),
        28,
    )


def test_a_debt_is_paid_as_soon_as_it_is_covered():
    table = owing_rent(cash=30_000, locations=2).play(ANN, do.Sell(ONE_LOCATION))
    assert (table[ANN].cash, table[BOB].cash, table.position.turn) == (5_000, 800_000, BOB)


def test_the_bank_buys_only_from_one_who_is_short_and_only_until_they_are_not():
    MovieMakerTable().give(ANN, locations=1).refuses(ANN, do.Sell(ONE_LOCATION), "only when")
    MovieMakerTable().give(ANN, locations=1).land("Odeon").refuses(
        ANN, do.Sell(ONE_LOCATION), "only when"
    )
    table = owing_rent(locations=3).give(CLEO, locations=1)
    table.refuses(CLEO, do.Sell(ONE_LOCATION), "only when")
    table.refuses(ANN, do.Sell(Goods(locations=3)), "Sell less")
    table.refuses(ANN, do.Sell(Goods()), "Choose something")


def test_the_bank_buys_from_one_who_faces_a_purchase():
    table = MovieMakerTable().give(ANN, cash=280_000, locations=1).land("Odeon")
    table.refuses(ANN, do.Buy(), "only £280,000")
    assert table.play(ANN, do.Sell(ONE_LOCATION)).play(ANN, do.Buy())[ANN].cash == 5_000


def test_a_debtors_deal_must_bring_what_the_bank_would_pay_in_cash():
    table = owing_rent(cash=10_000, cards=["turk-logan"]).give(CLEO, companies=["ABC"])
    turk, abc = cards("turk-logan"), Goods(companies=("ABC",))
    table.refuses(ANN, do.Propose(CLEO, turk, abc, -40_000), "bring in £50,000")
    table.refuses(CLEO, do.Propose(ANN, get=turk, cash=40_000), "Player 1 owes")
    table.refuses(ANN, do.PutUp(turk, 40_000), "at least £50,000")
    table.refuses(ANN, do.Propose(CLEO, get=abc, cash=10_000), "first raise")
    table.play(CLEO, do.Accept(table.offer(ANN, CLEO, give=turk, cash=-50_000)))
    assert (table[ANN].cash, table.position.turn) == (10_000, BOB)


def test_an_offer_made_before_a_debt_cannot_strip_the_debtor():
    table = MovieMakerTable().give(BOB, companies=["Rank"]).give(ANN, cash=0, cards=["turk-logan"])
    offer = table.offer(ANN, CLEO, give=cards("turk-logan"))
    table.land("Rank").refuses(CLEO, do.Accept(offer), "Player 1 owes")


def test_a_debtor_may_sell_a_lot_to_the_bank_which_cancels_its_auction():
    table = owing_rent(cards=["turk-logan"])
    table.put_up(ANN, cards("turk-logan"), 500_000)
    assert table.play(ANN, do.Sell(cards("turk-logan"))).position.auctions == ()


def test_a_charge_is_fixed_on_landing_and_a_debtor_may_make_a_film():
    table = MovieMakerTable().give(ANN, cash=0, cards=HORROR.cards, locations=1).land("Bad Weather")
    assert table.play(ANN, do.MakeFilm(*HORROR.cards)).question.amount == 100_000
    assert table.play(ANN, do.Borrow(HORROR.story))[ANN].cash == 950_000


def test_a_loan_is_half_the_value_at_any_time_and_costs_a_million_more_to_repay():
    table = MovieMakerTable().give(
        BOB, cash=0, films=[replace(EPIC, oscar=True)], companies=["Rank"]
    )
    table.refuses(BOB, do.Repay(EPIC.story), "no loan")
    table.refuses(ANN, do.Borrow(EPIC.story), "no such film")
    assert table.play(BOB, do.Borrow(EPIC.story))[BOB].cash == 3_500_000
    table.refuses(BOB, do.Borrow(EPIC.story), "already pledged")
    table.refuses(BOB, do.Repay(EPIC.story), "takes £4,500,000")
    table.give(BOB, cash=4_500_000).play(BOB, do.Repay(EPIC.story))
    assert (table[BOB].cash, len(table[BOB].showing)) == (0, 1)


@pytest.mark.parametrize(
    "square", ["Box Office", "Bad Publicity", "Box Office Flop", "Win an Oscar"]
)
def test_a_pledged_film_earns_nothing_and_counts_for_nothing(square):
    ann = MovieMakerTable().give(ANN, films=[PLEDGED]).land(square)[ANN]
    assert (ann.films, worth(EDITION, ann).total) == ((PLEDGED,), 750_000)


def test_a_pledged_film_adds_no_rent_and_lets_an_older_one_flop():
    assert owing_rent(cash=50_000, films=[PLEDGED])[BOB].cash == 800_000
    assert MovieMakerTable().give(ANN, films=[HORROR, PLEDGED]).land("Box Office Flop")[
        ANN
    ].films == (PLEDGED,)


def test_with_nothing_left_a_debtor_is_bankrupt_and_the_creditor_gets_what_was_raised():
    table = owing_rent(cash=10_000, locations=1, films=[PLEDGED])
    assert isinstance(table.question, Debt)
    table.play(ANN, do.Sell(ONE_LOCATION))
    assert (table[ANN].out, table[ANN].cash, table[BOB].cash) == ("bankrupt", 0, 785_000)
    assert table.position.box.cards == EPIC.cards
    table.refuses(ANN, do.Roll(), "out of this game")
    assert [table.quiet_turn().position.turn for _ in range(2)] == [CLEO, BOB]


def test_the_last_solvent_producer_wins_at_once():
    assert owing_rent(players=2).outcome().winners == (BOB,)


def test_a_resigning_debtor_sells_up_pays_the_creditor_and_returns_the_rest():
    table = owing_rent(cards=["rosa-lee"], films=[HORROR]).play(ANN, do.Resign())
    assert (table[ANN].out, table[ANN].cash, table[BOB].cash) == ("resigned", 0, 900_000)
    assert set(table.position.box.cards) == {"rosa-lee", *HORROR.cards}


def test_a_debt_to_one_who_resigns_is_owed_to_the_bank():
    table = owing_rent(locations=2).play(BOB, do.Resign())
    table.play(ANN, do.Sell(Goods(locations=2)))
    assert (table[ANN].cash, table[BOB].cash, table.position.turn) == (0, 0, CLEO)


def test_resigning_ends_ones_offers_bids_and_auctions_and_sends_a_drawn_card_to_auction():
    table = MovieMakerTable(4).give(ANN, locations=2).give(BOB, locations=1)
    table.offer(ANN, BOB, give=ONE_LOCATION)
    table.put_up(ANN, ONE_LOCATION)
    table.play(ANN, do.Bid(table.put_up(BOB, ONE_LOCATION), 50_000))
    position = table.land("Production Card", "turk-logan").play(ANN, do.Resign()).position
    assert (position.offers, table.state.maximums) == ((), ())
    assert [(one.host, one.for_bank) for one in position.auctions] == [(BOB, False), (ANN, True)]


@pytest.mark.parametrize(
    ("things", "step"),
    [
        ({"cards": HORROR.cards, "locations": 1}, do.MakeFilm(*HORROR.cards)),
        (
            {"cards": ["turk-logan", "sultan-spokes"], "locations": 2},
            do.Sell(Goods(("sultan-spokes",), locations=2)),
        ),
        ({"locations": 1, "films": [EPIC, HORROR, WESTERN]}, do.Borrow(HORROR.story)),
        ({"locations": 1}, do.Sell(ONE_LOCATION)),
    ],
    ids=["make a film", "sell the cheapest", "borrow on the smallest", "sell what there is"],
)
def test_the_default_way_to_raise_money(things, step):
    assert owing_rent(**things).default(ANN) == step


def test_the_other_defaults():
    def default(square, **things):
        return MovieMakerTable().give(ANN, **things).land(square).default(ANN)

    assert MovieMakerTable().default(ANN) == do.Roll()
    assert {default(square) for square in ("Production Card", "2 Locations", "ABC")} == {
        do.Decline()
    }
    assert default("Retake Required") == do.Retake(pay=False)
    assert default("Star Walkout", cards=["turk-logan", "rosa-lee"]) == do.GiveUp("rosa-lee")
    assert default("Win an Oscar", films=[HORROR, EPIC]) == do.PlaceOscar(HORROR.story)
    table = MovieMakerTable().give(CLEO, locations=1)
    offer, auction = table.offer(CLEO, BOB, give=ONE_LOCATION), table.auction()
    assert [table.default(BOB, which) for which in (0, 1)] == [do.Pass(auction), do.Reject(offer)]


@pytest.mark.parametrize(("bid", "sold"), [(10_000, False), (200_000, True)])
def test_an_auction_opened_before_a_debt_must_also_match_the_bank(bid, sold):
    table = MovieMakerTable().give(BOB, companies=["Rank"]).give(ANN, cash=0, companies=["ABC"])
    auction = table.put_up(ANN, Goods(companies=("ABC",)))
    table.play(BOB, do.Bid(auction, bid)).land("Rank").play(CLEO, do.Bid(auction, bid))
    assert (not table[ANN].goods, table[ANN].out, table.position.auctions) == (sold, None, ())
