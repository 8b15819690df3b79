from itertools import combinations, pairwise

import pytest

from data.movie_maker import read_edition
from engine.core import Match
from engine.core.frozen import copy_with
from engine.core.phrases import ENGLISH
from engine.movie_maker import MovieMaker
from engine.movie_maker.events import Rolled
from renders.movie_maker import draw_board
from renders.movie_maker.layout import MARGIN, PITCH, SIZE, TILE, places
from tests.edition_files import with_squares
from tests.renders.test_pictures import NAMES, opened, seat_ink


def box(place):
    (x, y), (wide, tall) = place.centre, place.size
    return x - wide // 2, y - tall // 2, x + wide // 2, y + tall // 2


def gap(one, other):
    (left, top, right, low), (left2, top2, right2, low2) = box(one), box(other)
    return max(left2 - right, left - right2, top2 - low, top - low2)


@pytest.mark.parametrize("squares", range(28, 49))
def test_the_squares_make_one_even_ring(squares):
    track = places(squares)
    assert len(track) == squares
    assert {gap(*pair) for pair in pairwise([*track, track[0]])} == {PITCH - TILE}
    assert min(gap(*pair) for pair in combinations(track, 2)) > 0
    assert all(MARGIN < edge < SIZE - MARGIN for place in track for edge in box(place))


def test_forty_squares_are_all_alike():
    assert {place.size for place in places(40)} == {(TILE, TILE)}


@pytest.mark.parametrize("squares", [28, 37, 48])
def test_six_cameras_show_on_a_square_after_a_roll_past_the_box_office(squares):
    view = Match(MovieMaker(read_edition(with_squares(squares))), 6, "seed").view()
    producers = tuple(copy_with(one, square=3) for one in view.position.producers)
    view = view._replace(position=copy_with(view.position, producers=producers))
    board = opened(draw_board(ENGLISH, view, NAMES, [Rolled(0, (3, 3), squares - 3, 3)]))
    inks = {colour for _, colour in board.crop(box(places(squares)[3])).getcolors()}
    assert {seat_ink(seat) for seat in range(6)} <= inks
