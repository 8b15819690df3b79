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
from contextlib import suppress
from functools import lru_cache

from bot.game import AnyGame, PictureSpec, Words
from engine.core.export import AnyRules
from renders.picture import Picture

log = logging.getLogger(__name__)

LONGEST_RENDER = 30  # seconds, a process's start included
LENGTH = struct.Struct("!I")  # goes before each pickle in the pipes
_THREADS = 2  # more would fight over the GIL, and one would keep every table behind a slow map


class RenderError(Exception):
    """A drawing process could not give a picture."""


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return LENGTH.pack(len(pickled)) + pickled


class RenderPool:
    def __init__(self) -> None:
        self._threads = asyncio.Semaphore(_THREADS)
        self.workers: list[RenderWorker] = []
        self._free: asyncio.Queue[RenderWorker] = asyncio.Queue()

    async def add_processes(self, module: str, count: int) -> None:
        """Start processes that run `module`, so that they are ready. With none, threads draw."""
        for _ in range(count):
            self.workers.append(worker := RenderWorker(module))
            self._free.put_nowait(worker)
            await worker.start()

    async def close(self) -> None:
        for worker in self.workers:
            await worker.stop()

    async def render(
        self, game: AnyGame, rules: AnyRules, words: Words, spec: PictureSpec
    ) -> list[Picture]:
        if not self.workers:
            async with self._threads:
                return await asyncio.to_thread(game.pictures.draw, rules, words, spec)
        worker = await self._free.get()
        try:
            return await worker.render(framed((_pack_rules(rules), words, spec)))
        finally:
            self._free.put_nowait(worker)


class RenderWorker:
    """A drawing process, which is replaced when it dies or hangs.

    A `ProcessPoolExecutor` would wait for ever on one that died in the middle of its answer.
    """

    def __init__(self, module: str) -> None:
        self._module = module
        self.process: Process | None = None

    async def start(self) -> Process:
        # In a session of its own, so that Ctrl-C is for the bot alone to answer.
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", self._module),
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
            assert process.stdin
            assert process.stdout
            process.stdin.close()
            await process.stdout.read()
            await process.wait()

    async def render(self, job: bytes) -> list[Picture]:
        try:
            answer = await self._exchange(job)
        except (EOFError, ConnectionError):
            log.warning("A drawing process has died, so another is started")
            answer = await self._exchange(job)
        if isinstance(answer, str):
            raise RenderError(answer)
        return answer

    async def _exchange(self, job: bytes) -> list[Picture] | str:
        process = self.process or await self.start()
        assert process.stdin
        assert process.stdout
        try:
            async with asyncio.timeout(LONGEST_RENDER):
                if process.stdin.is_closing():  # uvloop would raise a bare RuntimeError
                    raise BrokenPipeError
                process.stdin.write(job)
                (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
                answer: list[Picture] | str = pickle.loads(await process.stdout.readexactly(length))
        except BaseException:
            await self.stop()  # or what is left of this answer would be taken for the next
            raise
        return answer


@lru_cache(maxsize=64)
def _pack_rules(rules: AnyRules) -> bytes:
    return pickle.dumps((rules.game, rules.version, rules.pinned()))
