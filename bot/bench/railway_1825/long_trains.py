"""The finder with five long trains, beside the finder of release 0.1.0."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Sequence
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
    timings = {name: timed(kind, _ROOT) for name, kind in kinds.items()}
    figures: dict[str, float] = {}
    with TemporaryDirectory(prefix="backlot-bench-") as folder:
        has_baseline = _check_out_release(Path(folder))
        for name, now in timings.items():
            figures |= {f"{name}_positions": len(now)} | _mean_and_worst(name, now)
            if has_baseline:
                figures |= compare(name, now, timed(kinds[name], Path(folder)))
    slowest = max(range(len(cases)), key=lambda number: timings["long_trains"][number].seconds)
    return figures, cases[slowest]


def timed(cases: Sequence[Case], source: Path) -> list[Timing]:
    """In a process of its own, with the engine that is in the folder `source`."""
    written = [
        {
            "options": {key: case.rules.pinned()[1][key] for key in _MAP_OPTIONS},
            "position": case.rules.publish(case.position),
        }
        for case in cases
    ]
    output = subprocess.check_output(
        [sys.executable, "-P", search_timer.__file__],
        input=json.dumps(written).encode(),
        env=os.environ | {"PYTHONPATH": str(source)},
    )
    return [Timing(*timing) for timing in json.loads(output)]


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
