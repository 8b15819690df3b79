"""A bot under test, and what each interaction with it has cost."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from bot.bench.commands import meter
from bot.bench.commands.meter import Reading
from bot.bench.fake_discord import Click, FakeDiscord
from bot.bench.usage import exact_cpu_seconds
from bot.hosting.failure import Failure

_LONGEST_WORK = 300  # seconds
_LONGEST_STOP = 10


class Case(NamedTuple):
    script: str
    handler: str  # such as "/bid", "/bid amount…" for its autocomplete, or "mm.bid"
    options: str = ""

    def __str__(self) -> str:
        return f"{self.handler} {self.options}".strip() + f" ({self.script})"


class Session:
    def __init__(self, discord: FakeDiscord, database: Path, pipe: Connection, pid: int) -> None:
        self.discord = discord
        self.database = database
        self.readings: list[tuple[Case, Reading]] = []
        self._pipe = pipe
        self._pid = pid
        self._cpu = 0.0

    async def measure(self, case: Case, interaction: Awaitable[Click]) -> Click:
        """Wait until the bot has done all that follows from an interaction, and keep the cost.

        A refusal is cheap, and must never be taken for a fast command.
        """
        click = await interaction
        if not await self.discord.until(lambda: click.acknowledged_at):
            raise Failure(f"{case} was not answered")
        reading = await self.read()
        if reading.complaints:
            said = [text for reply in click.replies for text in (reply.text, *reply.panel_texts)]
            raise Failure(f"{case} did not work: {' '.join([*said, *reading.complaints])}")
        is_suggesting = case.handler.endswith("…")
        if click.suggestions or not is_suggesting:
            self.readings.append((case, reading))
        return click

    async def read(self) -> Reading:
        try:
            self._pipe.send(None)
            if not await asyncio.to_thread(self._pipe.poll, _LONGEST_WORK):
                raise Failure("the bot under test never came to rest")
            reading: Reading = self._pipe.recv()
        except (EOFError, ConnectionError):
            raise Failure("the bot under test stopped") from None
        before, self._cpu = self._cpu, exact_cpu_seconds(self._pid)
        reading.cpu = self._cpu - before - reading.collecting
        return reading


@asynccontextmanager
async def session(
    discord: FakeDiscord, database: Path, *, count_calls: bool
) -> AsyncIterator[Session]:
    """The bot has a process of its own, so that the fake Discord adds nothing to its costs."""
    context = get_context("spawn")
    pipe, bots_pipe = context.Pipe()
    run = partial(meter.run, count_calls=count_calls)
    process = context.Process(target=run, args=(discord.address, database, bots_pipe))
    process.start()
    bots_pipe.close()
    try:
        started = Session(discord, database, pipe, process.pid or 0)
        await started.read()  # what starting cost
        yield started
    finally:
        pipe.close()  # which tells it to stop
        await asyncio.to_thread(process.join, _LONGEST_STOP)
        process.kill()
