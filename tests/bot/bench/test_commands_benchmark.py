"""`backlot bench commands` uses all that the bot answers. Times are never asserted."""

import asyncio

import pytest

from bot.bench.commands import benchmark, figures
from bot.bench.commands.figures import Comparison, Cost
from bot.bench.commands.handlers import HANDLERS
from bot.bench.commands.script import Script
from bot.bench.commands.session import Case
from bot.hosting.failure import Failure

SMALL = benchmark.Size(live=0, finished=60, entrants=12)
MOST_CALLS = 1000  # about a millisecond's worth


def test_every_handler_is_measured_and_leaves_the_rules_off_the_event_loop(tmp_path):
    """The two share a test because they share a long run.

    For a new command or control, add a step to one of the scripts that `benchmark` lists.
    For slow rules, use `GameTables.page` or `TableContext.think`.
    """
    scripts = [script for script in benchmark.SCRIPTS if not script.is_extra]
    (run,) = asyncio.run(benchmark.measure(SMALL, tmp_path, count_calls=True, scripts=scripts))
    assert {case.handler for case, _ in run} == HANDLERS
    on_the_loop = [(case, *found) for case, reading in run for found in reading.rules_calls.items()]
    assert on_the_loop
    assert [found for found in on_the_loop if found[-1] > MOST_CALLS] == []


async def test_a_refused_command_is_not_taken_for_a_fast_one(tmp_path):
    async def roll_with_no_game(place):
        await place.newcomer().type("roll")

    with pytest.raises(Failure, match="There is no game in this channel"):
        await benchmark.measure(SMALL, tmp_path, scripts=[Script(roll_with_no_game, None)])


@pytest.mark.parametrize(
    ("handler", "large", "missed"),
    [
        ("/stats", Cost(20, 99, 99), []),
        ("/stats", Cost(21, 1, 1), ["/stats (s) costs 2.1 times as much on the large server"]),
        ("/season start", Cost(100, 1, 1), []),
        ("/season start", Cost(100, 100, 1), ["/season start (s) holds the event loop for 100 ms"]),
        ("/stats", Cost(10, 1, 120), ["/stats (s) holds the database for 120 ms"]),
    ],
)
def test_a_case_that_misses_a_target_is_named(handler, large, missed):
    cheap = Cost(10, 1, 1)
    compared = {Case("other", name): Comparison(cheap, cheap) for name in HANDLERS}
    compared[Case("s", handler)] = Comparison(cheap, large)
    assert list(figures.shortfalls(compared)) == missed
