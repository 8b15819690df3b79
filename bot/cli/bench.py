"""`backlot bench`: run the games' benchmarks."""

import argparse
import json

from bot.cli.common import AddParser
from bot.registry import GAMES

BENCHMARKS = {name: run for game in GAMES.values() for name, run in game.benchmarks.items()}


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
