"""Use the demo for a long time in the system's Chromium, and fail if it loses a tap.

Run with `python3 run.py python -m scripts.demo_taps`, while something else keeps the machine busy.
"""

import argparse
import asyncio
import os
import time
from collections import Counter
from random import Random
from statistics import fmean

from discord import InteractionType

from bot.demo.running import running
from bot.registry import GAMES
from bot.store import Status
from tests.bot.demo.browser import visiting
from tests.bot.demo.tapping import Tapper
from tests.bot.demo.whole_games import play_casting, play_movie_maker


async def tap_about(game, steps, random):
    async with running(GAMES[game]) as demo, visiting(demo.address) as visitor:
        await demo.clients["Bob"].send(demo.simulation.channel, "/game join")
        await visitor.press("Start")
        tapper, began, loads = Tapper(visitor, demo, random), time.time(), []
        for _ in range(steps):
            await tapper.step()
            loads.append(os.getloadavg()[0])
        demo.simulation.env.raise_errors()
    print(
        f"{game}: {tapper.taps} taps and {tapper.switches} switches of member in "
        f"{time.time() - began:.0f} s, at a load of {fmean(loads):.1f} on {os.cpu_count()} cores; "
        "none lost, and no reload",
        flush=True,
    )


async def play_out(game, play):
    async with running(GAMES[game]) as demo, visiting(demo.address) as visitor:
        simulation = demo.simulation
        await play(visitor)
        async with simulation.bot.store.transaction() as db:
            table = await db.tables.latest_in(simulation.channel.id)
            log = await db.log.entries(table.id)
        simulation.env.raise_errors()
    assert table.status is Status.FINISHED
    kinds = {one.id: one.type for one in simulation.env.backend.interactions.values()}
    moves = Counter(
        kinds[entry.interaction_id] == InteractionType.application_command.value
        for entry in log
        if entry.made_by == "person" and entry.interaction_id
    )
    typed, tapped = moves[True], moves[False]
    assert typed, "no typed command made a move"
    assert tapped, "no button made a move"
    print(f"{game}: played to its end, {tapped} moves by button and {typed} typed", flush=True)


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
