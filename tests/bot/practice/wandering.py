"""A learner who reads nothing. `LESSON_SEEDS=40 pytest tests/bot/practice` sends out more."""

import os
from random import Random

from tests.bot.practice.learner import Learner

SEEDS = range(int(os.environ.get("LESSON_SEEDS", "2")))
_MOST_TAPS = 1000
_SECONDS_A_TAP = 3  # with the clock standing still, the throttle would stop a long search


async def wander(server, game, seed):
    """Press at random to the lesson's end, with a restart and an undo on the way."""
    learner, random = await Learner(server, server.ann).type(game=game), Random(seed)
    restart_at, undo_at = random.randrange(3), random.randrange(2, 12)
    for taps in range(_MOST_TAPS):
        if "Find a real game" in learner.labels:
            return learner
        if taps == restart_at:
            await server.restart()
        if taps == undo_at:
            await server.slash(server.ann, "game undo")
            await learner.type()
        await server.env.advance_time(_SECONDS_A_TAP)
        await learner.press_at_random(random)
        assert learner.said == ""  # no tap is refused, or comes to a fault

    raise AssertionError(f"Lost at: {learner.text}")
