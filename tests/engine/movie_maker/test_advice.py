"""The swaps and sales that are suggested, and the lots that an order passes on."""

from random import Random

import pytest

from engine.movie_maker import Goods, deals, legality, next_films, sales
from engine.movie_maker import actions as do
from engine.movie_maker.casts import best_cast, every_cast
from engine.movie_maker.edition import Part
from engine.movie_maker.orders import Orders
from engine.movie_maker.worth import bank_price, film_value, goods_in
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    EDITION,
    EPIC,
    HORROR,
    WESTERN,
    MovieMakerTable,
    cards,
)


def stories(genre):
    return [card.id for card in EDITION.cards.values() if card.genre and card.genre.id == genre]


def sale_for_star_trouble(cash=0, **things):
    """The suggestion to a producer who is charged £50k."""
    table = MovieMakerTable().give(ANN, cash=cash, **things).land("Star Trouble")
    return table, sales.least_costly(EDITION, table.position, ANN)


def test_a_swap_keeps_the_star_who_suits_the_story():
    held = [stories("historical")[0], "solomon-galt", "rosa-lee", "rupert-jago", "dan-thacker"]
    table = MovieMakerTable().give(ANN, cards=held, locations=2)
    table.give(BOB, cards=[HORROR.story], locations=3)
    (deal,) = deals.suggestions(table.view(ANN))
    assert deal.swap.give == cards("dan-thacker")


def test_a_swap_keeps_the_story_that_the_spare_would_finish():
    table = MovieMakerTable().give(ANN, cards=[*HORROR.cards[:3], EPIC.story], locations=1)
    table.give(BOB, cards=["rosa-lee", "sheila-wild"])
    (deal,) = deals.suggestions(table.view(ANN))
    assert deal.swap.give == cards(EPIC.story)


def test_a_sale_holds_no_card_that_the_shortfall_does_not_need():
    directors = ["sultan-spokes", "otis-p-goopher", "prince-oliver", "l-p-bailey", "solomon-galt"]
    _, sale = sale_for_star_trouble(cards=directors)
    assert sale == cards("sultan-spokes", "l-p-bailey")


def test_a_sale_spares_the_next_film_even_if_its_cards_are_the_cheapest():
    _, sale = sale_for_star_trouble(cards=[*HORROR.cards[:3], "turk-logan"], locations=1)
    assert sale == cards("turk-logan")


def test_a_sale_spares_a_company_that_earns():
    _, sale = sale_for_star_trouble(films=[HORROR], companies=["Odeon"], locations=2)
    assert sale == Goods(locations=2)


def test_a_deadline_still_sells_the_cheapest_first():
    table, _ = sale_for_star_trouble(cards=[*HORROR.cards[1:], "turk-logan"])
    assert table.default(ANN) == do.Sell(cards(*HORROR.cards[1:], "turk-logan"))


@pytest.mark.parametrize("seed", range(20))
def test_a_sale_is_legal_and_enough_and_nothing_in_it_could_be_kept(seed):
    random = Random(seed)
    cash = random.randrange(0, 50_000, 5_000)
    held = {"cards": random.sample(list(EDITION.cards), 6), "locations": random.randrange(3)}
    table, sale = sale_for_star_trouble(cash, **held)
    raised = cash + bank_price(EDITION, sale)
    assert legality.allowed(table.view(ANN), do.Sell(sale))
    assert raised >= 50_000
    assert raised - min(bank_price(EDITION, item) for item in sale.singly()) < 50_000


TWO_EPICS = cards(*stories("epic"))
TWO_MEN = cards("turk-logan", "richard-c-redford")


@pytest.mark.parametrize(
    ("held", "lot", "helps"),
    [
        (cards("solomon-galt"), cards("sultan-spokes"), True),
        (cards("solomon-galt", "l-p-bailey"), cards("sultan-spokes"), False),
        (cards("solomon-galt", "sultan-spokes"), cards("l-p-bailey"), True),
        (TWO_EPICS + TWO_MEN, cards("dan-thacker"), False),
        (cards(EPIC.story, WESTERN.story) + TWO_MEN, cards("dan-thacker"), True),
        (TWO_EPICS, cards(HORROR.story), True),  # it could be made sooner
        (TWO_EPICS + Goods(locations=8), cards(HORROR.story), False),
        (TWO_EPICS + Goods(locations=7), Goods(locations=1), True),
        (TWO_EPICS + Goods(locations=8), Goods(locations=1), False),
        (Goods(), Goods(companies=("Odeon",)), True),
    ],
)
def test_which_lots_help_the_next_two_films(held, lot, helps):
    assert next_films.helps(EDITION, held, lot) is helps


def best_two_films(goods):
    """The most that one or two films could be worth, found by trying every first cast."""
    best = 0
    for first in every_cast(EDITION, goods):
        second = best_cast(EDITION, goods - goods_in(EDITION, first))
        best = max(best, sum(film_value(EDITION, film) for film in (first, second) if film))
    return best


@pytest.mark.parametrize("seed", range(10))
def test_a_card_that_would_raise_the_best_two_films_always_helps(seed):
    random = Random(seed)
    by_kind = [[card.id for card in EDITION.cards.values() if card.part is part] for part in Part]
    ids = tuple(card for kind in by_kind for card in random.sample(kind, 2))
    held = Goods(ids, locations=random.randint(1, 8))
    lots = [cards(card) for card in EDITION.cards if card not in ids]
    raising = [lot for lot in lots if best_two_films(held + lot) > best_two_films(held)]
    assert raising
    assert all(next_films.helps(EDITION, held, lot) for lot in raising)


@pytest.mark.parametrize("bid", [10_000, 750_000])
def test_the_order_asks_about_a_helpful_lot_whatever_the_secret_bids(bid):
    table = MovieMakerTable().give(ANN, cards=["rosa-lee", "turk-logan"])
    first, second = (table.put_up(ANN, cards(card)) for card in ("rosa-lee", "turk-logan"))
    table.play(BOB, do.Bid(first, bid))
    assert Orders(pass_unhelpful=True).follow(table.view(BOB), second)[0] is None
