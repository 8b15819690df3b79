"""A player's desk: the turn that they are putting together in private, and posting it.

The draft is stored as its actions and played again at each visit, so it survives a restart.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from bot.railway_1825.table import Sitting, Stage, sit
from bot.ui.anchor import Anchor
from bot.ui.controls import Reply
from bot.ui.visit import Visit
from engine.core import Refused
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.steps import DUTIES, StepName, waiting
from engine.railway_1825.turns import Sketch

OUTDATED = "Your turn has changed since that was shown. `/1825 turn` shows it as it stands."

_ACTION = TypeAdapter[do.Action](do.Action)
_DRAFT = TypeAdapter(tuple[do.Action, ...])


@dataclass(frozen=True, slots=True)
class Desk:
    at: Sitting
    sketch: Sketch
    stored: str

    @property
    def view(self) -> View:
        """The game as it would stand."""
        return self.sketch.view

    @property
    def stage(self) -> Stage:
        return replace(self.at, view=self.view)

    @property
    def anchor(self) -> Anchor:
        return self.at.anchor(self.at.view.position.decision)

    @property
    def mark(self) -> int:
        """Controls carry this, so that one made for another state of the draft does nothing."""
        # A resignation keeps the decision open, but can change what the draft would do.
        playing = self.at.session.in_play()
        return zlib.crc32(f"{self.stored}{playing}".encode()) if self.stored else 0

    async def add(self, action: do.Action) -> "Desk":
        return await self.revise(lambda sketch: sketch.skipping_to(action))

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "Desk":
        sketch = await asyncio.to_thread(edit, self.sketch)
        stored = _DRAFT.dump_json(sketch.actions).decode() if sketch.actions else ""
        key = _key(self.at)
        async with self.at.visit.bot.store.transaction() as db:
            if await db.drafts.get(self.at.table, *key) != self.stored:
                raise Refused(OUTDATED)
            await db.drafts.save(self.at.table, *key, stored)
        return replace(self, sketch=sketch, stored=stored)

    async def rewrite(self, actions: Sequence[do.Action]) -> "Desk":
        return await self.revise(lambda _: Sketch.of(self.at.view, actions))

    async def take_back(self) -> "Desk":
        if not self.sketch.actions:
            raise Refused("There is nothing to take back. `/game undo` is for a posted move.")
        *kept, last = self.sketch.actions
        # Running ends the building, which was then no step of its own.
        if isinstance(last, do.Run) and kept[-1:] == [do.EndBuild()]:
            kept.pop()
        return await self.rewrite(kept)

    async def post(self, *last: do.Action) -> Reply | None:
        """Play the draft, these actions and the end of the turn, as one move."""
        self.at.visit.anchor = self.anchor
        return await self.at.play((await asyncio.to_thread(_finished, self.sketch, last)).turn)


async def open_desk(visit: Visit, mark: int | None = None, step: StepName | None = None) -> Desk:
    """The visitor's desk, if they are awaited and their draft has this mark and is at this step."""
    at = await sit(visit)
    wait = waiting(at.view)
    assert wait
    if at.seat not in wait.seats:
        raise Refused(f"It is for {{player}} to {DUTIES[wait.step].task}.", about=wait.seats[0])
    stored = await stored_draft(at)
    desk = Desk(at, await asyncio.to_thread(_restored, at.view, stored), stored)
    if mark not in (None, desk.mark) or step not in (None, desk.sketch.step):
        raise Refused(OUTDATED)
    return desk


async def stored_draft(at: Sitting) -> str:
    async with at.visit.bot.store.transaction() as db:
        return await db.drafts.get(at.table, *_key(at))


def as_value(action: do.Action) -> str:
    """An action as the value of a select's option."""
    return _ACTION.dump_json(action).decode()


def chosen_action(visit: Visit) -> do.Action:
    try:
        return _ACTION.validate_json("".join(visit.chosen))
    except ValidationError:
        raise Refused(OUTDATED) from None


def _key(at: Sitting) -> tuple[int, int]:
    assert at.seat is not None
    return at.seat, at.view.position.decision


def _restored(view: View, stored: str) -> Sketch:
    """Somebody's resignation can spoil the end of a draft. The rest is kept."""
    sketch = Sketch(view)
    for action in _DRAFT.validate_json(stored or "[]"):
        try:
            sketch = sketch.then(action)
        except Refused:
            break
    return sketch


def _finished(sketch: Sketch, last: Sequence[do.Action]) -> Sketch:
    for action in last:
        sketch = sketch.skipping_to(action)
    return sketch if sketch.complete else sketch.skipping_to(do.EndTurn())
