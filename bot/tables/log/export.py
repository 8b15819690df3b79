"""A table's game as files to download."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.messages.controls import Download, Reply
from bot.store import Entry
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import replay
from bot.tables.log.history import History
from engine.core.export import AnyRecord, Export
from engine.core.match import Move, Record, TakeBack


async def export_of(
    history: History, loader: GameLoader, loaded: LoadedTable
) -> tuple[Download, Reply | None]:
    """The export, and the game's script if it has one."""
    entries, texts = await history.entries(loaded.table), await loader.texts(loaded.table)
    return await asyncio.to_thread(_export_and_script, replace(loaded, texts=texts), entries)


async def script_of(history: History, loader: GameLoader, loaded: LoadedTable) -> Reply | None:
    entries, texts = await history.entries(loaded.table), await loader.texts(loaded.table)
    loaded = replace(loaded, texts=texts)
    return await asyncio.to_thread(lambda: _script(loaded, record_of(loaded, entries)))


def record_of(loaded: LoadedTable, entries: Sequence[Entry]) -> AnyRecord:
    """The moves that stand, given the whole log."""
    table, moves = loaded.table, [_move(loaded, entry) for entry in replay.standing(entries)]
    opening = next(loaded.events_of(entry) for entry in entries if entry.events is not None)
    return Record(loaded.rules, table.seed, table.salt, opening, moves, loaded.state)


def _move(loaded: LoadedTable, entry: Entry) -> Move[Any, Any]:
    return Move(entry.seat or 0, loaded.action_of(entry), loaded.events_of(entry))


def _export_and_script(
    loaded: LoadedTable, entries: Sequence[Entry]
) -> tuple[Download, Reply | None]:
    table, record = loaded.table, record_of(loaded, entries)
    made = dict(zip((one.number for one in replay.standing(entries)), record.moves, strict=True))
    standing: list[Entry] = []
    everything: list[Move[Any, Any] | TakeBack] = []
    for entry in entries:
        if entry.action is not None:
            standing.append(entry)
            everything.append(made.get(entry.number) or _move(loaded, entry))
        elif entry.back_to is not None:
            everything.append(TakeBack(replay.drop_after(standing, entry.back_to)))

    stopped, words = not table.live, loaded.table_view().words
    export = Export.of(record, words.names, stopped=stopped, history=everything)
    texts = [text for _, text in sorted(loaded.texts.items())]
    export = export.model_copy(update={"texts": texts, "standings": list(words.standings)})
    content = export.model_dump_json().encode()
    return Download(f"{table.game}-{table.id}.json", content), _script(loaded, record)


def _script(loaded: LoadedTable, record: AnyRecord) -> Reply | None:
    events = [*record.opening, *(event for move in record.moves for event in move.events)]
    return loaded.game.writing.script(loaded.table_view(), events)
