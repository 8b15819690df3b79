"""`backlot bench magnate`: how well and how fast 1825's computer player plays."""

from random import Random
from statistics import fmean

from bot.bench.scoring import TimedPlayer, share_of_win
from data.railway_1825 import default_edition
from engine.core import Match
from engine.railway_1825 import Financier, Magnate, Options, Railway1825

TABLES = {"1": 4, "2": 4, "3": 2, "1+2": 4, "2+3": 4, "1+2+3": 4}  # players, by units


def against_financiers(games: int = 200, units: str = "1") -> dict[str, float]:
    """`magnate` against the baseline, one place later in the order of play in each game."""
    rules, players = Railway1825(default_edition(), Options(units)), TABLES[units]
    wins, leads, seconds = [0.0] * players, [], []
    for number in range(games):
        seed, place = f"untuned:{number}", number % players
        match, random = Match(rules, players, seed), Random(seed)
        seat, timed = match.state.seating[place], TimedPlayer(Magnate(random))
        match.play_out([timed if other == seat else Financier(random) for other in range(players)])
        outcome = match.outcome()
        assert outcome
        wins[place] += share_of_win(match, seat)
        scores = list(outcome.scores)
        leads.append(scores.pop(seat) / max(scores) - 1)
        seconds += timed.seconds
    return {
        "games": games,
        "players": players,
        "win_percent": round(100 * sum(wins) / games, 1),
        **{f"wins_from_place_{place}": won for place, won in enumerate(wins, 1)},
        "lead_percent": round(100 * fmean(leads), 1),
        "mean_ms": round(1000 * fmean(seconds)),
        "worst_ms": round(1000 * max(seconds)),
    }
