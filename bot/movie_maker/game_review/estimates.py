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
from engine.core.phrases import Text, percentage, phrase
from engine.movie_maker import MovieMaker, View
from engine.movie_maker.analysis import SURE, Analysis

ReviewedGame: TypeAlias = review.ReviewedGame[View, Analysis]

ESTIMATED = phrase("Chances are estimates, based on games between computers.")
UNLIKE = phrase("They played a very different edition, so these may be far out.")


def points(chance: int) -> int:
    return round(100 * chance / SURE)


def percent(chance: int) -> Text:
    """An estimate, which is never a certainty.

    >>> from engine.core.phrases import ENGLISH
    >>> [ENGLISH(percent(chance)) for chance in (4_249, 10_000, 0)]
    ['42%', 'over 99%', 'under 1%']
    """
    return {0: phrase("under 1%"), 100: phrase("over 99%")}.get(
        points(chance), percentage(points(chance))
    )


def caveats(game: ReviewedGame) -> list[Text]:
    assert isinstance(game.rules, MovieMaker)
    return [ESTIMATED] if fitted_odds().suits(game.rules.edition) else [ESTIMATED, UNLIKE]


def name(game: ReviewedGame, seat: Seat) -> str:
    """A seat's name for a message, as awards night gives it."""
    words = game.table.words
    return credit(words, [bold(name) for name in words.names], bold, seat)


def told(game: ReviewedGame, sentence: Sentence) -> Text:
    return sentence.told(partial(name, game), lambda film: f"**{film_title(game.table, film)}**")
