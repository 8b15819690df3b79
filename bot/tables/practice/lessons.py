"""Following a lesson: which step a learner has come to, and keeping their moves to it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.game.practice import LEARNER, Step
from bot.store import Entry
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import History
from engine.core import Refused


class OffLesson(Refused):
    """A move is not the one that the lesson asks for."""


async def steps_done(history: History, loaded: LoadedTable, unsaved: Sequence[Entry] = ()) -> int:
    """How many steps of the table's lesson are over. Nothing is stored, so an undo goes back."""
    saved = [move async for move in history.latest_moves(loaded.table)]
    moves = [*reversed(saved), *(entry for entry in unsaved if entry.action)]
    return await asyncio.to_thread(_steps_done, loaded, moves)


async def current_step(
    history: History, loaded: LoadedTable, unsaved: Sequence[Entry] = ()
) -> Step[Any, Any, Any] | None:
    if loaded.lesson is None:
        return None
    return next(iter(loaded.lesson.steps[await steps_done(history, loaded, unsaved) :]), None)


async def check_move(history: History, change: Change, action: Any) -> None:
    """Refuse a move that the lesson has no place for. One after its last step plays on."""
    if change.loaded.lesson is None:
        return
    step = await current_step(history, change.before, change.entries)
    if step is None:
        play_on(change)
    elif not await change.think(partial(step.allows, change.loaded.view(LEARNER), action)):
        raise OffLesson(step.steer)


async def check_draft(history: History, loaded: LoadedTable, so_far: Any) -> None:
    """Refuse at once the part of a move that would have the whole of it refused."""
    step = await current_step(history, loaded)
    if step and not await asyncio.to_thread(step.allows, loaded.view(LEARNER), so_far):
        raise OffLesson(step.steer)


def play_on(change: Change) -> None:
    """Leave the lesson, and go on with the same game against the usual computers."""
    if change.loaded.game.computers.stand_in is None:
        raise OffLesson("The lesson ends here, since the rest of this game needs people.")
    change.table = replace(change.table, practice="free")


def _steps_done(loaded: LoadedTable, moves: Sequence[Entry]) -> int:
    steps, done, events = loaded.lesson.steps if loaded.lesson else (), 0, list[Any]()
    for move in moves:
        if done == len(steps):
            break
        events += loaded.events_of(move)
        until = steps[done].until
        if until(events) if until else move.made_by == "person":
            done, events = done + 1, []
    return done
