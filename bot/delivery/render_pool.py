"""Where the pictures for public messages are drawn: in threads, or in processes of their own.

Drawing holds the GIL for much of its time, so only a process puts a second core to work. It can
also be killed if it hangs, and keeps a crash in the font or image code away from the games.
"""

import asyncio
from contextlib import nullcontext
from typing import NamedTuple

from bot.game import AnyGame, PictureSpec, Words
from bot.workers import Worker
from engine.core.export import AnyRules
from renders.picture import Picture

LONGEST_RENDER = 30  # seconds, a process's start included
_THREADS = 2  # more would fight over the GIL, and one would keep every table behind a slow map


class RenderJob(NamedTuple):
    rules: AnyRules
    words: Words
    spec: PictureSpec


class RenderPool:
    def __init__(self) -> None:
        self._threads = asyncio.Semaphore(_THREADS)
        self._other_pictures = asyncio.Lock()
        self.workers: list[Worker] = []
        self._free: asyncio.Queue[Worker] = asyncio.Queue()

    async def add_processes(self, module: str, count: int) -> None:
        """Start processes that run `module`, so that they are ready. With none, threads draw."""
        for _ in range(count):
            self.workers.append(worker := Worker(module))
            self._free.put_nowait(worker)
            await worker.start()

    async def close(self) -> None:
        for worker in self.workers:
            await worker.stop()

    async def render(
        self, game: AnyGame, rules: AnyRules, words: Words, spec: PictureSpec
    ) -> list[Picture]:
        """Only one picture that is not a move's queues at a time, so no move waits for many."""
        is_for_move = "events" in spec and "only" not in spec
        async with nullcontext() if is_for_move else self._other_pictures:
            return await self._render(game, rules, words, spec)

    async def _render(
        self, game: AnyGame, rules: AnyRules, words: Words, spec: PictureSpec
    ) -> list[Picture]:
        if not self.workers:
            async with self._threads:
                return await asyncio.to_thread(game.pictures.draw, rules, words, spec)
        worker = await self._free.get()
        try:
            drawn: list[Picture] = await worker.run(RenderJob(rules, words, spec), LONGEST_RENDER)
        finally:
            self._free.put_nowait(worker)
        return drawn
