"""A real bot that reports its CPU time and its event loop's gaps.

It has a process of its own, so the fake Discord adds nothing to its costs, and the benchmark's
data nothing to its garbage collections.
"""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import discord

from bot import render_worker
from bot.app import create_bot
from bot.bench.bot_main import use_fake_discord
from bot.bench.fake_discord import FakeDiscord
from bot.hosting.failure import Failure

_TICK = 0.001  # seconds
_LONGEST_STOP = 10


class Reading(NamedTuple):
    """What the bot has used since the reading before."""

    cpu_seconds: float  # of all the bot's threads, but not of the process that draws
    longest_gap: float  # between two ticks, or 0 if the ticker was off


class Meter:
    """The benchmark's end of the pipe to the bot."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    async def read(self, *, ticker: bool = False) -> Reading:
        """Take a reading. `ticker` has gaps measured until the next, at some cost in CPU time."""
        try:
            self._pipe.send(ticker)
            reading: Reading = await asyncio.to_thread(self._pipe.recv)
        except (EOFError, ConnectionError):
            raise Failure("the bot under test stopped") from None
        return reading


@asynccontextmanager
async def metered_bot(fake_discord: FakeDiscord, database: Path) -> AsyncIterator[Meter]:
    context = get_context("spawn")
    pipe, bots_pipe = context.Pipe()
    process = context.Process(target=_run, args=(fake_discord.address, database, bots_pipe))
    process.start()
    bots_pipe.close()
    try:
        meter = Meter(pipe)
        await meter.read()  # which fails at once if the bot could not start
        if not await fake_discord.until(lambda: fake_discord.gateway.connected):
            raise Failure("the bot under test did not connect")
        yield meter
    finally:
        pipe.close()  # which tells it to stop
        await asyncio.to_thread(process.join, _LONGEST_STOP)
        process.kill()


def _run(address: str, database: Path, pipe: Connection) -> None:
    use_fake_discord(address)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    gc.freeze()  # as the `backlot` command does
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        asyncio.run(_serve(database, pipe))


async def _serve(database: Path, pipe: Connection) -> None:
    async with create_bot(database) as bot:
        await bot.render_pool.add_processes(render_worker.__name__, 1)  # as `backlot run` does
        await bot.login("loopback")
        connection = asyncio.create_task(bot.connect())
        try:
            await _give_readings(pipe)
        finally:
            connection.cancel()


async def _give_readings(pipe: Connection) -> None:
    asked = asyncio.Event()
    asyncio.get_running_loop().add_reader(pipe, asked.set)
    ticker = False
    while True:
        began, longest_gap = time.process_time(), 0.0
        while ticker and not asked.is_set():
            last_tick = time.perf_counter()
            await asyncio.sleep(_TICK)
            longest_gap = max(longest_gap, time.perf_counter() - last_tick)
        await asked.wait()
        reading = Reading(time.process_time() - began, longest_gap)
        asked.clear()
        # The loop may report one request twice, so there may be none to read.
        if pipe.poll():
            ticker = pipe.recv()
            pipe.send(reading)
