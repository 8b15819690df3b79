"""A table's game as files to download."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.messages.controls import Download
from bot.store import Entry, Status
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import replay
from bot.tables.log.history import History
from engine.core.export import AnyRecord, Export
from engine.core.match import Move, Record, TakeBack


async def export_files(history: History, loader: GameLoader, loaded: LoadedTable) -> list[Download]:
    """The export, and then the game's script if it has one."""
    entries, texts = await history.entries(loaded.table), await loader.texts(loaded.table)
    return await asyncio.to_thread(_files, replace(loaded, texts=texts), entries)


def record_of(loaded: LoadedTable, entries: Sequence[Entry]) -> AnyRecord:
    """The moves that stand, given the whole log."""
    table, moves = loaded.table, [_move(loaded, entry) for entry in replay.standing(entries)]
    opening = next(loaded.events_of(entry) for entry in entries if entry.events is not None)
    return Record(loaded.rules, table.seed, table.salt, opening, moves, loaded.state)


def _move(loaded: LoadedTable, entry: Entry) -> Move[Any, Any]:
    return Move(entry.seat or 0, loaded.action_of(entry), loaded.events_of(entry))


def _files(loaded: LoadedTable, entries: Sequence[Entry]) -> list[Download]:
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

    stopped, words = table.status is Status.STOPPED, loaded.table_view().words
    export = Export.of(record, words.names, stopped=stopped, history=everything)
    texts = [text for _, text in sorted(loaded.texts.items())]
    export = export.model_copy(update={"texts": texts, "standings": list(words.standings)})
    content = export.model_dump_json().encode()
    events = [event for move in record.moves for event in move.events]
    script = loaded.game.writing.script(loaded.table_view(), events)
    return [Download(f"{table.game}-{table.id}.json", content), *([script] if script else [])]
