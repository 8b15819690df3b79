from dataclasses import replace

import pytest

from engine.movie_maker import actions as do
from engine.movie_maker.state import ONE_LOCATION
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EPIC,
    HORROR,
    WESTERN,
    MovieMakerTable,
    cards,
)


def finish(table, card="bila-bliss"):
    """The last card is drawn, and nobody wants it."""
    auction = table.deck(card).auction(card)
    for seat in table.awaited()[0]:
        table.play(seat, do.Pass(auction))
    return table


def test_the_game_ends_when_the_last_card_is_gone_and_its_buyer_may_use_it():
    table = MovieMakerTable().give(ANN, cards=EPIC.cards[:3], locations=4).deck(EPIC.female_star)
    assert table.land("Production Card").outcome() is None
    assert table.play(ANN, do.Buy())[ANN].films == (EPIC,)
    assert (table.outcome().winners, table.awaited()) == ((ANN,), [])
    table.refuses(BOB, do.Roll(), "game is over")


def test_final_worth_adds_films_companies_cards_locations_and_cash():
    table = MovieMakerTable().give(BOB, cash=1_000, cards=["rupert-jago"], locations=2)
    table.give(BOB, films=[replace(EPIC, oscar=True), HORROR], companies=["Rank", "ABC"])
    table.give(CLEO, cash=0, companies=["Odeon"])
    bob = 7_000_000 + 2_100_000 + 2 * 2 * 500_000 + 80_000 + 100_000 + 1_000
    assert finish(table).outcome().scores == (750_000, bob, 300_000)


def test_equal_totals_share_the_win():
    assert finish(MovieMakerTable().give(ANN, cash=700_000)).outcome().winners == (BOB, CLEO)


def test_open_offers_and_auctions_are_cancelled_and_their_lots_can_be_filmed():
    table = MovieMakerTable().give(BOB, cards=HORROR.cards, locations=1)
    table.play(CLEO, do.Bid(table.put_up(BOB, ONE_LOCATION), 500_000))
    table.offer(CLEO, BOB, get=cards(HORROR.story), cash=10_000)
    finish(table)
    assert (table.position.offers, table.position.auctions) == ((), ())
    assert (table[BOB].films, table[CLEO].cash) == ((HORROR,), 750_000)


def test_a_deal_that_waited_for_the_last_turn_closes():
    table = MovieMakerTable().give(BOB, locations=2)
    table.offer(ANN, BOB, get=ONE_LOCATION)
    table.play(CLEO, do.Accept(table.offer(BOB, CLEO, give=ONE_LOCATION)))
    assert finish(table)[CLEO].goods == ONE_LOCATION


def test_two_lesser_films_are_made_if_they_beat_the_best_one():
    held = [*EPIC.cards, *WESTERN.cards, "mind-the-vicar"]
    table = finish(MovieMakerTable().give(BOB, cards=held, locations=4))
    assert {film.story for film in table[BOB].films} == {"mind-the-vicar", WESTERN.story}


@pytest.mark.parametrize(
    ("film", "cash", "score"),
    [
        (EPIC, 4_250_000, 6_500_000),
        (EPIC, 4_240_000, 4_240_000),
        (replace(HORROR, male_star="turk-logan"), 3_000_000, 3_000_000),
    ],
    ids=["it pays", "cannot afford it, and no debt is left", "it does not pay"],
)
def test_a_pledged_film_is_redeemed_where_that_is_affordable_and_pays(film, cash, score):
    table = MovieMakerTable().give(BOB, cash=cash, films=[replace(film, pledged=True)])
    assert finish(table).outcome().scores[BOB] == score


def test_the_extended_variant_plays_the_boxed_cards_once():
    table = finish(MovieMakerTable(variant="extended").arrange(box=cards("rosa-lee")))
    assert (sorted(table.state.deck), table.position.box.cards) == (
        ["bila-bliss", "rosa-lee"],
        (),
    )
    assert finish(table).outcome()


def test_the_extended_variant_ends_as_usual_if_the_box_holds_no_card():
    table = MovieMakerTable(variant="extended").deck("rosa-lee").land("Production Card")
    assert table.play(ANN, do.Buy()).outcome()
