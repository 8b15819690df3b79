"""What the review's sections share: the game, and the words for an estimate."""

from functools import partial
from typing import TypeAlias

from bot.game import review
from bot.messages.text import bold
from bot.movie_maker.awards_night import credit
from bot.movie_maker.recap import Sentence
from bot.movie_maker.summaries import film_title
from data.movie_maker import fitted_odds
from engine.core import Seat
from engine.movie_maker import MovieMaker, View
from engine.movie_maker.analysis import SURE, Analysis

ReviewedGame: TypeAlias = review.ReviewedGame[View, Analysis]

ESTIMATED = "Chances are estimates, based on games between computers."
UNLIKE = "They played a very different edition, so these may be far out."


def points(chance: int) -> int:
    return round(100 * chance / SURE)


def percent(chance: int) -> str:
    """An estimate, which is never a certainty.

    >>> percent(4_249), percent(10_000), percent(0)
    ('42%', 'over 99%', 'under 1%')
    """
    return {0: "under 1%", 100: "over 99%"}.get(points(chance), f"{points(chance)}%")


def caveats(game: ReviewedGame) -> list[str]:
    assert isinstance(game.rules, MovieMaker)
    return [ESTIMATED] if fitted_odds().suits(game.rules.edition) else [ESTIMATED, UNLIKE]


def name(game: ReviewedGame, seat: Seat) -> str:
    """A seat's name for a message, as awards night gives it."""
    words = game.table.words
    return credit(words, [bold(name) for name in words.names], bold, seat)


def told(game: ReviewedGame, sentence: Sentence) -> str:
    return sentence.told(partial(name, game), lambda film: f"**{film_title(game.table, film)}**")
