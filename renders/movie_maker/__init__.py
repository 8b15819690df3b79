"""Movie Maker's pictures, in the manner of a 1968 picture palace."""

from renders.movie_maker.board import draw_board, prepare_boards
from renders.movie_maker.chart import draw_chart
from renders.movie_maker.hand import draw_hand, draw_lot
from renders.movie_maker.poster import draw_poster
from renders.movie_maker.standings import draw_standings

__all__ = [
    "draw_board",
    "draw_chart",
    "draw_hand",
    "draw_lot",
    "draw_poster",
    "draw_standings",
    "prepare_boards",
]
