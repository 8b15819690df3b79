"""Drawing a whole game on request: its replay, or its last pictures."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.render_pool import RenderPool
from bot.game import PictureSpec, Words
from bot.game.storyboard import storyboard
from bot.messages.controls import MOST_PICTURES
from bot.store import Status
from bot.tables.loader import GameLoader
from bot.tables.log.export import record_of
from bot.tables.log.history import History
from bot.tables.log.replay import standing
from bot.tables.results import ending
from bot.tables.results.posts import final_picture
from bot.tables.session import Session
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

    async def replay(self, session: Session, user_id: int) -> bytes:
        """A GIF."""
        table, words = session.table, await self._words(session)
        # With the words, so that what has been erased is never shown again.
        key = (
            table.id,
            table.moves,
            hash((table.former, table.result, *words.names, *words.texts.items())),
        )
        if kept := self._replays.get(key):
            return kept
        async with self._turn(user_id):
            if key not in self._replays:
                self._replays[key] = await self._animate(session, words)
                if len(self._replays) > _REPLAYS_KEPT:
                    del self._replays[next(iter(self._replays))]
            return self._replays[key]

    async def last_pictures(self, session: Session, user_id: int) -> list[Picture]:
        """Those that a finished game ended with, or a stopped one as it stood."""
        async with self._turn(user_id):
            words, position = await self._words(session), session.rules.publish(session.state)
            specs: list[PictureSpec] = [{"position": position, "events": []}]
            if session.table.status is Status.FINISHED:
                entries = await self._history.entries(session.table)
                specs.append(await asyncio.to_thread(ending.last_pictures, session, entries))
            has_final = session.table.status is Status.FINISHED or session.table.result
            if has_final and session.game.pictures.final:
                specs.insert(0, final_picture(session))
            pictures = [one for spec in specs for one in await self._draw(session, words, spec)]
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

    async def _animate(self, session: Session, words: Words) -> bytes:
        entries = await self._history.entries(session.table)
        record = await asyncio.to_thread(record_of, session, entries)
        numbers = [0, *(move.number for move in standing(entries))]

        def names_at(move: int) -> list[str]:
            return session.table.as_of(numbers[move]).names

        frames = []
        for planned in await asyncio.to_thread(storyboard, session.game, record, words, names_at):
            (picture,) = await self._draw(session, planned.words, planned.spec)
            frames.append(planned.drawn(picture))
        return await asyncio.to_thread(animate, frames)

    async def _draw(self, session: Session, words: Words, spec: PictureSpec) -> list[Picture]:
        return await self._render_pool.render(session.game, session.rules, words, spec)

    async def _words(self, session: Session) -> Words:
        return Words.of(session.table, await self._loader.texts(session.table))
