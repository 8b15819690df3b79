"""Use the demo for a long time in the system's Chromium, and fail if it loses a tap.

Run with `python3 run.py python -m scripts.demo_taps`, while something else keeps the machine busy.
"""

import argparse
import asyncio
import time
from random import Random

from bot.demo.running import running
from bot.registry import GAMES
from tests.bot.demo.browser import visiting
from tests.bot.demo.tapping import Tapper
from tests.bot.demo.whole_games import play_casting, play_movie_maker


async def tap_about(game, steps, random):
    async with running(GAMES[game]) as demo, visiting(demo.address) as visitor:
        simulation, began = demo.simulation, time.time()
        members = list(simulation.members.values())
        await demo.clients["Bob"].send(simulation.channel, "/game join")
        await visitor.press("Start")
        tapper = Tapper(visitor, simulation.env, simulation.channel, members, random)
        for _ in range(steps):
            await tapper.step()
        simulation.env.raise_errors()
    print(
        f"{game}: {tapper.taps} taps and {tapper.switches} switches of member "
        f"in {time.time() - began:.0f} s; none lost, and no reload",
        flush=True,
    )


async def play_out(game, play):
    async with running(GAMES[game]) as demo, visiting(demo.address) as visitor:
        await play(visitor)
        assert await visitor.messages.get_by_role("button", name="Rematch").count()
        demo.simulation.env.raise_errors()
    print(f"{game}: played out in {visitor.taps} taps and {visitor.lines} commands", flush=True)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), default="movie-maker", help="to tap about")
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--seed", default="0", help="of the taps, not of the dice")
    options = parser.parse_args()
    random = Random(options.seed)
    await tap_about(options.game, options.steps, random)
    await play_out("movie-maker", lambda visitor: play_movie_maker(visitor, random))
    await play_out("casting", play_casting)


if __name__ == "__main__":
    asyncio.run(main())
