from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from engine.movie_maker.casts import best_cast, every_cast
from engine.movie_maker.edition import Part
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import NOTHING, Film, Producer
from engine.movie_maker.worth import film_value, goods_in, worth
from tests.engine.movie_maker import plain_slate
from tests.engine.movie_maker.table import ANN, BOB, EDITION, EPIC, HORROR, MovieMakerTable, cards


@pytest.mark.parametrize(
    ("film", "value", "per_lap"),
    [
        (Film("lions-of-babylon", "solomon-galt", "turk-logan", "caron-myers"), 6_500_000, 650_000),
        (Film("pharaohs-gold", "l-p-bailey", "dancy-scott", "lucretia-ffang"), 5_800_000, 580_000),
        (
            Film("dust-and-dollars", "sultan-spokes", "turk-logan", "laura-lovejoy", oscar=True),
            3_000_000,
            300_000,
        ),
    ],
)
def test_the_rulebooks_worked_examples(film, value, per_lap):
    assert film_value(EDITION, film) == value
    assert MovieMakerTable().give(ANN, cash=0, films=[film]).land("Box Office")[ANN].cash == per_lap


def test_a_film_can_be_made_off_turn_and_uses_its_cards_and_locations():
    table = MovieMakerTable().give(BOB, cards=[*EPIC.cards, *HORROR.cards], locations=6)
    table.play(BOB, do.MakeFilm(*EPIC.cards)).play(BOB, do.MakeFilm(*HORROR.cards))
    assert (table[BOB].films, table[BOB].goods) == ((EPIC, HORROR), Goods(locations=1))
    assert table.position.turn == ANN


def test_a_film_needs_one_of_each_part_and_its_locations():
    table = MovieMakerTable().give(ANN, cards=[*EPIC.cards, "rupert-jago"], locations=3)
    table.refuses(ANN, do.MakeFilm(*EPIC.cards), "do not hold 4 locations")
    table.give(ANN, locations=4)
    table.refuses(ANN, do.MakeFilm(*EPIC.cards[:3], "rupert-jago"), "one female star")
    table.refuses(ANN, do.MakeFilm(*EPIC.cards[:3], "rosa-lee"), "do not hold Rosa Lee")
    table.refuses(ANN, do.MakeFilm(*EPIC.cards[:3], "nobody"), "real cards")


def test_a_films_cards_can_never_be_swapped_traded_or_sold():
    table = MovieMakerTable().give(ANN, cash=0, cards=HORROR.cards[:3], locations=1, films=[EPIC])
    star = cards(EPIC.female_star)
    table.land("Odeon")
    for action in (
        do.MakeFilm(*HORROR.cards[:3], EPIC.female_star),
        do.Propose(BOB, give=star),
        do.PutUp(star, 10_000),
        do.Sell(star),
    ):
        table.refuses(ANN, action, "do not hold Caron Myers")


def test_the_best_cast_suits_the_stars_to_the_genre():
    held = Goods((*HORROR.cards, "turk-logan", "caron-myers", "solomon-galt"), locations=1)
    assert best_cast(EDITION, held) == replace(HORROR, director="solomon-galt")


def score(goods, films):
    used = sum((goods_in(EDITION, film) for film in films), NOTHING)
    return worth(EDITION, Producer(0, 0, goods=goods - used, films=tuple(films))).total


@st.composite
def hands(draw):
    held = ()
    for part in Part:
        pool = [card.id for card in EDITION.cards.values() if card.part is part]
        most = 3 if part is Part.STORY else 2
        held += tuple(draw(st.lists(st.sampled_from(pool), min_size=2, max_size=most, unique=True)))
    return Goods(held, draw(st.sampled_from([(), ("Rank",)])), draw(st.integers(0, 8)))


@given(hands())
def test_the_best_slate_scores_as_well_as_any_found_by_brute_force(goods):
    singles = list(every_cast(EDITION, goods))
    pairs = [
        (one, other)
        for one, other in combinations(singles, 2)
        if goods_in(EDITION, other) in goods - goods_in(EDITION, one)
    ]
    best = max(score(goods, films) for films in [(), *([film] for film in singles), *pairs])
    assert score(goods, best_slate(EDITION, goods)) == best


@pytest.mark.parametrize("choices", [1, 2, 20])
def test_the_best_slate_is_the_plain_searchs_own_even_in_a_tie(choices):
    random = Random(choices)
    for edition in (EDITION, plain_slate.largest_edition(random, choices)):
        for _ in range(150):
            held = random.sample(list(edition.cards), random.randint(4, 26))
            goods = Goods(tuple(held), random.choice([(), ("Rank",)]), random.randint(0, 16))
            assert best_slate(edition, goods) == plain_slate.best_slate(edition, goods)


def test_a_working_title_goes_onto_the_film_that_a_default_makes():
    table = MovieMakerTable().give(ANN, cash=0, cards=HORROR.cards, locations=1)
    table.play(ANN, do.NameFilm(HORROR.story, title=0, tagline=1)).land("Star Trouble")
    table.play(ANN, table.default(ANN))
    assert table[ANN].films == (replace(HORROR, title=0, tagline=1),)


def test_a_working_title_does_not_go_with_a_story_that_is_sold():
    table = MovieMakerTable().give(ANN, cards=[HORROR.story])
    table.give(BOB, cards=HORROR.cards[1:], locations=1).play(ANN, do.NameFilm(HORROR.story, 0))
    table.play(BOB, do.Accept(table.offer(ANN, BOB, give=Goods((HORROR.story,)))))
    assert table.play(BOB, do.MakeFilm(*HORROR.cards))[BOB].films == (HORROR,)


def test_only_its_producer_names_a_film():
    MovieMakerTable().give(ANN, films=[EPIC]).refuses(BOB, do.NameFilm(EPIC.story, 0), "your own")
