"""A learner who reads nothing. `LESSON_SEEDS=40 pytest tests/bot/practice` sends out more."""

import os
from collections import Counter
from random import Random

from bot.tables.buttons import PracticeButton
from tests.bot.sim_server import routed

SEEDS = range(int(os.environ.get("LESSON_SEEDS", "2")))
_MOST_TAPS = 10_000
_TAPS_A_RESTART = 100
_SECONDS_A_TAP = 3  # with the clock standing still, the throttle would stop a long search


async def wander(learner, seed, most_undos=2):
    """Press anything until the lesson ends, with restarts, and count what was met.

    Undo is on nearly every panel, so with no limit on it the walk is far too long for a test.
    """
    server, random, met = learner.server, Random(seed), Counter()
    restart_at = random.randrange(3)
    while not routed(learner.panel, PracticeButton.FIND):
        assert met["taps"] < _MOST_TAPS, f"Lost at: {learner.text}"
        if met["taps"] % _TAPS_A_RESTART == restart_at:
            await server.restart()
            met["restarts"] += 1
        await server.env.advance_time(_SECONDS_A_TAP)
        spent = [PracticeButton.UNDO] * (met["undos"] >= most_undos)
        route = await learner.press_at_random(random, but_not=spent)
        met.update(
            taps=1,
            steers="👉" in learner.text,
            undos=route == PracticeButton.UNDO,
            refusals=bool(learner.said),
        )
    return met
