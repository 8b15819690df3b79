"""A real bot in a process of its own."""

import asyncio
import time
from multiprocessing import get_context, set_forkserver_preload
from pathlib import Path
from typing import Self

from bot.bench import bot_main
from bot.bench.fake_discord import FakeDiscord
from bot.bench.usage import Usage, usage_of
from bot.hosting.failure import Failure

_LONGEST_START = 120  # seconds
_LONGEST_STOP = 30
_NO_WORKERS = {"BACKLOT_DRAWING_PROCESSES": "0", "BACKLOT_THINKING_PROCESSES": "0"}


class BotProcess:
    """Connected to the fake Discord at the start of an `async with` block, and gone by its end.

    A `cold` one is a new interpreter with the default settings. Any other starts at once: it is
    forked from one that has done the imports and drawn a picture of each game, but has never
    opened a database, and it draws and thinks in its own threads.
    """

    def __init__(self, discord: FakeDiscord, database: Path, *, cold: bool = False) -> None:
        self.log = database.with_suffix(".log")
        self._discord = discord
        set_forkserver_preload([bot_main.__name__, "bot.bench.preload"])
        context = get_context("spawn") if cold else get_context("forkserver")
        settings = {} if cold else _NO_WORKERS
        self._process = context.Process(
            target=bot_main.run, args=(discord.address, database, self.log, settings)
        )

    async def __aenter__(self) -> Self:
        try:
            await self.launch()
            await self.connected()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.stop()

    async def launch(self) -> None:
        self._sessions = self._discord.gateway.sessions
        self.launched_at = time.monotonic()
        await asyncio.to_thread(self._process.start)

    async def connected(self) -> None:
        gateway = self._discord.gateway
        while not await self._discord.until(
            lambda: gateway.sessions > self._sessions and gateway.connected, 0.5
        ):
            self.check_alive()
            if time.monotonic() > self.launched_at + _LONGEST_START:
                raise self._failure("did not connect")

    def check_alive(self) -> None:
        if not self._process.is_alive():
            raise self._failure("stopped")

    @property
    def pid(self) -> int:
        return self._process.pid or 0

    def usage(self) -> Usage:
        self.check_alive()
        return usage_of(self.pid)

    async def stop(self) -> int | None:
        """Send SIGTERM, and return the exit status. A bot that takes too long is killed."""
        if self._process.is_alive():
            self._process.terminate()
            await asyncio.to_thread(self._process.join, _LONGEST_STOP)
        await self.kill()
        return self._process.exitcode

    async def kill(self) -> None:
        if self._process.is_alive():
            self._process.kill()
            await asyncio.to_thread(self._process.join)

    def _failure(self, what: str) -> Failure:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return Failure(f"the bot under test {what}: {lines[-1] if lines else 'it logged nothing'}")
