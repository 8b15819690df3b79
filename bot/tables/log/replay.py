"""Finding which of a log's moves stand, and the states that they lead to."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.store import Entry
from bot.store.checkpoints import Checkpoint
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable
from engine.core import Chance

CHECKPOINT_EVERY = 20  # log entries

_FIRST_READ, _LARGEST_READ = 24, 400  # log entries


@dataclass(frozen=True, slots=True)
class Replayed:
    state: Any
    last_move: int  # the log number of the last move that led to it, or 0 if none did
    checkpoints: list[Checkpoint]  # made on the way, where there were too few


def read_sizes() -> Iterator[int]:
    """How many entries to read at a time, when there is no telling how many are needed."""
    size = _FIRST_READ
    while True:
        yield size
        size = min(size * 2, _LARGEST_READ)


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The moves that have not been taken back."""
    moves: list[Entry] = []
    for entry in entries:
        if entry.back_to is not None:
            drop_after(moves, entry.back_to)
        elif entry.action is not None:
            moves.append(entry)
    return moves


def drop_after(moves: list[Entry], number: int) -> int:
    """Remove the moves that follow a log number, and say how many there were."""
    before = len(moves)
    while moves and moves[-1].number > number:
        moves.pop()
    return before - len(moves)


async def standing_backwards(
    store: Store, table_id: int, last: int, first: int = 1
) -> AsyncIterator[Entry]:
    """The moves that stood after entry `last`, newest first. What was undone is jumped over."""
    for size in read_sizes():
        async with store.transaction() as db:
            entries = await db.log.between(table_id, first, last, size, newest_first=True)
        for entry in entries:
            if entry.number <= last:
                last = entry.number - 1 if entry.back_to is None else entry.back_to
                if entry.action is not None:
                    yield entry
        if len(entries) < size or last < first:
            return


def states(loaded: LoadedTable, moves: Iterable[Entry], state: Any = None) -> Iterator[Any]:
    """A state, which by default is the game's first, and then the state after each move."""
    table, rules = loaded.table, loaded.rules
    if state is None and table.first_state:
        state = rules.states.validate_json(table.first_state)
    elif state is None:
        state = rules.start(len(table.members), Chance.seeded(table.seed, table.salt)).state
    yield state
    for move in moves:
        state = rules.apply(state, move.seat or 0, loaded.action_of(move)).state
        yield state


async def state_at(store: Store, loaded: LoadedTable, number: int) -> Replayed:
    """How the game stood after a log entry, replayed from the checkpoint before it."""
    async with store.transaction() as db:
        checkpoint = await db.checkpoints.latest(loaded.table.id, number)
    state = checkpoint and await asyncio.to_thread(_read, loaded, checkpoint)
    after = checkpoint.number if checkpoint and state is not None else 0
    moves = [move async for move in standing_backwards(store, loaded.table.id, number, after + 1)]
    return await asyncio.to_thread(_replay, loaded, moves[::-1], state, after)


def _read(loaded: LoadedTable, checkpoint: Checkpoint) -> Any:
    """None if it is damaged."""
    try:
        return loaded.rules.states.validate_json(checkpoint.state())
    except ValidationError:
        return None


def _replay(loaded: LoadedTable, moves: Sequence[Entry], start: Any, after: int) -> Replayed:
    numbers, checkpoints = [after, *(move.number for move in moves)], []
    for made, state in enumerate(states(loaded, moves, start)):
        if made and made % CHECKPOINT_EVERY == 0:
            checkpoints.append(Checkpoint.of(numbers[made], loaded.rules.states.dump_json(state)))
    return Replayed(state, numbers[-1], checkpoints)
