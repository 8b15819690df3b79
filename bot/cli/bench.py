"""`backlot bench`: measure the product beside a baseline."""

import argparse
import io
import json
import time
from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import Any

from PIL import Image

from bot.cli.common import AddParser
from bot.cli.simulate import play
from bot.game import Words
from bot.railway_1825.bench import benchmark as railway_1825
from bot.registry import BOXES
from engine.core import Match, Player
from engine.core.export import Export, replay

_NAMES = ["Ann", "Bartholomew the Third", "Cleo", "山田 太郎", "Émile", "Farah"]


def render() -> dict[str, float]:
    """Every board of a six-player game, from cold caches, beside a plain save of each."""
    game = BOXES["movie-maker"]
    rules = game.rules.load(game.edition(), {})
    export = Export.of(play(game, rules, ["greedy"] * len(_NAMES), "bench"), _NAMES)
    ours, baseline, sizes = 0.0, 0.0, []
    for match in replay(export, rules):
        events = match.moves[-1].events if match.moves else ()
        if not game.tally(events)["rolls"]:
            continue
        began = time.perf_counter()
        picture = game.pictures["board"](match.view(), Words(_NAMES), events)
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
    game = BOXES["movie-maker"]
    rules = game.rules.load(game.edition(), {})
    timed, wins = _Timed(game.players["strong"](rules, Random())), 0.0
    for number in range(games):
        seat, match = number % 4, Match(rules, 4, f"bench:{number}")
        baseline = game.players["greedy"](rules, Random())
        match.play_out([timed if other == seat else baseline for other in range(4)])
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
    def __init__(self, player: Player[Any, Any]) -> None:
        self._player = player
        self.seconds: list[float] = []

    def choose(self, view: Any, decision: int) -> Any:
        began = time.process_time()
        action = self._player.choose(view, decision)
        self.seconds.append(time.process_time() - began)
        return action


BENCHMARKS: dict[str, Callable[[], dict[str, float]]] = {
    "render": render,
    "strong": strong,
    "1825": railway_1825,
}


def declare(add: AddParser) -> None:
    parser = add("bench", help="measure speed")
    parser.add_argument("name", nargs="?", choices=BENCHMARKS, help="default: all of them")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    results = {name: run() for name, run in BENCHMARKS.items() if options.name in (None, name)}
    if options.json:
        print(json.dumps(results[options.name] if options.name else results))
        return
    for name, figures in results.items():
        print(f"{name}:", ", ".join(f"{key} {value:g}" for key, value in figures.items()))
