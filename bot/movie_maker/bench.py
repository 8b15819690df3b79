"""Movie Maker's benchmarks: drawing the board, and the computer player."""

import io
import time
from statistics import fmean

from PIL import Image

from data.movie_maker import default_edition
from engine.core import Match, Player
from engine.core.export import Export, replay
from engine.movie_maker import Greedy, MovieMaker, Strong, View
from engine.movie_maker.actions import Action
from engine.movie_maker.events import Rolled
from renders.movie_maker import draw_board

_NAMES = ["Ann", "Bartholomew the Third", "Cleo", "山田 太郎", "Émile", "Farah"]


def render() -> dict[str, float]:
    """Every board of a six-player game, from cold caches, beside a plain save of each."""
    rules = MovieMaker(default_edition())
    played = Match(rules, len(_NAMES), "bench")
    played.play_out([Greedy()] * len(_NAMES))
    ours, baseline, sizes = 0.0, 0.0, []
    for match in replay(Export.of(played, _NAMES), rules):
        events = match.moves[-1].events if match.moves else ()
        if not any(isinstance(event, Rolled) for event in events):
            continue
        began = time.perf_counter()
        picture = draw_board(match.view(), _NAMES, events)
        ours += time.perf_counter() - began
        sizes.append(len(picture.png))
        finished = Image.open(io.BytesIO(picture.png)).convert("RGB")
        began = time.perf_counter()
        finished.save(io.BytesIO(), "PNG")
        baseline += time.perf_counter() - began
    return {
        "boards": len(sizes),
        "ms": round(1000 * ours / len(sizes), 2),
        "baseline_ms": round(1000 * baseline / len(sizes), 2),
        "kilobytes": round(max(sizes) / 1000, 1),
    }


def strong(games: int = 2000) -> dict[str, float]:
    """The computer player against three of the baseline, moving one seat on in each game."""
    rules = MovieMaker(default_edition())
    timed, wins = _Timed(Strong()), 0.0
    for number in range(games):
        seat, match = number % 4, Match(rules, 4, f"bench:{number}")
        match.play_out([timed if other == seat else Greedy() for other in range(4)])
        if (outcome := match.outcome()) and seat in outcome.winners:
            wins += 1 / len(outcome.winners)
    share = wins / games
    margin = 1.96 * (share * (1 - share) / games) ** 0.5
    return {
        "games": games,
        "win_percent": round(100 * share, 1),
        "low_95": round(100 * (share - margin), 1),
        "high_95": round(100 * (share + margin), 1),
        "mean_ms": round(1000 * fmean(timed.seconds), 2),
        "worst_ms": round(1000 * max(timed.seconds), 2),
    }


class _Timed:
    def __init__(self, player: Player[View, Action]) -> None:
        self._player = player
        self.seconds: list[float] = []

    def choose(self, view: View, decision: int) -> Action:
        began = time.process_time()
        action = self._player.choose(view, decision)
        self.seconds.append(time.process_time() - began)
        return action
