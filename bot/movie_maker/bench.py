"""Movie Maker's benchmarks: drawing the board, and the computer player."""

import io
import time
from collections.abc import Iterator, Sequence
from itertools import repeat
from random import Random
from statistics import fmean
from string import ascii_lowercase
from typing import TypeAlias

from PIL import Image

from data.movie_maker import default_edition
from engine.core import Match, Player
from engine.core.export import Export, replay
from engine.movie_maker import Greedy, MovieMaker, Strong, View
from engine.movie_maker.actions import Action
from engine.movie_maker.events import Event, Rolled
from renders.movie_maker import draw_board
from renders.picture import Picture

_NAMES = ["Ann", "Bartholomew the Third", "Cleo", "山田 太郎", "Émile", "Farah"]


Roll: TypeAlias = tuple[View, Sequence[Event]]


def render() -> dict[str, float]:
    """Every board of a six-player game, beside a plain save of each, in process time.

    `ms` starts from empty caches and keeps the same names. `cold_names_ms` is a busy host's lot:
    the sprites have been drawn before, but the game and the names on each board have not.
    """
    game = _rolls("bench")
    seconds, pictures = _drawn(game, repeat(_NAMES))
    baseline = 0.0
    for picture in pictures:
        finished = Image.open(io.BytesIO(picture.png)).convert("RGB")
        began = time.process_time()
        finished.save(io.BytesIO(), "PNG")
        baseline += time.process_time() - began
    return {
        "boards": len(game),
        "ms": round(1000 * seconds / len(game), 2),
        "cold_names_ms": round(cold_names_ms(), 2),
        "baseline_ms": round(1000 * baseline / len(game), 2),
        "kilobytes": round(max(len(picture.png) for picture in pictures) / 1000, 1),
    }


def cold_names_ms() -> float:
    """A board with six new names on it, in a process that has drawn three such games before."""
    names = _strangers(Random(0))
    for number in range(3):
        _drawn(_rolls(f"warm:{number}"), names)
    seconds, pictures = _drawn(_rolls("cold"), names)
    return 1000 * seconds / len(pictures)


def _rolls(seed: str) -> list[Roll]:
    """What there is to draw after each roll of a six-player game."""
    rules = MovieMaker(default_edition())
    played = Match(rules, len(_NAMES), seed)
    played.play_out([Greedy()] * len(_NAMES))
    return [
        (match.view(), match.moves[-1].events)
        for match in replay(Export.of(played, _NAMES), rules)
        if match.moves and any(isinstance(event, Rolled) for event in match.moves[-1].events)
    ]


def _drawn(game: Sequence[Roll], casts: Iterator[Sequence[str]]) -> tuple[float, list[Picture]]:
    boards = list(zip(game, casts, strict=False))
    began = time.process_time()
    pictures = [draw_board(view, names, events) for (view, events), names in boards]
    return time.process_time() - began, pictures


def _strangers(random: Random) -> Iterator[list[str]]:
    """Ever-new names of 4 to 16 letters."""
    while True:
        yield [
            "".join(random.choices(ascii_lowercase, k=random.randint(4, 16))).title()
            for _ in _NAMES
        ]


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
