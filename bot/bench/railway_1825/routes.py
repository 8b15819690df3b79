"""`backlot bench 1825`: the best-route finder's worst position, replay, and the pictures."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from bot.bench.railway_1825.pictures import picture_figures
from data.railway_1825 import default_edition
from data.railway_1825.transcript import Transcript, replay
from engine.core import Match
from engine.railway_1825 import Financier, Options, Railway1825, View
from engine.railway_1825.earnings import best_routes
from engine.railway_1825.play import Play
from engine.railway_1825.steps import waiting
from engine.railway_1825.survey import survey

TRANSCRIPTS = Path("../shared/rules/1825/games")

# The large bank makes a game long enough to fill the map and to reach the last trains.
_GAMES = {
    "three_units": Options("1+2+3", bank="large"),
    "with_kits": Options("1+2+3", ("D1", "K2", "K3", "K5", "K7", "R1", "R2", "R3"), bank="large"),
}
_PLAYER_COUNTS = (4, 5, 6, 7, 8)


def benchmark() -> dict[str, float]:
    figures: dict[str, float] = {}
    if transcripts := [Transcript.read(path) for path in sorted(TRANSCRIPTS.glob("*.jsonl"))]:
        figures["replay_actions_per_second"] = _replay_speed(transcripts)
        runs = [
            view
            for transcript in transcripts
            for view, line in replay(transcript)
            if line["do"] == "run"
        ]
        figures |= _finder_speed("transcripts", runs)
    else:
        print(f"No transcripts in {TRANSCRIPTS}: measuring computer games only.", file=sys.stderr)
    for name, options in _GAMES.items():
        rules = Railway1825(default_edition(), options)
        runs = [run for seats in _PLAYER_COUNTS for run in _runs(rules, seats)]
        figures |= _finder_speed(name, runs)
    worst = max(value for name, value in figures.items() if name.endswith("worst_ms"))
    contrived = _finder_speed("five_trains", [_with_five_trains(run) for run in runs[-10:]])
    return {"finder_worst_ms": worst} | figures | contrived | picture_figures()


def _with_five_trains(view: View) -> View:
    """Phase 4 has no train limit, though no computer game gives a company this many."""
    play = Play(view.setup, view.position)
    play.update_company(view.turn.company, trains=("7", "6", "6", "5", "4+4E"))
    return play.view


def _replay_speed(transcripts: Sequence[Transcript]) -> int:
    """With every check on, every figure compared, and forced steps looked for."""
    default_edition()
    began = time.process_time()
    actions = sum(1 for transcript in transcripts for _ in replay(transcript))
    return round(actions / (time.process_time() - began))


def _finder_speed(name: str, runs: Sequence[View]) -> dict[str, float]:
    seconds = []
    for view in runs:
        survey.cache_clear()
        began = time.process_time()
        best_routes(view)
        seconds.append(time.process_time() - began)
    return {
        f"{name}_positions": len(seconds),
        f"{name}_mean_ms": round(1000 * fmean(seconds), 2),
        f"{name}_worst_ms": round(1000 * max(seconds), 1),
    }


def _runs(rules: Railway1825, seats: int) -> Iterator[View]:
    """Each position of a computer game in which a company has trains to run."""
    match, player = Match(rules, seats, "bench"), Financier(Random(seats))
    while wait := waiting(match.view()):
        view = match.view(seat := wait.seats[0])
        if wait.step == "run":
            yield view
        match.play(seat, player.step(view))
