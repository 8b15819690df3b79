"""What runs in the bot's process: the real bot, and the readings that are taken of it.

Every time is processor time, so a busy machine does not stretch it.
"""

import asyncio
import gc
import logging
import selectors
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any

import discord

from bot import render_worker
from bot.app import Backlot, create_bot
from bot.bench.bot_main import use_fake_discord
from bot.clock import SystemClock
from bot.handlers import responding
from bot.store.database import Transaction

_GATEWAY_TASKS = ("Backlot.connect", "Shard.worker")
_RULES_PACKAGES = ("engine.", "renders.")
_WORDING = "engine.core.phrases"  # no rule, but how every answer is written


@dataclass(slots=True)
class Reading:
    """What the bot has done since the reading before. Times are in seconds."""

    cpu: float = 0  # in all its threads and processes, but for collecting garbage
    collecting: float = 0  # garbage, which falls on any command by chance
    hold: float = 0  # the longest turn of the event loop
    transaction: float = 0  # the longest, for which no other table could use the database
    complaints: list[str] = field(default_factory=list)  # refusals, warnings and faults
    # For each function of the rules that ran on the event loop, the calls that it led to.
    rules_calls: Counter[str] = field(default_factory=Counter)


def run(address: str, database: Path, pipe: Connection, *, count_calls: bool) -> None:
    """Serve the fake Discord, and answer each message on the pipe with a `Reading`."""
    use_fake_discord(address)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    gc.freeze()  # as the `backlot` command does
    meter = _Meter()
    runner = asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(_TimedSelector(meter)))
    with suppress(EOFError, ConnectionError, KeyboardInterrupt), runner:
        runner.run(_serve(database, pipe, meter, count_calls=count_calls))


class _Meter(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self._collecting_since = 0.0
        self._in_rules: FrameType | None = None

    def take_reading(self) -> Reading:
        reading, self.reading = self.reading, Reading()
        return reading

    def emit(self, record: logging.LogRecord) -> None:
        self.reading.complaints.append(self.format(record))

    def on_collection(self, phase: str, details: object) -> None:
        if phase == "start":
            self._collecting_since = time.thread_time()
        else:
            self.reading.collecting += time.thread_time() - self._collecting_since

    def on_call(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "return" and frame is self._in_rules:
            self._in_rules = None
        elif event == "call":
            module = str(frame.f_globals.get("__name__"))
            if not self._in_rules and module.startswith(_RULES_PACKAGES) and module != _WORDING:
                self._in_rules = frame
            if first := self._in_rules:
                caller = first.f_back.f_code.co_qualname if first.f_back else ""
                self.reading.rules_calls[f"{first.f_code.co_qualname} from {caller}"] += 1

    @asynccontextmanager
    async def timed(
        self, transaction: Callable[[], AbstractAsyncContextManager[Transaction]]
    ) -> AsyncIterator[Transaction]:
        async with transaction() as db:
            began = time.process_time()
            yield db
        self.reading.transaction = max(self.reading.transaction, time.process_time() - began)


class _TimedSelector(selectors.DefaultSelector):
    """Times the event loop's thread from one look at its sockets to the next."""

    def __init__(self, meter: _Meter) -> None:
        super().__init__()
        self._meter = meter
        self._looked_at = time.thread_time()

    def select(self, timeout: float | None = None) -> Any:
        reading = self._meter.reading
        reading.hold = max(reading.hold, time.thread_time() - self._looked_at)
        try:
            return super().select(timeout)
        finally:
            self._looked_at = time.thread_time()


class _WatchfulClock(SystemClock):
    """Knows which tasks are only waiting for a later time."""

    def __init__(self) -> None:
        self._sleepers: set[asyncio.Task[Any] | None] = set()
        self._fell_asleep: asyncio.Future[None] | None = None

    async def sleep(self, seconds: float) -> None:
        self._sleepers.add(task := asyncio.current_task())
        if self._fell_asleep and not self._fell_asleep.done():
            self._fell_asleep.set_result(None)
        try:
            await super().sleep(seconds)
        finally:
            self._sleepers.discard(task)

    async def until_idle(self) -> None:
        """Wait for all that an interaction set going: its posts, pictures and new tables."""
        while busy := [
            task
            for task in asyncio.all_tasks() - self._sleepers - {asyncio.current_task()}
            if getattr(task.get_coro(), "__qualname__", "") not in _GATEWAY_TASKS
        ]:
            self._fell_asleep = asyncio.Future()
            await asyncio.wait([*busy, self._fell_asleep], return_when=asyncio.FIRST_COMPLETED)


async def _serve(database: Path, pipe: Connection, meter: _Meter, *, count_calls: bool) -> None:
    clock, asked = _WatchfulClock(), asyncio.Event()
    asyncio.get_running_loop().add_reader(pipe, asked.set)
    async with create_bot(database, clock=clock) as bot:
        await bot.render_pool.add_processes(render_worker.__name__, 1)  # as `backlot run` does
        await bot.services.thinking_pool.start_processes(1)
        await bot.login("loopback")
        connection = asyncio.create_task(bot.connect())
        try:
            await bot.wait_until_ready()
            _attach(meter, bot)
            sys.setprofile(meter.on_call if count_calls else None)  # for this thread alone
            while await asked.wait():
                asked.clear()
                if pipe.poll():  # the loop may report one request twice
                    pipe.recv()
                    await clock.until_idle()
                    pipe.send(meter.take_reading())
        finally:
            sys.setprofile(None)
            connection.cancel()


def _attach(meter: _Meter, bot: Backlot) -> None:
    gc.callbacks.append(meter.on_collection)
    logging.getLogger("bot").addHandler(meter)
    # Over loopback a heartbeat is answered before discord.py has noted it, which it takes for lag.
    logging.getLogger("discord.gateway").setLevel(logging.ERROR)
    responding.log.setLevel(logging.DEBUG)  # at which it tells of refusals
    transaction = bot.store.transaction
    bot.store.transaction = lambda: meter.timed(transaction)  # type: ignore[method-assign]
