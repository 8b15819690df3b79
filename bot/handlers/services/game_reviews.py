"""Analysing a game that is over, once for all the pages and readers of its review."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from pydantic import JsonValue, ValidationError

from bot.delivery.render_pool import RenderPool
from bot.game import PictureSpec
from bot.game.review import LoggedMove, Review, ReviewedGame, Section
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import replay
from bot.tables.log.export import record_of
from bot.tables.log.history import History
from bot.thinking.fair_queue import Requester, Urgency
from bot.thinking.pool import ThinkingPool, before_queueing
from engine.core import Refused
from renders.picture import Picture

log = logging.getLogger(__name__)

_GAMES_KEPT = 12  # at under a megabyte each


@dataclass(slots=True)
class _Analysed:
    analysis: Any
    moves: list[LoggedMove]
    # The last pictures drawn. A request has the names, so one that is erased is not shown again.
    request: tuple[str, JsonValue] | None = None  # with the code of its language
    pictures: tuple[Picture, ...] = ()


class GameReviews:
    def __init__(
        self, loader: GameLoader, history: History, thinking: ThinkingPool, drawing: RenderPool
    ) -> None:
        self._loader = loader
        self._history = history
        self._thinking = thinking
        self._drawing = drawing
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by table
        self._kept: dict[Hashable, _Analysed] = {}  # the last to be read comes last

    async def section(
        self,
        loaded: LoadedTable,
        review: Review[Any, Any],
        write: Callable[[ReviewedGame[Any, Any]], Section],
        reader_id: int,
    ) -> tuple[Section, tuple[Picture, ...]]:
        """A section of a game's review, and its pictures. A game's readers take turns."""
        before_queueing.get()()
        async with self._locks.setdefault(loaded.table.id, asyncio.Lock()):
            kept = await self._analysed(loaded, review)
            table = replace(loaded, texts=await self._loader.texts(loaded.table)).table_view()
            game = ReviewedGame(table, loaded.rules, kept.analysis, kept.moves, reader_id)
            section = await asyncio.to_thread(write, game)
            if section.picture is None:
                return section, ()
            if (request := (table.say.code, section.picture)) != kept.request:
                position = loaded.rules.publish(loaded.state)
                spec: PictureSpec = {"position": position, "request": section.picture}
                drawn = await self._drawing.render(loaded.game, loaded.rules, table.words, spec)
                kept.request, kept.pictures = request, tuple(drawn)
            return section, kept.pictures

    async def _analysed(self, loaded: LoadedTable, review: Review[Any, Any]) -> _Analysed:
        key = loaded.table.id, loaded.table.moves, loaded.table.snapshot  # an id can be reused
        kept = self._kept.pop(key, None) or await self._analyse(loaded, review)
        self._kept[key] = kept
        if len(self._kept) > _GAMES_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept

    async def _analyse(self, loaded: LoadedTable, review: Review[Any, Any]) -> _Analysed:
        table = loaded.table
        entries = await self._history.entries(table)
        requester = Requester(table.guild_id, table.id, Urgency.AWAITED)
        try:
            record = await asyncio.to_thread(record_of, loaded, entries)
            analysis = await self._thinking.run(requester, partial(review.analyse, record))
        except (Refused, ValidationError):
            log.warning("Table %d: its log does not replay, so it has no review", table.id)
            raise Refused("I cannot replay this game's log, so I cannot review it.") from None
        moves = [LoggedMove(move.number, move.made_by) for move in replay.standing(entries)]
        return _Analysed(analysis, moves)
