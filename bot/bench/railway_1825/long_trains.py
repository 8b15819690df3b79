"""The finder with five long trains, beside the finder of release 0.1.0."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from bot.bench.railway_1825 import search_timer
from bot.bench.railway_1825.late_maps import WITH_AN_EXPRESS, Case
from bot.hosting.failure import Failure

_RELEASE = "31a9476"  # 0.1.0
_ROOT = Path(__file__).parents[3]
_MAP_OPTIONS = ("units", "kits", "numbers")


class Timing(NamedTuple):
    seconds: float
    revenue: int | None


def long_train_figures(cases: Sequence[Case]) -> tuple[dict[str, float], Case]:
    """The figures, and the case that was slowest with its own trains."""
    kinds = {
        "long_trains": [*cases, *(case.with_trains(WITH_AN_EXPRESS) for case in cases)],
        "receivership": [case.in_receivership() for case in cases],
    }
    figures: dict[str, float] = {}
    timings = {}
    with TemporaryDirectory(prefix="backlot-bench-") as folder, ExitStack() as stack:
        sources = [_ROOT, Path(folder)] if _check_out_release(Path(folder)) else [_ROOT]
        timers = [stack.enter_context(_start_timer(source)) for source in sources]
        for name, kind in kinds.items():
            # The finders take turns, so a busy machine slows them alike.
            by_case = [[_time(timer, case) for timer in timers] for case in kind]
            timings[name], *baselines = zip(*by_case, strict=True)
            figures |= {f"{name}_positions": len(kind)} | _mean_and_worst(name, timings[name])
            for baseline in baselines:
                figures |= compare(name, timings[name], baseline)
    slowest = max(range(len(cases)), key=lambda number: timings["long_trains"][number].seconds)
    return figures, cases[slowest]


def _start_timer(source: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", search_timer.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(source)},
    )


def _time(timer: subprocess.Popen[str], case: Case) -> Timing:
    assert timer.stdin
    assert timer.stdout
    options = case.rules.setup.options.written()
    question = {
        "options": {key: options[key] for key in _MAP_OPTIONS},
        "position": case.rules.publish(case.position),
    }
    print(json.dumps(question), file=timer.stdin, flush=True)
    if not (answer := timer.stdout.readline()):
        raise Failure("the process that times the finder stopped")
    return Timing(*json.loads(answer))


def compare(name: str, now: Sequence[Timing], before: Sequence[Timing]) -> dict[str, float]:
    if [timing.revenue for timing in now] != [timing.revenue for timing in before]:
        raise Failure("the finder and that of release 0.1.0 disagree about a best run")
    speedup = max(timing.seconds for timing in before) / max(timing.seconds for timing in now)
    return _mean_and_worst(f"{name}_baseline", before) | {f"{name}_speedup": round(speedup, 1)}


def _mean_and_worst(name: str, timings: Sequence[Timing]) -> dict[str, float]:
    seconds = [timing.seconds for timing in timings]
    return {
        f"{name}_mean_ms": round(1000 * fmean(seconds), 1),
        f"{name}_worst_ms": round(1000 * max(seconds), 1),
    }


def _check_out_release(folder: Path) -> bool:
    command = ["git", "-C", str(_ROOT), "archive", "--format=zip", _RELEASE, "engine", "data"]
    try:
        archive = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        print(f"No baseline: it needs git, and a clone with commit {_RELEASE}.", file=sys.stderr)
        return False
    with ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)
    return True
