"""`backlot simulate`: let computer players play whole games."""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

from bot.cli.common import AddParser, positive
from bot.game import AnyGame
from bot.hosting.failure import Failure
from bot.registry import COMMAND_LINES, GAMES
from engine.core import Match
from engine.core.export import AnyMatch, AnyRules, Export
from engine.core.words import listed

_MANUAL = "manual"


def declare(add: AddParser) -> None:
    parser = add("simulate", help="play computer games")
    parser.add_argument("game", choices=[name for name, game in GAMES.items() if game.players])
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
        help="a lobby option, pace=PRESET, or players=NAME,NAME,... (repeated round the table)",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="save each game as an export")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(perform=perform)


def play(
    game: AnyGame, rules: AnyRules, kinds: Sequence[str], seed: str, pace: str = _MANUAL
) -> AnyMatch:
    match: AnyMatch = Match(rules, len(kinds), seed)
    random = Random(seed)
    players = [game.players[kind](rules, random) for kind in kinds]
    seats = () if pace == _MANUAL else range(len(kinds))
    match.play_out(players, orders={seat: game.presets[pace].orders(rules) for seat in seats})
    return match


def perform(options: argparse.Namespace) -> None:
    game = GAMES[options.game]
    settings = _settings(game, options.option)
    kinds = _players(game, settings.pop("players", None), options.players)
    pace = settings.pop("pace", _MANUAL)
    rules = game.rules.load(game.edition(), settings)
    names = [f"{kind.title()} {seat}" for seat, kind in enumerate(kinds, 1)]
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)

    totals: Counter[str] = Counter()
    wins, finished, actions, seconds = [0] * len(kinds), 0, 0, 0.0
    for number in range(1, options.games + 1):
        began = time.process_time()
        match = play(game, rules, kinds, f"{options.seed}:{number}", pace)
        seconds += time.process_time() - began
        actions += len(match.moves)
        totals.update(
            COMMAND_LINES[game.id].tally(event for move in match.moves for event in move.events)
        )
        totals["waits"] += match.waits
        if outcome := match.outcome():
            finished += 1
            for seat in outcome.winners:
                wins[seat] += 1
        if options.out:
            path = options.out / f"{game.id}-{number:04}.json"
            path.write_text(Export.of(match, names).model_dump_json(), encoding="utf-8")
        _progress(number, options.games)

    mean = {name: round(total / options.games, 3) for name, total in totals.items()}
    if options.json:
        figures = {"games": options.games, "finished": finished, "actions": actions}
        print(json.dumps(figures | {"cpu_seconds": round(seconds, 3), "wins": wins, "mean": mean}))
        return
    print(f"{finished} of {options.games} games finished: {actions:,} actions in {seconds:.1f} s")
    print("Wins:", ", ".join(f"{name}: {won}" for name, won in zip(names, wins, strict=True)))
    print("Per game:", ", ".join(f"{value:g} {name}" for name, value in mean.items()))


def _settings(game: AnyGame, pairs: Sequence[str]) -> dict[str, str]:
    known = {setting.key: list(setting.values) for setting in game.settings if not setting.several}
    known["pace"] = [_MANUAL, *game.presets]
    _, every = game.rules.load(game.edition(), {}).pinned()
    settings = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if key not in (keys := dict.fromkeys([*known, *every, "players"])):
            raise Failure(f"--option {pair}: the keys are {listed(keys)}")
        if key in known and value not in known[key]:
            raise Failure(f"--option {pair}: {key} can be {listed(known[key], 'or')}")
        settings[key] = value
    return settings


def _players(game: AnyGame, named: str | None, seats: int) -> list[str]:
    if seats not in game.rules.seats:
        raise Failure(
            f"{game.title} is for {game.rules.seats[0]} to {game.rules.seats[-1]} players"
        )
    kinds = (
        [next(iter(game.players))] if named is None else [kind.strip() for kind in named.split(",")]
    )
    if any(kind not in game.players for kind in kinds):
        raise Failure(f"--option players={named}: each can be {listed(game.players, 'or')}")
    if len(kinds) > seats:
        raise Failure(f"--option players={named}: that is more than --players {seats}")
    return list(islice(cycle(kinds), seats))


def _progress(done: int, games: int) -> None:
    """A count in place on a terminal, and otherwise a line for each tenth of a long run."""
    if sys.stderr.isatty():
        print(f"\r{done}/{games} games", end="\n" if done == games else "", file=sys.stderr)
    elif games >= 100 and done % (games // 10) == 0:
        print(f"{done}/{games} games", file=sys.stderr)
