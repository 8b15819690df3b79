from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from engine.movie_maker import Goods
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import Part
from engine.movie_maker.race import NextFilm, next_film
from engine.movie_maker.worth import film_value
from tests.engine.movie_maker.table import EDITION, EPIC, HORROR

HANDS = st.lists(st.sampled_from(sorted(EDITION.cards)), unique=True, max_size=12).map(tuple)
GOODS = st.builds(Goods, cards=HANDS, locations=st.integers(0, 5))


def test_a_whole_cast_one_location_short_is_worth_its_full_value():
    film = next_film(EDITION, Goods(EPIC.cards, locations=3))
    assert film == NextFilm(EPIC.story, (), 1, 4, 6_500_000)


def test_a_part_that_is_lacking_counts_as_the_poorest_card_for_it():
    film = next_film(EDITION, Goods((EPIC.story, EPIC.male_star, EPIC.female_star), locations=4))
    assert film == NextFilm(EPIC.story, (Part.DIRECTOR,), 0, 4, 6_100_000)


def test_the_nearer_story_comes_before_the_richer():
    goods = Goods((*EPIC.cards, HORROR.story), locations=2)
    assert next_film(EDITION, goods).story == HORROR.story


def test_of_two_stories_as_near_the_richer_is_next():
    goods = Goods((HORROR.story, EPIC.story), locations=4)
    assert next_film(EDITION, goods).story == EPIC.story


def test_a_producer_with_nothing_lacks_four_cards_and_a_location():
    assert next_film(EDITION, Goods()) == NextFilm(None, tuple(Part), 1, 1, 1_300_000)


@given(GOODS)
def test_a_film_lacks_nothing_exactly_when_one_can_be_made(goods):
    assert (next_film(EDITION, goods).lacking == 0) == bool(best_cast(EDITION, goods))


@given(GOODS, st.data())
def test_whatever_completes_the_film_makes_it_worth_at_least_what_was_said(goods, data):
    film = next_film(EDITION, goods)
    found = tuple(
        data.draw(st.sampled_from([one.id for one in EDITION.cards.values() if one.part is part]))
        for part in film.parts_lacking
    )
    locations = goods.locations + (film.locations_lacking if film.story else 4)
    made = best_cast(EDITION, replace(goods, cards=goods.cards + found, locations=locations))
    assert film_value(EDITION, made) >= film.least_worth
