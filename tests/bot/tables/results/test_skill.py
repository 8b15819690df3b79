"""The three rules for ratings, over any places and ties."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from bot.tables.results.skill import NEWCOMER, Skill, rate
from engine.core.standings import ranked

SKILLS = st.builds(Skill, st.floats(5, 50), st.floats(1, 25 / 3))
seeded = settings(max_examples=150, derandomize=True, deadline=None)


@st.composite
def tables(draw):
    """Two to nine players with any ties. They share a few skills, so that some are equals."""
    skills = st.sampled_from(draw(st.lists(SKILLS, min_size=1, max_size=3)))
    players = draw(st.lists(st.tuples(skills, st.integers(0, 5)), min_size=2, max_size=9))
    return [skill for skill, _ in players], ranked([score for _, score in players])


def equals(skills):
    pairs = ((one, other) for one in range(len(skills)) for other in range(len(skills)))
    return [(one, other) for one, other in pairs if skills[one] == skills[other]]


def test_joint_winners_are_rated_above_the_third():
    first, second, third, last = (skill.points for skill in rate([NEWCOMER] * 4, [1, 2, 3, 4]))
    points = [skill.points for skill in rate([NEWCOMER] * 4, ranked([3, 3, 2, 0]))]
    assert points == pytest.approx([(first + second) / 2] * 2 + [third, last])


@seeded
@given(tables())
def test_among_equals_a_better_place_never_earns_less(table):
    skills, places = table
    new = rate(skills, places)
    for one, other in equals(skills):
        if places[one] < places[other]:
            assert new[one].points >= new[other].points


@seeded
@given(tables())
def test_among_equals_equal_places_earn_the_same(table):
    skills, places = table
    new = rate(skills, places)
    for one, other in equals(skills):
        if places[one] == places[other]:
            assert new[one] == new[other]


@seeded
@given(st.lists(SKILLS, min_size=2, max_size=9), st.randoms())
def test_a_game_with_no_tie_is_rated_as_openskill_rates_it(skills, random):
    model, places = PlackettLuce(), random.sample(range(1, len(skills) + 1), len(skills))
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    assert rate(skills, places) == [pytest.approx((one.mu, one.sigma)) for (one,) in teams]
