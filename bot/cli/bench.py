"""`backlot bench`: run the benchmarks."""

import argparse
import asyncio
import json
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.bench import hints, tips
from bot.bench.crash.findings import COMMAND_FAULTS, FAULTS
from bot.bench.movie_maker import board, computer_players, peers
from bot.bench.movie_maker.days import days
from bot.bench.movie_maker.fair_play import fair_play
from bot.bench.movie_maker.odds import odds
from bot.bench.railway_1825 import routes
from bot.bench.railway_1825.computer_players import TABLES, against_financiers
from bot.bench.season_draw import season_draw
from bot.cli.common import AddParser, positive
from bot.hosting.english import listed
from bot.hosting.failure import Failure

# The benchmarks that run when none is named.
BENCHMARKS: dict[str, Callable[[], dict[str, float]]] = {
    "render": board.render,
    "strong": computer_players.strong,
    "peers": peers.compare,
    "draw": season_draw,
    "1825": routes.benchmark,
}
# These take minutes, so they run only when named. Each has its own options.
OPTIONS = {
    "load": ("games", "rate", "seconds", "brief", "mix"),
    "busy": ("rate", "seconds"),
    "crash": ("kills", "seed", "play"),
    "long": ("small",),
    "commands": ("runs",),
    "days": ("games",),
    "fair": ("games",),
    "odds": ("games",),
    "magnate": ("games", "units"),
    "hints": ("games",),
    "tips": ("games",),
}
# Those of them that need no bot.
_COMPUTER_GAMES: dict[str, Callable[..., dict[str, float]]] = {
    "days": days,
    "fair": fair_play,
    "odds": odds,
    "magnate": against_financiers,
    "hints": hints.hints,
    "tips": tips.tips,
}


def declare(add: AddParser) -> None:
    parser = add("bench", help="measure speed, and what survives a crash")
    parser.add_argument(
        "name",
        nargs="?",
        choices=[*BENCHMARKS, *OPTIONS],
        help=f"default: all but {listed(OPTIONS)}, which take minutes each",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    load = parser.add_argument_group("load", argument_default=argparse.SUPPRESS)
    load.add_argument(
        "--games",
        type=positive,
        help="live games (default: 10000); for days, of each size (2000); "
        "for fair, of each kind (200); for odds (3000); for magnate (200); "
        "for hints (30 and 3); for each of the tips (400)",
    )
    load.add_argument("--rate", type=positive, help="moves a second (default: 40; for busy, 10)")
    load.add_argument(
        "--seconds", type=positive, help="how long they go on (default: 60; for busy, 40)"
    )
    load.add_argument("--brief", action="store_true", help="skip the cost ratios and deadlines")
    load.add_argument(
        "--mix",
        action=argparse.BooleanOptionalAction,
        help="all four games, or only Movie Maker's single rolls (default: all, unless --brief)",
    )
    crash = parser.add_argument_group("crash", argument_default=argparse.SUPPRESS)
    crash.add_argument(
        "--kills",
        type=positive,
        help="times to kill the bot (default: 200), and steps at which to strike each of backup, "
        "restore and erase (default: all)",
    )
    crash.add_argument(
        "--play",
        action=argparse.BooleanOptionalAction,
        help="whether to kill the bot in mid-play as well as those commands (default: yes)",
    )
    crash.add_argument("--seed", help="for the games, the players and the kills")
    long = parser.add_argument_group("long", argument_default=argparse.SUPPRESS)
    long.add_argument("--small", action="store_true", help="only check that the benchmark works")
    commands = parser.add_argument_group("commands", argument_default=argparse.SUPPRESS)
    commands.add_argument("--runs", type=positive, help="times to use each server (default: 2)")
    magnate = parser.add_argument_group("magnate", argument_default=argparse.SUPPRESS)
    magnate.add_argument("--units", choices=TABLES, help="1825's units (default: 1)")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    own = OPTIONS.get(options.name, ())
    for name, keys in OPTIONS.items():
        if stray := [key for key in keys if key in options and key not in own]:
            raise Failure(f"--{stray[0]} is for `backlot bench {name}`")
    given = {key: getattr(options, key) for key in own if key in options}
    if options.name == "commands":
        _commands(given, as_json=options.json)
        return
    if options.name in _COMPUTER_GAMES:
        results = {options.name: _COMPUTER_GAMES[options.name](**given)}
    elif options.name in OPTIONS:
        results = {options.name: _with_real_bots(options, given)}
    else:
        results = {name: run() for name, run in BENCHMARKS.items() if options.name in (None, name)}
    if options.name and not results[options.name]:
        sys.exit(1)  # it has said why
    if options.json:
        print(json.dumps(results[options.name] if options.name else results))
    else:
        for name, figures in results.items():
            print(f"{name}:", ", ".join(f"{key} {value:g}" for key, value in figures.items()))
    crash = results.get("crash", {})
    if faults := [name for name in (*FAULTS, *COMMAND_FAULTS) if crash.get(name)]:
        raise Failure(f"these should be 0: {', '.join(faults)}")
    if options.name == "hints":
        _fail_if(list(hints.shortfalls(results["hints"])))
    if options.name == "tips":
        _fail_if(list(tips.unproven(results["tips"])))
    if options.name in ("load", "busy"):
        _check_targets(options.name, given, results[options.name])


def _check_targets(name: str, given: dict[str, Any], figures: dict[str, float]) -> None:
    from bot.bench import busy, load

    if name == "busy":
        missed = list(busy.shortfalls(busy.BusyPlan(**given), figures))
    else:
        missed = list(load.shortfalls(load.LoadPlan(**given), figures))
    _fail_if(missed)


def _fail_if(missed: list[str]) -> None:
    if missed:
        raise Failure(f"the bot fell short: {'; '.join(missed)}")


def _check_linux(name: str) -> None:
    if sys.platform != "linux":
        raise Failure(f"`backlot bench {name}` needs Linux")


def _commands(given: dict[str, Any], *, as_json: bool) -> None:
    _check_linux("commands")
    from bot.bench.commands import figures

    with TemporaryDirectory(prefix="backlot-bench-") as folder:
        compared = asyncio.run(figures.compare(Path(folder), **given))
    print(
        json.dumps(figures.as_figures(compared))
        if as_json
        else "\n".join(figures.as_table(compared))
    )
    _fail_if(list(figures.shortfalls(compared)))


def _with_real_bots(options: argparse.Namespace, given: dict[str, Any]) -> dict[str, float]:
    _check_linux(options.name)
    # Imported here, so that a bot which is only starting does not load a web server.
    from bot.bench import busy, load
    from bot.bench.long import benchmark as long
    from bot.bench.long import plan as long_plan

    with TemporaryDirectory(prefix="backlot-bench-") as folder:
        if options.name == "crash":
            return _crash(Path(folder), **given)
        if options.name == "busy":
            return asyncio.run(busy.measure(busy.BusyPlan(**given), Path(folder)))
        if options.name == "long":
            plan = long_plan.SMALL if given else long_plan.LongPlan()
            return asyncio.run(long.measure(plan, Path(folder)))
        return asyncio.run(load.measure(load.LoadPlan(**given), Path(folder)))


def _crash(folder: Path, *, play: bool = True, **given: Any) -> dict[str, float]:
    from bot.bench.crash import run as crash
    from bot.bench.crash.commands import run as commands
    from bot.cli import main

    plan = crash.CrashPlan(**given)
    figures = commands.measure(main, folder, plan.seed, given.get("kills"))
    return (asyncio.run(crash.measure(plan, folder)) if play else {}) | figures
