"""`backlot bench odds`: how right the review's chances are, and what it makes of each player."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean, stdev

from bot.bench.movie_maker.mixed_games import Sample, played, samples
from data.movie_maker import fitted_odds
from engine.movie_maker.analysis import SURE, analyse
from engine.movie_maker.luck import Split, split

_KINDS = ("random", "greedy", "strong")
_GAMES_FOR_EACH_REVIEW = 30


def odds(games: int = 3000) -> dict[str, float]:
    """Try the odds on games that they were not fitted to, and review a few more games."""
    found = list(samples("bench", games))
    chances = [fitted_odds().chances(sample.view) for sample in found]
    by_worth = [fitted_odds("worth_alone").chances(sample.view) for sample in found]
    guesses = [[1 / len(sample.wins)] * len(sample.wins) for sample in found]
    figures = {
        "games": games,
        "positions": len(found),
        "brier": brier(found, chances),
        "worth_brier": brier(found, by_worth),
        "guess_brier": brier(found, guesses),
        "worst_tenth": worst_tenth(found, chances),
    }
    for kind, splits in splits_by_kind(max(2, games // _GAMES_FOR_EACH_REVIEW)).items():
        for name, parts in (
            ("choices", [one.own_choices / SURE for one in splits]),
            ("luck", [one.luck / SURE for one in splits]),
        ):
            figures[f"{kind}_{name}"] = fmean(parts)
            figures[f"{kind}_{name}_margin"] = 1.96 * stdev(parts) / len(parts) ** 0.5
    return {name: round(figure, 4) for name, figure in figures.items()}


def brier(found: Sequence[Sample], chances: Sequence[Sequence[float]]) -> float:
    """The squared errors of a position's chances, added up, in the mean position."""
    return fmean(
        sum((chance - win) ** 2 for chance, win in zip(row, sample.wins, strict=True))
        for sample, row in zip(found, chances, strict=True)
    )


def worst_tenth(found: Sequence[Sample], chances: Sequence[Sequence[float]]) -> float:
    """Of the chances of 0 to 10%, 10 to 20% and so on, the largest gap from how often they won."""
    errors = defaultdict(list)
    for sample, row in zip(found, chances, strict=True):
        for producer in sample.view.position.playing:
            chance = row[producer.seat]
            errors[min(int(chance * 10), 9)].append(chance - sample.wins[producer.seat])
    return max(abs(fmean(tenth)) for tenth in errors.values())


def splits_by_kind(games: int) -> dict[str, list[Split]]:
    """Luck and choices at tables with one of each computer player, seated in every order."""
    orders, splits = list(permutations(_KINDS)), {kind: list[Split]() for kind in _KINDS}
    for number in range(games):
        kinds = orders[number % len(orders)]
        analysis = analyse(fitted_odds(), played(f"choices:{number}", kinds))
        for seat, kind in enumerate(kinds):
            splits[kind].append(split(analysis, seat))
    return splits
