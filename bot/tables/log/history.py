"""Reading what has happened at a table, at the cost of the part that is read."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.messages.text import clip
from bot.store import Entry, StoreError, Table
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import log_size, narration, replay
from bot.tables.log.log_size import EMPTY_LOG, LOG_PAGE


class Cursor(NamedTuple):
    """The place just before a line of a log entry."""

    entry: int
    line: int = 0


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    earlier: Cursor | None  # where it starts, if anything comes before it
    later: Cursor | None  # where it ends, if anything comes after it


class History:
    def __init__(self, store: Store, loader: GameLoader) -> None:
        self._store = store
        self._loader = loader

    async def entries(self, table: Table, first: int = 0) -> list[Entry]:
        """The log from an entry on. Other tables' moves get their turn while it is read."""
        entries: list[Entry] = []
        for size in replay.read_sizes():
            first = entries[-1].number + 1 if entries else first
            async with self._store.transaction() as db:
                entries += (more := await db.log.between(table.id, first, table.moves, size))
            if len(more) < size:
                break
        return entries

    async def opening(self, table: Table) -> list[Entry]:
        """The entry that dealt the game, if it is the log's first."""
        async with self._store.transaction() as db:
            return [one for one in await db.log.between(table.id, 1, 1, 1) if one.has_events]

    def latest_moves(self, table: Table, after: int = 0) -> AsyncIterator[Entry]:
        """The moves that stand, newest first, back to a log number."""
        return replay.standing_backwards(self._store, table.id, table.moves, after + 1)

    async def standing_moves(self, loaded: LoadedTable, action: Any) -> list[Entry]:
        """The moves that made this action and have not been taken back, oldest first."""
        table, stored = loaded.table, loaded.rules.actions.dump_json(action).decode()
        async with self._store.transaction() as db:
            return replay.standing(await db.log.with_action_or_undo(table.id, stored, table.moves))

    async def latest_seen(self, table: Table, most: int) -> list[Entry]:
        """The newest entries, newest first, without the secret moves that the table never saw."""
        async with self._store.transaction() as db:
            return await db.log.between(
                table.id, 0, table.moves, most, newest_first=True, public_only=True
            )

    async def seen_count(self, table: Table) -> int:
        """How far the log has come, in a figure that gives no secret move away."""
        async with self._store.transaction() as db:
            return await db.log.public_count(table.id)

    async def state_at(self, loaded: LoadedTable, number: int) -> replay.Replayed:
        return await replay.state_at(self._store, loaded, number)

    async def narrate(self, loaded: LoadedTable, entries: Sequence[Entry]) -> list[list[str]]:
        """The lines that tell each of these entries."""
        since_fork = await self._since_fork(loaded, entries)
        loaded = await self._loader.with_texts_of(loaded, [*since_fork, *entries])
        return await asyncio.to_thread(_narrate, loaded, entries, since_fork)

    async def page_before(
        self, loaded: LoadedTable, end: Cursor | None = None, room: int = LOG_PAGE, first: int = 0
    ) -> Page:
        """The most lines that fit and that end at a cursor, or else at the newest.

        Entries before number `first` are left out.
        """
        last = Cursor(loaded.table.moves + 1) if end is None else end
        lines = self._lines(loaded, first, last.entry, newest_first=True)
        shown, more = await _fill((line async for line in lines if line[0] < last), room)
        text = "\n".join(line for _, line in reversed(shown))
        return Page(text, shown[-1][0] if more else None, end)

    async def page_after(self, loaded: LoadedTable, start: Cursor) -> Page:
        lines = self._lines(loaded, start.entry, loaded.table.moves, newest_first=False)
        shown, more = await _fill((line async for line in lines if line[0] >= start), LOG_PAGE)
        if more is None:
            return await self.page_before(loaded)  # the newest page is always a full one
        return Page("\n".join(line for _, line in shown), start, more)

    async def page_count(self, loaded: LoadedTable) -> int:
        """In the table's language, so only an estimate in another. An old log is counted once."""
        table, loaded = loaded.table, replace(loaded, reader=None)
        if (size := table.log_size) is None:
            size = EMPTY_LOG
            async for _, line in self._lines(loaded, 0, table.moves, newest_first=False):
                size = log_size.with_lines(size, [line])
            with suppress(StoreError):  # the log can be read even when the disk is full
                async with self._store.transaction() as db:
                    await db.tables.save_log_size(table, size)
        return size[0]

    async def _since_fork(self, loaded: LoadedTable, entries: Sequence[Entry]) -> list[Entry]:
        """If any of these was undone, the log from where that undo went back to, up to them."""
        if not (entries and loaded.game.wording.recall):
            return []
        table_id, numbers = loaded.table.id, [entry.number for entry in entries]
        first, last = min(numbers), max(numbers)
        async with self._store.transaction() as db:
            if (fork := await db.log.undone_back_to(table_id, first, last)) is None:
                return []
            return await db.log.between(table_id, fork + 1, last, last - fork, public_only=True)

    async def _lines(
        self, loaded: LoadedTable, first: int, last: int, *, newest_first: bool
    ) -> AsyncIterator[tuple[Cursor, str]]:
        last = min(last, loaded.table.moves)
        for size in replay.read_sizes():
            async with self._store.transaction() as db:
                entries = await db.log.between(
                    loaded.table.id, first, last, size, newest_first=newest_first, public_only=True
                )
            for entry, lines in zip(entries, await self.narrate(loaded, entries), strict=True):
                placed = [(Cursor(entry.number, index), line) for index, line in enumerate(lines)]
                for line in reversed(placed) if newest_first else placed:
                    yield line
            if len(entries) < size:
                return
            if newest_first:
                last = entries[-1].number - 1
            else:
                first = entries[-1].number + 1


def _narrate(
    loaded: LoadedTable, entries: Sequence[Entry], since_fork: Sequence[Entry]
) -> list[list[str]]:
    """The lines of each entry, with names as they were when it was made."""
    view, views = loaded.view() if since_fork else None, {}
    if recall := loaded.game.wording.recall:
        for entry in since_fork:
            view = views[entry.number] = recall(view, loaded.events_of(entry))
    return [narration.entry_lines(loaded, entry, views.get(entry.number)) for entry in entries]


async def _fill(
    lines: AsyncIterator[tuple[Cursor, str]], room: int
) -> tuple[list[tuple[Cursor, str]], Cursor | None]:
    """The lines that fit, and the place of the first that does not."""
    shown: list[tuple[Cursor, str]] = []
    used = -1  # the first line needs no break before it
    async for cursor, whole in lines:
        line = clip(whole, room)
        if (used := used + 1 + len(line)) > room:
            return shown, cursor
        shown.append((cursor, line))
    return shown, None
