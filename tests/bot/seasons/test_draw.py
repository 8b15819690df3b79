"""The draw, and points by place."""

from collections import Counter
from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.seasons.draw import draw, table_sizes
from bot.seasons.scoring import points
from engine.core import Chance
from engine.core.standings import ranked


def drawn_rounds(entrants, rounds, seed, size=4, allowed=range(2, 7)):
    sizes, tables = table_sizes(entrants, size, allowed), []
    for number in range(rounds):
        earlier = list(chain(*tables))
        tables.append(draw(range(entrants), sizes, earlier, Chance.seeded(f"{seed}:{number}")))
    return tables


def repeats(rounds):
    pairs = Counter(pair for table in chain(*rounds) for pair in combinations(sorted(table), 2))
    return pairs.total() - len(pairs)


@pytest.mark.parametrize("allowed", [range(2, 7), range(4, 9), range(3, 6)], ids=str)
def test_any_number_is_seated_at_tables_as_even_as_the_game_allows(allowed):
    for entrants in range(4, 201):
        sizes = table_sizes(entrants, 4, allowed)
        assert sum(sizes) == entrants
        assert set(sizes) <= set(allowed)
        assert max(sizes) - min(sizes) <= 1
        assert entrants % 4 or set(sizes) == {4}


@pytest.mark.parametrize("entrants", [4, 5, 7, 9, 13, 22, 61, 200])
def test_everyone_is_seated_once_a_round(entrants):
    for tables in drawn_rounds(entrants, 3, "seated"):
        assert sorted(chain(*tables)) == list(range(entrants))


@pytest.mark.parametrize("entrants", [16, 20, 22, 200])
def test_no_pair_meets_twice_in_three_rounds(entrants):
    assert [repeats(drawn_rounds(entrants, 3, seed)) for seed in range(8)] == [0] * 8


def test_where_pairs_must_meet_again_the_fewest_do():
    """Each of two tables of four takes two from each earlier one: two pairs a table."""
    assert repeats(drawn_rounds(8, 2, "small")) == 4


def test_starting_places_are_shared():
    starts = {entrant: [] for entrant in range(20)}
    for table in chain(*drawn_rounds(20, 3, "places")):
        for place, entrant in enumerate(table):
            starts[entrant].append(place)
    assert max(places.count(0) for places in starts.values()) <= 2
    assert {sum(places) for places in starts.values()} <= {3, 4, 5, 6}


def test_a_draw_depends_on_its_seed_alone():
    assert drawn_rounds(22, 2, "one") == drawn_rounds(22, 2, "one") != drawn_rounds(22, 2, "two")


@given(st.lists(st.integers(0, 5), min_size=2, max_size=9))
def test_a_table_of_any_size_with_any_ties_shares_the_same_mean(scores):
    earned = points(ranked(scores))
    assert sum(earned) == 30 * len(scores)
    for (score, own), (other_score, other) in combinations(zip(scores, earned, strict=True), 2):
        assert (score > other_score, score == other_score) == (own > other, own == other)
