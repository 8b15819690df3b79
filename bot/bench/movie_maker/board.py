"""`backlot bench render`: how fast Movie Maker's board is drawn."""

import io
import time
from collections.abc import Iterator, Sequence
from itertools import repeat
from random import Random
from string import ascii_lowercase
from typing import TypeAlias

from PIL import Image

from data.movie_maker import default_edition
from engine.core import Match
from engine.core.export import Export, replay
from engine.core.phrases import ENGLISH
from engine.movie_maker import Greedy, MovieMaker, View
from engine.movie_maker.events import Event, Rolled
from renders.movie_maker import draw_board
from renders.picture import Picture

_NAMES = ["Ann", "Bartholomew the Third", "Cleo", "山田 太郎", "Émile", "Farah"]


Roll: TypeAlias = tuple[View, Sequence[Event]]


def render() -> dict[str, float]:
    """Every board of a six-player game, beside a plain save of each, in process time.

    `ms` starts from empty caches and keeps the same names. `cold_names_ms` models a busy bot:
    the sprites have been drawn before, but the game and the names on each board have not.
    """
    game = _rolls("bench")
    seconds, pictures = _time_drawing(game, repeat(_NAMES))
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
    names = _random_names(Random(0))
    for number in range(3):
        _time_drawing(_rolls(f"warm:{number}"), names)
    seconds, pictures = _time_drawing(_rolls("cold"), names)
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


def _time_drawing(
    game: Sequence[Roll], name_lists: Iterator[Sequence[str]]
) -> tuple[float, list[Picture]]:
    boards = list(zip(game, name_lists, strict=False))
    began = time.process_time()
    pictures = [draw_board(ENGLISH, view, names, events) for (view, events), names in boards]
    return time.process_time() - began, pictures


def _random_names(random: Random) -> Iterator[list[str]]:
    """An endless supply of lists of random names, of 4 to 16 letters each."""
    while True:
        yield [
            "".join(random.choices(ascii_lowercase, k=random.randint(4, 16))).title()
            for _ in _NAMES
        ]
