import pytest

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker.state import ONE_LOCATION
from engine.movie_maker.trades import MOST_OFFERS
from tests.engine.movie_maker.table import ANN, BOB, CLEO, HORROR, MovieMakerTable, cards

ROSA, TURK = cards("rosa-lee"), cards("turk-logan")


@pytest.fixture
def table():
    return (
        MovieMakerTable()
        .give(BOB, cards=["rosa-lee"], locations=2)
        .give(CLEO, cards=["turk-logan"], companies=["Rank"])
    )


def test_cards_locations_companies_and_cash_change_hands_off_turn(table):
    give, get = Goods(("rosa-lee",), locations=2), Goods(("turk-logan",), ("Rank",))
    table.play(CLEO, do.Accept(table.offer(BOB, CLEO, give=give, get=get, cash=125_000)))
    assert (table[BOB].goods, table[BOB].cash) == (get, 625_000)
    assert (table[CLEO].goods, table[CLEO].cash) == (give, 875_000)


def test_producers_may_not_lend(table):
    table.refuses(ANN, do.Propose(BOB, cash=100_000), "may not lend")
    table.give(ANN, locations=1)
    table.refuses(ANN, do.Propose(BOB, ONE_LOCATION, ONE_LOCATION, 100_000), "one side")


def test_an_offer_names_only_what_each_side_has(table):
    table.refuses(ANN, do.Propose(BOB, give=TURK), "You do not hold Turk Logan")
    table.refuses(ANN, do.Propose(BOB, get=TURK), "Player 2 does not hold Turk Logan")
    table.refuses(ANN, do.Propose(BOB, get=ROSA, cash=760_000), "only £750,000")
    table.refuses(BOB, do.Propose(ANN, give=ROSA, cash=-760_000), "Player 1 has only")
    table.refuses(BOB, do.Propose(BOB, give=ROSA), "other producers")
    table.refuses(BOB, do.Propose(ANN, give=ROSA + ROSA), "each once")
    table.refuses(BOB, do.Propose(ANN, give=Goods(locations=-1)), "each once")


def test_only_the_recipient_answers_and_only_the_maker_withdraws(table):
    offer = table.offer(BOB, CLEO, give=ROSA)
    for seat in (ANN, BOB):
        table.refuses(seat, do.Accept(offer), "for Player 3 to answer")
        table.refuses(seat, do.Reject(offer), "for Player 3 to answer")
    table.refuses(CLEO, do.Withdraw(offer), "Only Player 2")
    table.play(BOB, do.Withdraw(offer)).refuses(CLEO, do.Accept(offer), "no longer open")


def test_a_counter_offer_replaces_the_offer(table):
    offer = table.offer(BOB, CLEO, get=TURK, cash=100_000)
    table.refuses(CLEO, do.Propose(ANN, give=TURK, counters=offer), "who made the offer")
    counter = table.offer(CLEO, BOB, give=TURK, cash=-200_000, counters=offer)
    assert [one.id for one in table.position.offers] == [counter]
    assert table.play(BOB, do.Accept(counter))[CLEO].cash == 950_000


def test_several_offers_may_be_open_but_not_twins_or_a_flood(table):
    for step in range(MOST_OFFERS):
        table.offer(ANN, BOB, get=ROSA, cash=step * 1_000)
    table.refuses(ANN, do.Propose(BOB, get=ROSA), "already made")
    table.refuses(ANN, do.Propose(CLEO, get=TURK), "Withdraw one")


@pytest.mark.parametrize(
    ("ending", "rosa_goes_to"),
    [("declined", CLEO), ("withdrawn", CLEO), ("turn ends", CLEO), ("accepted", ANN)],
)
def test_the_player_on_turn_has_first_right_to_deal(table, ending, rosa_goes_to):
    first = table.offer(ANN, BOB, get=ROSA, cash=50_000)
    second = table.offer(CLEO, BOB, get=ROSA, cash=90_000)
    assert ROSA in table.play(BOB, do.Accept(second))[BOB].goods
    table.refuses(CLEO, do.Withdraw(second), "already agreed")
    {
        "declined": lambda: table.play(BOB, do.Reject(first)),
        "withdrawn": lambda: table.play(ANN, do.Withdraw(first)),
        "turn ends": table.quiet_turn,
        "accepted": lambda: table.play(BOB, do.Accept(first)),
    }[ending]()
    assert ROSA in table[rosa_goes_to].goods
    assert table.position.offers == ()


def test_an_offer_from_an_earlier_turn_gives_no_first_right(table):
    table.offer(ANN, BOB, get=ONE_LOCATION)
    table.quiet_turn().quiet_turn().quiet_turn()
    assert ROSA in table.play(BOB, do.Accept(table.offer(CLEO, BOB, get=ROSA)))[CLEO].goods


def test_an_offer_is_void_once_either_side_lacks_what_it_names(table):
    table.give(ANN, cards=HORROR.cards, locations=1)
    table.offer(BOB, ANN, get=cards(HORROR.director))
    assert table.play(ANN, do.MakeFilm(*HORROR.cards)).position.offers == ()
    table.offer(ANN, BOB, get=ROSA, cash=750_000)
    assert table.land("Charity Performance").position.offers == ()


def test_an_offer_is_checked_again_on_closing(table):
    offer = table.offer(ANN, BOB, get=ROSA, cash=700_000)
    table.play(ANN, do.Bid(table.put_up(CLEO, TURK), 100_000))
    assert table.play(BOB, do.Accept(offer)).events[-1].how == "void"
    assert (table[ANN].cash, ROSA in table[BOB].goods) == (750_000, True)


def test_accepting_an_earlier_offer_cannot_save_a_star_from_a_walkout(table):
    table.give(ANN, cards=["rupert-jago", "bila-bliss"])
    offer = table.offer(ANN, BOB, give=cards("rupert-jago", "bila-bliss"))
    table.land("Star Walkout").play(BOB, do.Accept(offer)).play(ANN, do.GiveUp("bila-bliss"))
    assert (table[ANN].goods.cards, table.position.offers) == (("rupert-jago",), ())
