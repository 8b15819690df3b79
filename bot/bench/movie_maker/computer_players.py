"""`backlot bench strong`: how well and how fast Movie Maker's computer player plays."""

from statistics import fmean

from bot.bench.scoring import TimedPlayer, margin_95, share_of_win
from data.movie_maker import default_edition
from engine.core import Match
from engine.movie_maker import Greedy, MovieMaker, Strong


def strong(games: int = 2000) -> dict[str, float]:
    """The computer player against three of the baseline, moving one seat on in each game."""
    rules = MovieMaker(default_edition())
    timed, wins = TimedPlayer(Strong()), 0.0
    for number in range(games):
        seat, match = number % 4, Match(rules, 4, f"bench:{number}")
        match.play_out([timed if other == seat else Greedy() for other in range(4)])
        wins += share_of_win(match, seat)
    share = wins / games
    margin = margin_95(share, games)
    return {
        "games": games,
        "win_percent": round(100 * share, 1),
        "low_95": round(100 * (share - margin), 1),
        "high_95": round(100 * (share + margin), 1),
        "mean_ms": round(1000 * fmean(timed.seconds), 2),
        "worst_ms": round(1000 * max(timed.seconds), 2),
    }
