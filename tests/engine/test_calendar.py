from random import Random
from statistics import median

import pytest

from engine.core import Match
from engine.core.calendar import looks_in_a_day, play_over_days
from engine.movie_maker import Greedy, MovieMaker, Options
from tests.engine.movie_maker.table import EDITION


def played(seed, people=range(4), limit=100_000, **options):
    match = Match(MovieMaker(EDITION, Options(**options)), 4, str(seed))
    greedy = dict.fromkeys(range(4), Greedy())
    computers = {seat: greedy.pop(seat) for seat in range(4) if seat not in people}
    return match, play_over_days(match, greedy, Random(seed), computers=computers, limit=limit)


def test_each_player_looks_in_twice_a_day_11_to_13_hours_apart():
    looks = looks_in_a_day(range(200), Random(1))
    assert looks == sorted(looks, key=lambda look: look[0])
    hours = [[hour for hour, seat in looks if seat == wanted] for wanted in range(200)]
    assert {second - first for first, second in hours} == {11, 12, 13}
    assert {hour for hour, _ in looks} == set(range(24))


def test_every_move_is_made_at_a_sitting_and_the_days_follow_from_the_looks():
    match, pace = played(1)
    assert [action for sitting in pace.sittings for action in sitting] == [
        move.action for move in match.moves
    ]
    assert pace.days == pytest.approx(pace.looks / 8, abs=0.5)


def test_one_person_against_computers_finishes_at_their_first_look():
    match, pace = played(1, people=[2])
    assert (pace.looks, match.outcome() is not None) == (1, True)


def test_play_stops_at_the_limit():
    assert len(played(1, limit=10)[0].moves) == 10


def test_long_turns_take_days_where_single_turns_take_weeks():
    assert median(played(seed, turns="long")[1].days for seed in range(15)) < 6
    assert median(played(seed)[1].days for seed in range(15)) > 28
