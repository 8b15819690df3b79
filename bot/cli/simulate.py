"""`backlot simulate`: let computer players play whole games."""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from pydantic import JsonValue

from bot.cli.common import AddParser, positive
from bot.game import AnyGame, editions
from bot.game.simulation import MANUAL, QUEUE, Totals, simulate
from bot.hosting.english import listed
from bot.hosting.failure import Failure
from bot.registry import COMMAND_LINES, GAMES
from bot.settings import Settings
from engine.core.export import Export

_EDITION = "edition"


def declare(add: AddParser) -> None:
    parser = add("simulate", help="play computer games")
    parser.add_argument(
        "game", choices=[name for name, game in GAMES.items() if game.computers.players]
    )
    parser.add_argument("--players", type=positive, default=4, metavar="N", help="default: 4")
    parser.add_argument("--games", type=positive, default=100, metavar="K", help="default: 100")
    parser.add_argument(
        "--seed", default="0", metavar="S", help="the same seed gives the same games"
    )
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a lobby option; edition=FILE; or pace=PRESET,... or players=NAME,..., "
        "repeated round the table",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="save each game as an export")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    game, seats = GAMES[options.game], options.players
    if seats not in game.rules.seats:
        raise Failure(
            f"{game.title} is for {game.rules.seats[0]} to {game.rules.seats[-1]} players"
        )
    settings = _settings(game, options.option)
    kinds = _round_the_table("players", settings, list(game.computers.players), seats)
    plan_ahead = COMMAND_LINES[game.id].plan_ahead
    known_paces = [MANUAL, *game.orders.presets, *([QUEUE] if plan_ahead else [])]
    paces = _round_the_table("pace", settings, known_paces, seats)
    rules = game.rules.load(_edition(game, settings), settings)
    names = [f"{kind.title()} {seat}" for seat, kind in enumerate(kinds, 1)]
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)

    totals, seconds = Totals(COMMAND_LINES[game.id], seats), 0.0
    for number in range(1, options.games + 1):
        began = time.process_time()
        match, pace = simulate(game, rules, kinds, paces, f"{options.seed}:{number}", plan_ahead)
        seconds += time.process_time() - began
        totals.add(match, pace)
        if options.out:
            path = options.out / f"{game.id}-{number:04}.json"
            path.write_text(Export.of(match, names).model_dump_json(), encoding="utf-8")
        _progress(number, options.games)

    finished, actions, wins = totals.finished, totals.actions, totals.wins
    mean = {name: round(value, 3) for name, value in totals.means().items()}
    if options.json:
        figures = {"games": options.games, "finished": finished, "actions": actions}
        print(json.dumps(figures | {"cpu_seconds": round(seconds, 3), "wins": wins, "mean": mean}))
        return
    print(f"{finished} of {options.games} games finished: {actions:,} actions in {seconds:.1f} s")
    print("Wins:", ", ".join(f"{name}: {won}" for name, won in zip(names, wins, strict=True)))
    print("Per game:", ", ".join(f"{value:g} {name}" for name, value in mean.items()))


def _settings(game: AnyGame, pairs: Sequence[str]) -> dict[str, str]:
    known = {setting.key: list(setting.values) for setting in game.settings if not setting.several}
    _, every = game.rules.load(game.edition(), {}).pinned()
    settings = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if key not in (keys := dict.fromkeys([*known, "pace", *every, "players", _EDITION])):
            raise Failure(f"--option {pair}: the keys are {listed(keys)}")
        if key in known and value not in known[key]:
            raise Failure(f"--option {pair}: {key} can be {listed(known[key], 'or')}")
        settings[key] = value
    return settings


def _edition(game: AnyGame, settings: dict[str, str]) -> JsonValue:
    """Take the edition out of the settings: a file, or the name of one in the editions folder."""
    if (typed := settings.pop(_EDITION, None)) is None:
        return game.edition()
    editions.format_of(game)
    if not typed:
        raise Failure("--option edition=: name a file")
    path = Path(typed)
    if not path.exists():
        own = editions.files(Settings().backlot_editions, game)
        path = next((file for file in own if editions.name_of(file.name) == typed), path)
    return editions.read(game, path)


def _round_the_table(
    key: str, settings: dict[str, str], known: Sequence[str], seats: int
) -> list[str]:
    """Take a list of names out of the settings, and repeat it until each seat has one."""
    typed = settings.pop(key, known[0])
    names = [name.strip() for name in typed.split(",")]
    if any(name not in known for name in names):
        raise Failure(f"--option {key}={typed}: each can be {listed(known, 'or')}")
    if len(names) > seats:
        raise Failure(f"--option {key}={typed}: that is more than --players {seats}")
    return list(islice(cycle(names), seats))


def _progress(done: int, games: int) -> None:
    """A count in place on a terminal, and otherwise a line for each tenth of a long run."""
    if sys.stderr.isatty():
        print(f"\r{done}/{games} games", end="\n" if done == games else "", file=sys.stderr)
    elif games >= 100 and done % (games // 10) == 0:
        print(f"{done}/{games} games", file=sys.stderr)
