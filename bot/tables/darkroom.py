"""Where the pictures for public messages are drawn: in threads, or in processes of their own.

Drawing holds the GIL for much of its time, so only a process puts a second core to work. It can
also be killed if it hangs, and keeps a crash in the font or image code away from the games.
"""

import asyncio
import logging
import pickle
import struct
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

from bot.game import AnyGame, Words
from engine.core.export import AnyRules
from renders.picture import Picture

log = logging.getLogger(__name__)

Scene: TypeAlias = Mapping[str, Any]

LONGEST_DRAWING = 30  # seconds, a process's start included
LENGTH = struct.Struct("!I")  # goes before each pickle in the pipes
_THREADS = 2  # more would fight over the GIL, and one would keep every table behind a slow map


class Spoiled(Exception):
    """A drawing process could not give a picture."""


def draw(game: AnyGame, rules: AnyRules, words: Words, scene: Scene) -> list[Picture]:
    view = rules.spectate(scene["position"])
    if "scores" in scene:
        return game.finale(view, words, scene["scores"])
    return game.illustrate(view, words, rules.events.validate_python(scene["events"]))


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return LENGTH.pack(len(pickled)) + pickled


class Darkroom:
    def __init__(self) -> None:
        self._threads = asyncio.Semaphore(_THREADS)
        self.benches: list[Bench] = []
        self._free: asyncio.Queue[Bench] = asyncio.Queue()

    async def add_processes(self, count: int) -> None:
        """They start now, so as to be ready by the first move. With none, threads are used."""
        for _ in range(count):
            self.benches.append(bench := Bench())
            self._free.put_nowait(bench)
            await bench.start()

    async def close(self) -> None:
        for bench in self.benches:
            await bench.stop()

    async def develop(
        self, game: AnyGame, rules: AnyRules, words: Words, scene: Scene
    ) -> list[Picture]:
        if not self.benches:
            async with self._threads:
                return await asyncio.to_thread(draw, game, rules, words, scene)
        bench = await self._free.get()
        try:
            return await bench.develop(framed((_packed(rules), words, scene)))
        finally:
            self._free.put_nowait(bench)


class Bench:
    """One drawing process, which is replaced when it dies or hangs.

    A `ProcessPoolExecutor` would wait for ever on one that died in the middle of its answer.
    """

    def __init__(self) -> None:
        self.process: Process | None = None

    async def start(self) -> Process:
        # In a session of its own, so that Ctrl-C is for the bot alone to answer.
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.tables.printer"),
            stdin=PIPE,
            stdout=PIPE,
            limit=2**22,
            start_new_session=True,
        )
        return self.process

    async def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    async def develop(self, job: bytes) -> list[Picture]:
        try:
            answer = await self._exchange(job)
        except (EOFError, ConnectionError):
            log.warning("A drawing process has died, so another is started")
            answer = await self._exchange(job)
        if isinstance(answer, str):
            raise Spoiled(answer)
        return answer

    async def _exchange(self, job: bytes) -> list[Picture] | str:
        process = self.process or await self.start()
        assert process.stdin
        assert process.stdout
        try:
            async with asyncio.timeout(LONGEST_DRAWING):
                process.stdin.write(job)
                (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
                answer: list[Picture] | str = pickle.loads(await process.stdout.readexactly(length))
        except BaseException:
            await self.stop()  # or what is left of this answer would be taken for the next
            raise
        return answer


@lru_cache(maxsize=64)
def _packed(rules: AnyRules) -> bytes:
    return pickle.dumps((rules.game, rules.pinned()))
