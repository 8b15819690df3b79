"""What 1825's pictures cost to draw and encode, late in a game of all three units."""

import io
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from PIL import Image

from bot.bench.railway_1825.late_maps import runs_of_a_game
from bot.bench.railway_1825.looking_back import looking_back_figures
from bot.railway_1825.option_sheets import tile_sheet
from data.railway_1825 import default_edition
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Options, Railway1825, View, prospects
from engine.railway_1825.actions import Run
from engine.railway_1825.earnings import best_routes, revenues
from engine.railway_1825.state import CompanyTurn
from renders.railway_1825.maps import draw_close_up, draw_map, draw_place

_SEATS = 6
_REPEATS = 5


def picture_figures() -> dict[str, float]:
    """`map_cold_ms` holds only if nothing has drawn the map yet in this process."""
    rules = Railway1825(default_edition(), Options("1+2+3", bank="large"))
    *_, view = runs_of_a_game(rules, _SEATS, Random(0))
    run = Run(best_routes(view).routes)
    routes = list(zip(run.routes, revenues(view, run), strict=True))
    cold = milliseconds(lambda: draw_map(ENGLISH, view), repeats=1)
    png = draw_map(ENGLISH, view).png
    plain = Image.open(io.BytesIO(png)).convert("RGB")
    return {
        "map_ms": milliseconds(lambda: draw_map(ENGLISH, view)),
        "map_cold_ms": cold,
        "map_baseline_ms": milliseconds(lambda: plain.save(io.BytesIO(), "PNG")),
        "map_kilobytes": round(len(png) / 1000),
        "close_up_ms": milliseconds(
            lambda: draw_close_up(ENGLISH, view, view.turn.company, routes=routes)
        ),
        "tile_sheet_worst_ms": _slowest_sheet(view),
        "place_ms": milliseconds(lambda: draw_place(ENGLISH, view, "V20")),
    } | looking_back_figures()


def _slowest_sheet(late: View) -> float:
    """Every sheet that any company could ask for: finding, ranking and drawing, timed once."""
    slowest = 0.0
    for company in late.position.active:
        position = replace(late.position, turn=CompanyTurn(company, ()))
        view = View(late.setup, position, position.operator(company))
        for hex_ in prospects.sites(view):
            slowest = max(
                slowest, milliseconds(partial(tile_sheet, ENGLISH, view, hex_), repeats=1)
            )
    return slowest


def milliseconds(work: Callable[[], object], repeats: int = _REPEATS) -> float:
    """The median, so that of several runs the one that fills the caches does not count."""
    seconds = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        seconds.append(time.process_time() - began)
    return round(1000 * median(seconds), 1)
