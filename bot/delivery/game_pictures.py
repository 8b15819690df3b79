"""Drawing a whole game on request: its replay, or its last pictures."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.render_pool import RenderPool
from bot.game import PictureSpec, Words
from bot.game.storyboard import storyboard
from bot.messages.controls import MOST_PICTURES
from bot.store import Status
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log.export import record_of
from bot.tables.log.history import History
from bot.tables.log.replay import standing
from bot.tables.results import ending
from bot.tables.results.posts import final_picture, result_picture
from engine.core import Refused
from renders.animation import animate
from renders.picture import Picture

MOST_WAITING = 6  # requests, the one being drawn included
_REPLAYS_KEPT = 3  # a result in the results channel has many ask for the same one


class GamePictures:
    """Serves one request at a time, a picture at a time, so that live tables' get their turn."""

    def __init__(self, loader: GameLoader, history: History, render_pool: RenderPool) -> None:
        self._loader = loader
        self._history = history
        self._render_pool = render_pool
        self._lock = asyncio.Lock()
        self._waiting: set[int] = set()  # user ids
        self._replays: dict[tuple[object, ...], bytes] = {}

    async def replay(self, loaded: LoadedTable, user_id: int) -> bytes:
        """A GIF."""
        table, words = loaded.table, await self._words(loaded)
        # With the words, so that what has been erased is never shown again.
        key = (
            table.id,
            table.moves,
            words.say.code,
            hash((table.former, table.result, *words.names, *words.texts.items())),
        )
        if kept := self._replays.get(key):
            return kept
        async with self._turn(user_id):
            if key not in self._replays:
                self._replays[key] = await self._animate(loaded, words)
                if len(self._replays) > _REPLAYS_KEPT:
                    del self._replays[next(iter(self._replays))]
            return self._replays[key]

    async def last_pictures(self, loaded: LoadedTable, user_id: int) -> list[Picture]:
        """The pictures that a finished game ended with, or those of a stopped one as it stood."""
        async with self._turn(user_id):
            words, position = await self._words(loaded), loaded.rules.publish(loaded.state)
            specs: list[PictureSpec] = [{"position": position, "events": []}]
            entries = await self._history.entries(loaded.table)
            if loaded.table.status is Status.FINISHED:
                specs.append(await asyncio.to_thread(ending.last_pictures, loaded, entries))
            has_final = loaded.table.status is Status.FINISHED or loaded.table.result
            if has_final and loaded.game.pictures.final:
                specs.insert(0, final_picture(loaded))
            if loaded.table.result and loaded.game.pictures.awards:
                awards = await asyncio.to_thread(result_picture, loaded, entries)
                specs[:0] = [awards] if awards else []
            pictures = [one for spec in specs for one in await self._draw(loaded, words, spec)]
        return list({picture.png: picture for picture in pictures}.values())[:MOST_PICTURES]

    @asynccontextmanager
    async def _turn(self, user_id: int) -> AsyncIterator[None]:
        if user_id in self._waiting:
            raise Refused("I am still drawing what you last asked for. Ask again when it has come.")
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("I am drawing for several people already. Try again in a minute.")
        self._waiting.add(user_id)
        try:
            async with self._lock:
                yield
        finally:
            self._waiting.remove(user_id)

    async def _animate(self, loaded: LoadedTable, words: Words) -> bytes:
        entries = await self._history.entries(loaded.table)
        record = await asyncio.to_thread(record_of, loaded, entries)
        numbers = [0, *(move.number for move in standing(entries))]

        def names_at(move: int) -> list[str]:
            return loaded.table.as_of(numbers[move]).names

        frames = []
        for planned in await asyncio.to_thread(storyboard, loaded.game, record, words, names_at):
            (picture,) = await self._draw(loaded, planned.words, planned.spec)
            frames.append(planned.drawn(picture))
        return await asyncio.to_thread(animate, frames)

    async def _draw(self, loaded: LoadedTable, words: Words, spec: PictureSpec) -> list[Picture]:
        return await self._render_pool.render(loaded.game, loaded.rules, words, spec)

    async def _words(self, loaded: LoadedTable) -> Words:
        return Words.of(loaded.table, await self._loader.texts(loaded.table), loaded.say)
