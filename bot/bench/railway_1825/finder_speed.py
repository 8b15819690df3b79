"""Timing the route finder, which starts each position with nothing traced or kept."""

import time
from collections.abc import Callable, Sequence
from statistics import fmean

from bot.bench.railway_1825.late_maps import WITH_AN_EXPRESS, Case
from engine.railway_1825 import View, legality
from engine.railway_1825.earnings import best_routes
from engine.railway_1825.finder import forget_searches
from engine.railway_1825.survey import survey


def run_figures(name: str, runs: Sequence[View]) -> dict[str, float]:
    return _figures(name, [_seconds(best_routes, view) for view in runs])


def long_train_figures(cases: Sequence[Case]) -> tuple[dict[str, float], Case]:
    """The figures for five long trains, and the case that was slowest with its own trains."""
    own = [_seconds(best_routes, case.view) for case in cases]
    express = [_seconds(best_routes, case.with_trains(WITH_AN_EXPRESS).view) for case in cases]
    # A receiver's turn begins with this check.
    receivers = [_seconds(legality.forced, case.in_receivership().view) for case in cases]
    figures = _figures("long_trains", own + express) | _figures("receivership", receivers)
    return figures, cases[own.index(max(own))]


def _seconds(search: Callable[[View], object], view: View) -> float:
    survey.cache_clear()
    forget_searches()
    began = time.process_time()
    search(view)
    return time.process_time() - began


def _figures(name: str, seconds: Sequence[float]) -> dict[str, float]:
    return {
        f"{name}_positions": len(seconds),
        f"{name}_mean_ms": round(1000 * fmean(seconds), 2),
        f"{name}_worst_ms": round(1000 * max(seconds), 1),
    }
