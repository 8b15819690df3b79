"""A draft: the turn that a player puts together in private, and then posts as one move.

It is stored as a list of actions and replayed on each interaction, so it survives a restart.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from bot.handlers.context import Context
from bot.messages.controls import Reply
from bot.messages.custom_ids import ControlRef
from bot.railway_1825.context import TableContext, TableView, as_player
from engine.core import Refused
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.steps import DUTIES, StepName, waiting
from engine.railway_1825.turns import Sketch

OUTDATED = "Your turn has changed since that was shown. `/1825 turn` shows it as it stands."

_ACTION_JSON = TypeAdapter[do.Action](do.Action)
_ACTIONS_JSON = TypeAdapter(tuple[do.Action, ...])


@dataclass(frozen=True, slots=True)
class Draft:
    """`sketch` is the game after the draft's actions, and `stored` is those actions as JSON."""

    table: TableContext
    sketch: Sketch
    stored: str

    @property
    def view(self) -> View:
        """The game as it would be if the draft were posted."""
        return self.sketch.view

    @property
    def table_view(self) -> TableView:
        return replace(self.table, view=self.view)

    @property
    def ref(self) -> ControlRef:
        return self.table.ref(self.table.view.position.decision)

    @property
    def checksum(self) -> int:
        """Identifies this version of the draft, so that outdated controls can be refused."""
        # A resignation keeps the decision open, but can change what the draft would do.
        playing = self.table.session.in_play()
        return zlib.crc32(f"{self.stored}{playing}".encode()) if self.stored else 0

    async def add(self, action: do.Action) -> "Draft":
        return await self.revise(lambda sketch: sketch.skipping_to(action))

    async def revise(self, edit: Callable[[Sketch], Sketch]) -> "Draft":
        sketch = await asyncio.to_thread(edit, self.sketch)
        stored = _ACTIONS_JSON.dump_json(sketch.actions).decode() if sketch.actions else ""
        drafts, key = self.table.ctx.services.drafts, _draft_key(self.table)
        if not await drafts.replace(self.table.row, *key, old=self.stored, new=stored):
            raise Refused(OUTDATED)
        return replace(self, sketch=sketch, stored=stored)

    async def rewrite(self, actions: Sequence[do.Action]) -> "Draft":
        return await self.revise(lambda _: Sketch.of(self.table.view, actions))

    async def take_back(self) -> "Draft":
        if not self.sketch.actions:
            raise Refused("There is nothing to take back. `/game undo` is for a posted move.")
        *kept, last = self.sketch.actions
        # A run adds its own `EndBuild`, so the two are taken back together.
        if isinstance(last, do.Run) and kept[-1:] == [do.EndBuild()]:
            kept.pop()
        return await self.rewrite(kept)

    async def post(self, *last: do.Action) -> Reply | None:
        """Play the draft, these actions and the end of the turn, as one move."""
        self.table.ctx.ref = self.ref
        return await self.table.play(
            (await asyncio.to_thread(_finish_turn, self.sketch, last)).turn
        )


async def open_draft(
    ctx: Context, checksum: int | None = None, step: StepName | None = None
) -> Draft:
    """Load the user's draft.

    Refuses if the game is not waiting for them, or if `checksum` or `step` does not match.
    """
    table = await as_player(ctx)
    wait = waiting(table.view)
    assert wait
    if table.seat not in wait.seats:
        raise Refused(f"It is for {{player}} to {DUTIES[wait.step].task}.", about=wait.seats[0])
    stored = await stored_draft(table)
    draft = Draft(table, await asyncio.to_thread(_replay_stored, table.view, stored), stored)
    if checksum not in (None, draft.checksum) or step not in (None, draft.sketch.step):
        raise Refused(OUTDATED)
    return draft


async def stored_draft(table: TableContext) -> str:
    return await table.ctx.services.drafts.get(table.row, *_draft_key(table))


def option_value(action: do.Action) -> str:
    """An action as the value of a select's option."""
    return _ACTION_JSON.dump_json(action).decode()


def chosen_action(ctx: Context) -> do.Action:
    try:
        return _ACTION_JSON.validate_json("".join(ctx.selected))
    except ValidationError:
        raise Refused(OUTDATED) from None


def _draft_key(table: TableContext) -> tuple[int, int]:
    assert table.seat is not None
    return table.seat, table.view.position.decision


def _replay_stored(view: View, stored: str) -> Sketch:
    """Replay a stored draft up to its first illegal action, which a resignation can cause."""
    sketch = Sketch(view)
    for action in _ACTIONS_JSON.validate_json(stored or "[]"):
        try:
            sketch = sketch.then(action)
        except Refused:
            break
    return sketch


def _finish_turn(sketch: Sketch, last: Sequence[do.Action]) -> Sketch:
    for action in last:
        sketch = sketch.skipping_to(action)
    return sketch if sketch.complete else sketch.skipping_to(do.EndTurn())
