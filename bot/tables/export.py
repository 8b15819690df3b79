"""A table's game as files to download."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.messages.controls import Download
from bot.store import Entry, Status
from bot.tables import replay
from bot.tables.history import History
from bot.tables.loader import GameLoader
from bot.tables.session import Session
from engine.core.export import Export
from engine.core.match import Move, Record, TakeBack


async def export_files(history: History, loader: GameLoader, session: Session) -> list[Download]:
    """The export, and then the game's script if it has one."""
    entries, texts = await history.entries(session.table), await loader.texts(session.table)
    return await asyncio.to_thread(_files, replace(session, texts=texts), entries)


def _files(session: Session, entries: Sequence[Entry]) -> list[Download]:
    table = session.table
    moves: dict[int, Move[Any, Any]] = {}
    standing: list[Entry] = []
    everything: list[Move[Any, Any] | TakeBack] = []
    for entry in entries:
        if entry.action is not None:
            move = Move(entry.seat or 0, session.action_of(entry), session.events_of(entry))
            moves[entry.number] = move
            standing.append(entry)
            everything.append(move)
        elif entry.back_to is not None:
            everything.append(TakeBack(replay.drop_after(standing, entry.back_to)))
    opening = next(session.events_of(entry) for entry in entries if entry.events is not None)
    played = [moves[entry.number] for entry in standing]
    record = Record(session.rules, table.seed, table.salt, opening, played, session.state)

    stopped = table.status is Status.STOPPED
    export = Export.of(record, table.names, stopped=stopped, history=everything)
    texts = [text for _, text in sorted(session.texts.items())]
    content = export.model_copy(update={"texts": texts}).model_dump_json().encode()
    events = [event for move in played for event in move.events]
    script = session.game.script(session.table_view(), events)
    return [Download(f"{table.game}-{table.id}.json", content), *([script] if script else [])]
