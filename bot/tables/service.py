"""The one way that a table changes: in one transaction, and then through the outbox."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from bot.clock import Clock, seconds
from bot.store import Person, Status, Store, Table, Transaction
from bot.tables import autopilot, chasing, results, seats
from bot.tables.announce import announce
from bot.tables.calls import set_timers
from bot.tables.change import Call, Change
from bot.tables.outbox import Outbox
from bot.tables.shelf import Session, Shelf
from bot.tables.timekeeper import Timekeeper
from bot.ui.anchor import Anchor
from bot.ui.controls import Prompt
from engine.core import Refused, Seat

STALE = "That has been dealt with, so nothing changed. `/game status` gives you live buttons."
WATCHING = "You are not playing in this game. `/game status` shows how it stands."
OVER = "That game is over. `/game log` tells how it went."
PAUSED = "A moderator has paused this game. It goes on when one of them uses `/mod resume`."


@dataclass(frozen=True, slots=True)
class Played:
    before: Session
    action: Any
    after: Session


def check_anchor(session: Session, seat: Seat | None, anchor: Anchor) -> None:
    """Refuse a control that has outlived what it was made for."""
    table, decision, seen = session.table, anchor.decision, anchor.seen
    closed = decision is not None and all(one.id != decision for one in session.decisions())
    spent = seen is not None and seat is not None and table.members[seat].last_move > seen
    if closed or spent or anchor.epoch != table.epoch:
        raise Refused(STALE)


def seat_of(table: Table, user_id: int) -> Seat:
    if (seat := table.seat_of(user_id)) is None:
        raise Refused(WATCHING)
    return seat


class TableService:
    """`calls` gives the prompts that a table should show, and `parting` a finished game's last."""

    def __init__(
        self,
        store: Store,
        shelf: Shelf,
        outbox: Outbox,
        clock: Clock,
        calls: Callable[[Session], Sequence[Call]],
        parting: Callable[[Session], Prompt],
    ) -> None:
        self._store = store
        self._shelf = shelf
        self._outbox = outbox
        self._clock = clock
        self._calls = calls
        self._parting = parting
        self.timekeeper = Timekeeper(store, clock, self._chase)

    @asynccontextmanager
    async def changing(self, table: int | Table) -> AsyncIterator[Change]:
        """Change a live table, given its id, or add a new one.

        Save, then speak: when the block ends, automatic moves are made, timers set and messages
        queued, all in its transaction. If it raises, nothing has happened.
        """
        async with self._store.transaction() as db:
            change = await self._begin(db, table)
            yield change
            await self._finish(change)
        self._outbox.wake(change.table.id)
        if dues := [timer.due for timer in change.timers.values() if timer.due is not None]:
            self.timekeeper.wake_by(min(dues))

    async def play(self, anchor: Anchor, user_id: int, action: Any, interaction_id: int) -> Played:
        """`action` may be a function of the change, for an action that needs `change.keep`."""
        async with self.changing(anchor.table) as change:
            seat = seat_of(change.table, user_id)
            check_anchor(change.session, seat, anchor)
            if change.table.halt == "paused":
                raise Refused(PAUSED)
            if await change.db.log.has_applied(interaction_id):
                raise Refused(STALE)
            await seats.come_back(change, seat)
            change.attend(user_id)
            action = action(change) if callable(action) else action
            await change.move(seat, action, "person", interaction_id)
            return Played(change.before, action, change.session)

    async def reschedule(self, table_id: int, user_id: int, old: Person) -> None:
        """Follow a change in when a person can be reached."""
        async with self.changing(table_id) as change:
            await chasing.reschedule(change, user_id, old)

    async def _chase(self, table_id: int) -> None:
        async with self.changing(table_id) as change:
            await chasing.chase(change)

    async def _begin(self, db: Transaction, wanted: int | Table) -> Change:
        table = await (db.tables.get(wanted) if isinstance(wanted, int) else self._add(db, wanted))
        if table is None or not table.live:
            raise Refused(OVER)
        session = await self._shelf.open(db, table)
        return Change(db, session, await db.timers.of(table.id), seconds(self._clock))

    async def _add(self, db: Transaction, table: Table) -> Table:
        await check_free(db, table.channel_id)
        return await db.tables.add(table)

    async def _finish(self, change: Change) -> None:
        db = change.db
        await autopilot.run(change)
        if not change.table.live:
            await results.conclude(change)
        if (state := change.session.state) is not None:
            change.update(snapshot=change.session.rules.states.dump_json(state).decode())
        change.calls = await set_timers(change, self._calls(change.session))
        await db.tables.save(change.table)
        for text in change.new_texts:
            await db.tables.add_text(change.table.id, *text)
        await db.timers.replace(change.table.id, change.timers.values())
        if self.timekeeper.running:
            await db.timers.pulse(change.now)
        finished = change.table.status is Status.FINISHED
        await announce(change, self._parting(change.session) if finished else None)


async def check_free(db: Transaction, channel_id: int) -> None:
    if (table := await db.tables.latest_in(channel_id)) and table.live:
        raise Refused(
            f"There is already a game in <#{channel_id}>. "
            "Each game needs a channel or thread of its own."
        )
