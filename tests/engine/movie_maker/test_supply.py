"""A generous supply: further cards, more locations, a gift and longer turns."""

from collections import Counter
from statistics import fmean

import pytest

from data.movie_maker import default_edition
from engine.core import Match
from engine.movie_maker import Edition, Greedy, MovieMaker, Options
from engine.movie_maker import events as ev
from engine.movie_maker.edition import Part
from tests.engine.movie_maker.table import ANN, HORROR, MovieMakerTable


def generous(players=3, **options):
    return MovieMakerTable(players, supply="generous", **options)


@pytest.mark.parametrize(
    ("players", "cards", "locations", "rolls"),
    [(2, 48, 28, 6), (4, 48, 28, 6), (5, 60, 35, 7), (6, 72, 42, 8)],
)
def test_the_supply_grows_with_a_fifth_and_a_sixth_producer(players, cards, locations, rolls):
    position = generous(players, turns="long").position
    assert (position.cards_left, position.locations_left) == (cards, locations)
    assert position.rolls_left + 1 == rolls


def test_the_printed_supply_is_the_same_for_six():
    position = MovieMakerTable(6, turns="long").position
    assert (position.cards_left, position.locations_left, position.rolls_left) == (48, 28, 5)


@pytest.mark.parametrize("players", [5, 6])
def test_further_cards_keep_the_kinds_even_and_their_values_near_the_boxs(players):
    box, deck = (generous(size).view(None).edition.cards.values() for size in (4, players))
    assert Counter(card.part for card in deck) == dict.fromkeys(Part, 3 * players)
    for part in Part:
        was, now = (fmean(one.face for one in cards if one.part is part) for cards in (box, deck))
        assert now == pytest.approx(was, rel=0.05)


def test_an_edition_that_lists_no_further_cards_keeps_its_deck_and_its_stored_form():
    stored = MovieMakerTable().view(None).edition.model_dump(mode="json")
    rules = MovieMaker(Edition.read(stored), Options(supply="generous"))
    assert Match(rules, 6, "seed").view().position.cards_left == 48
    assert "producers" not in str(stored)


def test_a_producer_with_no_film_is_given_a_location_from_the_supply_at_box_office():
    table = generous().give(ANN, square=39).roll(6)
    assert (table[ANN].goods.locations, table.position.locations_left) == (1, 27)
    assert ev.GivenLocation(ANN) in table.events


def test_landing_on_box_office_brings_the_gift_and_is_not_told_as_nothing():
    assert generous().land("Box Office").events[1:] == (ev.GivenLocation(ANN),)


@pytest.mark.parametrize(
    "table",
    [
        MovieMakerTable(),
        generous().give(ANN, films=[HORROR]),
        generous().give(ANN, locations=4),
        generous().arrange(locations_left=0),
    ],
    ids=["printed supply", "has a film", "holds four", "none left"],
)
def test_nobody_else_is_given_one(table):
    held = table[ANN].goods.locations
    assert table.land("Box Office")[ANN].goods.locations == held


def test_six_producers_draw_all_72_cards():
    rules = MovieMaker(default_edition(), Options(turns="long", supply="generous"))
    match = Match(rules, 6, "seed")
    match.play_out([Greedy()] * 6)
    events = (event for move in match.moves for event in move.events)
    assert {event.card for event in events if isinstance(event, ev.Drew)} == set(
        rules.edition.cards
    )
