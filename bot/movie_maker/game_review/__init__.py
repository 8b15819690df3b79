"""The review of a finished game: its turning points, luck and choices, and all its bids."""

from bot.game.review import Review
from bot.movie_maker.game_review import bids, chart, luck, own_choices
from data.movie_maker import fitted_odds
from engine.core.phrases import phrase
from engine.movie_maker import View
from engine.movie_maker.analysis import Analysis, analyse

REVIEW: Review[View, Analysis] = Review(
    lambda record: analyse(fitted_odds(), record),
    {
        phrase("Chart"): chart.section,
        phrase("Luck"): luck.section,
        phrase("My choices"): own_choices.section,
        phrase("Bids"): bids.section,
    },
)
