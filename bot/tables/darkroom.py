"""Where the pictures for public messages are drawn: in threads, or in processes of their own.

Drawing holds the GIL for much of its time, so only a process puts a second core to work. It also
keeps a crash in the font or image code away from the games.
"""

import asyncio
import gc
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import lru_cache
from typing import Any, TypeAlias

from bot.game import AnyGame, Game, Words
from engine.core.export import AnyRules
from renders.picture import Picture

log = logging.getLogger(__name__)

Scene: TypeAlias = Mapping[str, Any]

_THREADS = 2  # more would fight over the GIL, and one would keep every table behind a slow map

_games: dict[str, AnyGame] = {}  # filled only in a drawing process


class Darkroom:
    def __init__(self, games: Iterable[AnyGame]) -> None:
        self._kinds = [type(game) for game in games]
        self._threads = asyncio.Semaphore(_THREADS)
        self._processes = 0
        self._pool: ProcessPoolExecutor | None = None

    def use_processes(self, count: int) -> None:
        """Start them now, so that they are ready by the first move. With none, use threads."""
        self.close()
        self._processes = count
        if count:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(count, spawn, _settle, (self._kinds,))
            for _ in range(count):
                self._pool.submit(int)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait=False, cancel_futures=True)

    async def develop(
        self, game: AnyGame, rules: AnyRules, words: Words, scene: Scene
    ) -> list[Picture]:
        """A process that has died is replaced, and the scene is given one more try."""
        try:
            return await self._attempt(game, rules, words, scene)
        except BrokenProcessPool:
            return await self._attempt(game, rules, words, scene)

    async def _attempt(
        self, game: AnyGame, rules: AnyRules, words: Words, scene: Scene
    ) -> list[Picture]:
        if (pool := self._pool) is None:
            async with self._threads:
                return await asyncio.to_thread(_draw, game, rules, words, scene)
        try:
            return await asyncio.wrap_future(pool.submit(_draw_apart, _packed(rules), words, scene))
        except BrokenProcessPool:
            if pool is self._pool:
                log.warning("A drawing process has died, so another is started")
                self.use_processes(self._processes)
            raise


def _draw(game: AnyGame, rules: AnyRules, words: Words, scene: Scene) -> list[Picture]:
    view = rules.spectate(scene["position"])
    if "scores" in scene:
        return game.finale(view, words, scene["scores"])
    return game.illustrate(view, words, rules.events.validate_python(scene["events"]))


def _draw_apart(packed: bytes, words: Words, scene: Scene) -> list[Picture]:
    return _draw(*_unpacked(packed), words, scene)


@lru_cache(maxsize=64)
def _packed(rules: AnyRules) -> bytes:
    return pickle.dumps((rules.game, rules.pinned()))


@lru_cache(maxsize=64)
def _unpacked(packed: bytes) -> tuple[AnyGame, AnyRules]:
    game, pinned = pickle.loads(packed)
    return _games[game], _games[game].rules.load(*pinned)


def _settle(kinds: Iterable[type[Game[Any, Any, Any]]]) -> None:
    """Set up a drawing process. It lives just as long as the bot, however that ends."""

    def follow_the_bot() -> None:
        if bot := multiprocessing.parent_process():
            bot.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_the_bot, daemon=True).start()
    _games.update((kind.rules.game, kind()) for kind in kinds)
    for game in _games.values():
        game.rehearse()
    gc.freeze()
