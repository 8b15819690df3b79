"""`backlot bench long` reaches the lengths that it claims. Times are never asserted."""

from dataclasses import replace

import pytest

from bot.bench.casting.long_game import LongCasting
from bot.bench.long import benchmark
from bot.bench.long.plan import LONG_GAMES, SMALL

EXTRA_MOVES = 40
WORST = {"worst_cost_ratio", "worst_export_ratio", "longest_gap_ms"}
FIGURES = [
    *(
        f"{operation}_{figure}"
        for operation in ("move", "undo", "newest_page", "earlier_page", "status")
        for figure in ("usual_ms", "long_ms", "ratio", "gap_ms")
    ),
    *(
        f"{operation}_{figure}"
        for operation in ("export", "ended_export")
        for figure in ("usual_ms", "long_ms", "undone_ms", "entry_ratio", "undos_ratio", "gap_ms")
    ),
    *("usual_moves", "long_moves", "undos"),
]


@pytest.mark.parametrize("kind", LONG_GAMES)
def test_a_game_is_made_longer_by_legal_moves_and_can_go_on(kind):
    long_game = kind()
    usual, long = long_game.transcript(0), long_game.transcript(EXTRA_MOVES)
    long_game.play_filler(long)
    assert len(long.match.moves) == len(usual.match.moves) + EXTRA_MOVES + 2
    assert long.match.outcome() is None


async def test_a_small_run_measures_every_operation_at_the_planned_length(tmp_path):
    plan = replace(SMALL, games=[LongCasting], times=10, repeats=2)
    figures = await benchmark.measure(plan, tmp_path)
    assert set(figures) == WORST | {f"casting_{name}" for name in FIGURES}
    assert figures["casting_usual_moves"] == 45
    assert figures["casting_long_moves"] >= 450
    assert figures["casting_undos"] == plan.undos
