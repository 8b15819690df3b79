import pytest

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker.state import ONE_LOCATION
from engine.movie_maker.trades import MOST_OFFERS
from tests.engine.movie_maker.studio import ANN, BOB, CLEO, HORROR, Studio, cards

ROSA, TURK = cards("rosa-lee"), cards("turk-logan")


@pytest.fixture
def studio():
    return (
        Studio()
        .give(BOB, cards=["rosa-lee"], locations=2)
        .give(CLEO, cards=["turk-logan"], companies=["Rank"])
    )


def test_cards_locations_companies_and_cash_change_hands_off_turn(studio):
    give, get = Goods(("rosa-lee",), locations=2), Goods(("turk-logan",), ("Rank",))
    studio.play(CLEO, do.Accept(studio.offer(BOB, CLEO, give=give, get=get, cash=125_000)))
    assert (studio[BOB].goods, studio[BOB].cash) == (get, 625_000)
    assert (studio[CLEO].goods, studio[CLEO].cash) == (give, 875_000)


def test_producers_may_not_lend(studio):
    studio.refuses(ANN, do.Propose(BOB, cash=100_000), "may not lend")
    studio.give(ANN, locations=1)
    studio.refuses(ANN, do.Propose(BOB, ONE_LOCATION, ONE_LOCATION, 100_000), "one side")


def test_an_offer_names_only_what_each_side_has(studio):
    studio.refuses(ANN, do.Propose(BOB, give=TURK), "You do not hold Turk Logan")
    studio.refuses(ANN, do.Propose(BOB, get=TURK), "Player 2 does not hold Turk Logan")
    studio.refuses(ANN, do.Propose(BOB, get=ROSA, cash=760_000), "only £750,000")
    studio.refuses(BOB, do.Propose(ANN, give=ROSA, cash=-760_000), "Player 1 has only")
    studio.refuses(BOB, do.Propose(BOB, give=ROSA), "other producers")
    studio.refuses(BOB, do.Propose(ANN, give=ROSA + ROSA), "each once")
    studio.refuses(BOB, do.Propose(ANN, give=Goods(locations=-1)), "each once")


def test_only_the_recipient_answers_and_only_the_maker_withdraws(studio):
    offer = studio.offer(BOB, CLEO, give=ROSA)
    for seat in (ANN, BOB):
        studio.refuses(seat, do.Accept(offer), "for Player 3 to answer")
        studio.refuses(seat, do.Reject(offer), "for Player 3 to answer")
    studio.refuses(CLEO, do.Withdraw(offer), "Only Player 2")
    studio.play(BOB, do.Withdraw(offer)).refuses(CLEO, do.Accept(offer), "no longer open")


def test_a_counter_offer_replaces_the_offer(studio):
    offer = studio.offer(BOB, CLEO, get=TURK, cash=100_000)
    studio.refuses(CLEO, do.Propose(ANN, give=TURK, counters=offer), "who made the offer")
    counter = studio.offer(CLEO, BOB, give=TURK, cash=-200_000, counters=offer)
    assert [one.id for one in studio.position.offers] == [counter]
    assert studio.play(BOB, do.Accept(counter))[CLEO].cash == 950_000


def test_several_offers_may_be_open_but_not_twins_or_a_flood(studio):
    for step in range(MOST_OFFERS):
        studio.offer(ANN, BOB, get=ROSA, cash=step * 1_000)
    studio.refuses(ANN, do.Propose(BOB, get=ROSA), "already made")
    studio.refuses(ANN, do.Propose(CLEO, get=TURK), "Withdraw one")


@pytest.mark.parametrize(
    ("ending", "rosa_goes_to"),
    [("declined", CLEO), ("withdrawn", CLEO), ("turn ends", CLEO), ("accepted", ANN)],
)
def test_the_player_on_turn_has_first_right_to_deal(studio, ending, rosa_goes_to):
    first = studio.offer(ANN, BOB, get=ROSA, cash=50_000)
    second = studio.offer(CLEO, BOB, get=ROSA, cash=90_000)
    assert ROSA in studio.play(BOB, do.Accept(second))[BOB].goods
    studio.refuses(CLEO, do.Withdraw(second), "already agreed")
    {
        "declined": lambda: studio.play(BOB, do.Reject(first)),
        "withdrawn": lambda: studio.play(ANN, do.Withdraw(first)),
        "turn ends": studio.quiet_turn,
        "accepted": lambda: studio.play(BOB, do.Accept(first)),
    }[ending]()
    assert ROSA in studio[rosa_goes_to].goods
    assert studio.position.offers == ()


def test_an_offer_from_an_earlier_turn_gives_no_first_right(studio):
    studio.offer(ANN, BOB, get=ONE_LOCATION)
    studio.quiet_turn().quiet_turn().quiet_turn()
    assert ROSA in studio.play(BOB, do.Accept(studio.offer(CLEO, BOB, get=ROSA)))[CLEO].goods


def test_an_offer_is_void_once_either_side_lacks_what_it_names(studio):
    studio.give(ANN, cards=HORROR.cards, locations=1)
    studio.offer(BOB, ANN, get=cards(HORROR.director))
    assert studio.play(ANN, do.MakeFilm(*HORROR.cards)).position.offers == ()
    studio.offer(ANN, BOB, get=ROSA, cash=750_000)
    assert studio.land("Charity Performance").position.offers == ()


def test_an_offer_is_checked_again_on_closing(studio):
    offer = studio.offer(ANN, BOB, get=ROSA, cash=700_000)
    studio.play(ANN, do.Bid(studio.put_up(CLEO, TURK), 100_000))
    assert studio.play(BOB, do.Accept(offer)).events[-1].how == "void"
    assert (studio[ANN].cash, ROSA in studio[BOB].goods) == (750_000, True)


def test_accepting_an_earlier_offer_cannot_save_a_star_from_a_walkout(studio):
    studio.give(ANN, cards=["rupert-jago", "bila-bliss"])
    offer = studio.offer(ANN, BOB, give=cards("rupert-jago", "bila-bliss"))
    studio.land("Star Walkout").play(BOB, do.Accept(offer)).play(ANN, do.GiveUp("bila-bliss"))
    assert (studio[ANN].goods.cards, studio.position.offers) == (("rupert-jago",), ())
