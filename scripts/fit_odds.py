"""Fit data/movie_maker/odds.json to seeded computer games, in about five minutes.

Run with `uv run --with scipy python -m scripts.fit_odds`, after any change to the features, the
edition or the computer players. Then `backlot bench odds` tries the result on other seeds.
"""

import json
import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from bot.bench.movie_maker.mixed_games import Sample, samples
from data.movie_maker import ODDS_FILE, default_edition
from engine.movie_maker import MovieMaker, odds

GAMES = 4000
SMOOTHING = 3e-4  # the penalty on a feature's weight changing from one stage to the next


class Data:
    """The samples as arrays, by sample and seat. Seats that are empty or out are not `playing`."""

    def __init__(self, found: Iterable[Sample]) -> None:
        rows = [(odds.features(view), odds.stage_of(view), wins) for view, wins in found]
        self.names = list(next(iter(rows[0][0].values())))
        shape = len(rows), MovieMaker.seats[-1]
        self.features = np.zeros((*shape, len(self.names)))
        self.playing, self.wins = np.zeros(shape, bool), np.zeros(shape)
        self.stages = np.zeros((len(rows), len(odds.STAGES)))
        for row, (features, (stage, share), wins) in enumerate(rows):
            self.stages[row, stage : stage + 2] = 1 - share, share
            for seat, own in features.items():
                self.features[row, seat] = list(own.values())
                self.playing[row, seat], self.wins[row, seat] = True, wins[seat]


def fit(data: Data, names: Sequence[str]) -> dict[str, list[float]]:
    """The likeliest weights of these features. None is negative, so more is never worse."""
    features = data.features[..., [data.names.index(name) for name in names]]
    spread = features[data.playing].std(axis=0)
    features = features / spread

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(len(odds.STAGES), len(names))
        strengths = np.einsum("rsf,rf->rs", features, data.stages @ weights)
        logs = log_softmax(np.where(data.playing, strengths, -1e9), axis=1)
        errors = np.einsum("rs,rsf->rf", np.exp(logs) - data.wins, features)
        gradient, steps = data.stages.T @ errors / len(errors), np.diff(weights, axis=0)
        gradient[1:] += 2 * SMOOTHING * steps
        gradient[:-1] -= 2 * SMOOTHING * steps
        loss = -(data.wins * logs).sum() / len(errors) + SMOOTHING * (steps**2).sum()
        return loss, gradient.ravel()

    start = np.zeros(len(odds.STAGES) * len(names))
    best = minimize(loss_and_gradient, start, jac=True, bounds=[(0, None)] * len(start)).x
    weights = best.reshape(len(odds.STAGES), len(names)) / spread
    return dict(zip(names, weights.T.round(4).tolist(), strict=True))


def write(data: Data) -> None:
    fitted = {
        "weights": fit(data, data.names),
        "worth_alone": fit(data, ["worth"]),
        "fitted_to": {
            name: round(value, 4) for name, value in odds.traits(default_edition()).items()
        },
    }
    # A line for each feature, so that the file reads as a table.
    text = re.sub(
        r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(fitted, indent=2)
    )
    ODDS_FILE.write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    write(Data(samples("fit", GAMES)))
