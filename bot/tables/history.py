"""Reading a table's log: which moves stand, where they lead, and how they are told."""

import asyncio
from collections import deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from bot.store import Agent, Entry, Named, Status
from bot.ui.text import plain
from engine.core import Chance
from engine.core.export import Export
from engine.core.match import Move, Record, TakeBack

if TYPE_CHECKING:
    from bot.tables.shelf import Session

MARKS: dict[Agent | None, str] = {"orders": "⚙️", "computer": "🤖", "default": "⏰"}


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The moves that have not been taken back."""
    moves: list[Entry] = []
    for entry in entries:
        if entry.back_to is not None:
            moves = [move for move in moves if move.number <= entry.back_to]
        elif entry.action is not None:
            moves.append(entry)
    return moves


def events_of(session: "Session", entry: Entry) -> tuple[Any, ...]:
    return session.rules.events.validate_json(entry.events or "[]")


def replay(session: "Session", moves: Sequence[Entry]) -> Iterator[Any]:
    """The state at the start, and after each of these moves."""
    table, rules = session.table, session.rules
    state = rules.start(len(table.members), Chance.seeded(table.seed, table.salt)).state
    yield state
    for move in (_move(session, entry) for entry in moves):
        state = rules.apply(state, move.seat, move.action).state
        yield state


async def rebuild(session: "Session", entries: Sequence[Entry]) -> Any:
    """The state that a log leads to."""
    (state,) = await asyncio.to_thread(deque, replay(session, standing(entries)), 1)
    return state


def told(session: "Session", entry: Entry) -> list[str]:
    if entry.note is not None:
        return [worded(entry.note, entry.named)]
    return marked(session.game.narrate(session.stage(), events_of(session, entry)), entry.agent)


def worded(note: str, named: Sequence[Named]) -> str:
    return note.format(*(f"**{plain(person.name)}**" for person in named))


def marked(lines: list[str], agent: Agent | None) -> list[str]:
    if not lines or agent not in MARKS or lines[0].startswith("#"):
        return lines
    return [f"{MARKS[agent]} {lines[0]}", *lines[1:]]


def export(session: "Session", entries: Sequence[Entry]) -> Export:
    table, history = session.table, list[Move[Any, Any] | TakeBack]()
    for at, entry in enumerate(entries):
        if entry.action is not None:
            history.append(_move(session, entry))
        elif entry.back_to is not None:
            undone = sum(move.number > entry.back_to for move in standing(entries[:at]))
            history.append(TakeBack(undone))
    opening = next(events_of(session, entry) for entry in entries if entry.events is not None)
    moves = [_move(session, entry) for entry in standing(entries)]
    record = Record(session.rules, table.seed, table.salt, opening, moves, session.state)
    stopped = table.status is Status.STOPPED
    exported = Export.of(record, table.names, stopped=stopped, history=history)
    return exported.model_copy(update={"texts": list(table.texts)})


def _move(session: "Session", entry: Entry) -> Move[Any, Any]:
    action = session.rules.actions.validate_json(entry.action or "")
    return Move(entry.seat or 0, action, events_of(session, entry))
