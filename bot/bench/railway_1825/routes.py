"""`backlot bench 1825`: the finder, the event loop while it searches, replay, and pictures."""

import asyncio
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from bot.bench.railway_1825.finder_speed import long_train_figures, run_figures
from bot.bench.railway_1825.late_maps import Case, cases, runs_of_a_game
from bot.bench.railway_1825.pictures import picture_figures
from data.railway_1825 import default_edition
from data.railway_1825.transcript import Transcript, replay
from engine.railway_1825 import Options, Railway1825

TRANSCRIPTS = Path("../shared/rules/1825/games")

# The large bank makes a game long enough to fill the map and to reach the last trains.
_GAMES = {
    "three_units": Options("1+2+3", bank="large"),
    "with_kits": Options("1+2+3", ("D1", "K2", "K3", "K5", "K7", "R1", "R2", "R3"), bank="large"),
}
_PLAYER_COUNTS = (4, 5, 6, 7, 8)
_CROWDED = ("generated-unit3-2p", "NBR")  # four tokens close together


def benchmark() -> dict[str, float]:
    figures: dict[str, float] = {}
    late: list[Case] = []
    paths = sorted(TRANSCRIPTS.glob("*.jsonl"))
    if transcripts := {path.stem: Transcript.read(path) for path in paths}:
        figures["replay_actions_per_second"] = _replay_speed(list(transcripts.values()))
        runs = []
        for name, transcript in transcripts.items():
            lines = list(replay(transcript))
            runs += [view for view, line in lines if line["do"] == "run"]
            late += cases(name, lines[-1][0])
        figures |= run_figures("transcripts", runs)
    else:
        print(f"No transcripts in {TRANSCRIPTS}: measuring computer games only.", file=sys.stderr)
    for name, options in _GAMES.items():
        rules = Railway1825(default_edition(), options)
        games = [list(runs_of_a_game(rules, seats, Random(seats))) for seats in _PLAYER_COUNTS]
        figures |= run_figures(name, [run for game in games for run in game])
        late += (case for game in games for case in cases(name, game[-1]))
    long_trains, slowest = long_train_figures(late)
    figures |= long_trains
    worst = max(value for name, value in figures.items() if name.endswith("worst_ms"))
    turns = {"slowest": slowest}
    for case in late:
        if (case.game, case.view.turn.company) == _CROWDED:
            turns["nbr"] = case
    return {"finder_worst_ms": worst} | figures | _turn_figures(turns) | picture_figures()


def _turn_figures(turns: Mapping[str, Case]) -> dict[str, float]:
    if sys.platform != "linux":
        print("The event loop is not measured: that needs Linux.", file=sys.stderr)
        return {}
    # Imported here, so that a bot which is only starting does not load a web server.
    from bot.bench.railway_1825.slow_turn import slow_turn_figures

    figures: dict[str, float] = {}
    for name, case in turns.items():
        for role, turn in (("director", case), ("receiver", case.in_receivership())):
            measured = asyncio.run(slow_turn_figures(turn))
            figures |= {f"{name}_{role}_{key}": value for key, value in measured.items()}
    gaps = (value for name, value in figures.items() if name.endswith("gap_ms"))
    return {"longest_gap_ms": max(gaps)} | figures


def _replay_speed(transcripts: Sequence[Transcript]) -> int:
    """Actions replayed a second, with all checks on, figures compared and forced steps sought."""
    default_edition()
    began = time.process_time()
    actions = sum(1 for transcript in transcripts for _ in replay(transcript))
    return round(actions / (time.process_time() - began))
