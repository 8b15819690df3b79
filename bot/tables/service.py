"""The one way that a table changes: under its lock, in one transaction, then by the outbox."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol
from weakref import WeakValueDictionary

from bot import faults
from bot.clock import Clock, seconds
from bot.store import Person, Post, Status, Store, StoreError, Table, Transaction
from bot.tables import autopilot, chasing, results, seats
from bot.tables.announce import announce
from bot.tables.calls import set_timers
from bot.tables.change import BROKEN, Call, Change
from bot.tables.shelf import Session, Shelf
from bot.tables.timekeeper import Timekeeper
from bot.ui.anchor import Anchor
from bot.ui.controls import Prompt
from engine.core import Refused, Seat

MOST_GAMES = 500  # live on one server

STALE = "That has been dealt with, so nothing changed. `/game status` gives you live buttons."
WATCHING = "You are not playing in this game. `/game status` shows how it stands."
OVER = "That game is over. `/game log` tells how it went."
PAUSED = "A moderator has paused this game. It goes on when one of them uses `/mod resume`."


class _Over(Refused):
    """The table is not live."""


class Delivery(Protocol):
    """Whatever is told that a table has messages to send."""

    def wake(self, table_id: int) -> None: ...

    def wake_later(self, table_id: int) -> None: ...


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
        outbox: Delivery,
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
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.timekeeper = Timekeeper(store, clock, self._chase)

    @asynccontextmanager
    async def changing(self, table: int | Table, *, asked: bool = True) -> AsyncIterator[Change]:
        """Change a live table, given its id, or add a new one.

        Save, then speak: when the block ends, automatic moves are made, and then the log, the
        timers and the messages are written in one transaction. If it raises, nothing has happened.
        Unless a person has `asked` for the change, its messages make way for those who have.
        """
        async with self._lock(table if isinstance(table, int) else table.id):
            change = await self._begin(table)
            yield change
            await autopilot.run(change)
            if not change.table.live:
                await results.conclude(change)
            try:
                async with self._store.transaction() as db:
                    await self._save(db, change)
            except StoreError:
                self.timekeeper.hold()
                raise
        if asked:
            self._outbox.wake(change.table.id)
        else:
            self._outbox.wake_later(change.table.id)
        if dues := [timer.due for timer in change.timers.values() if timer.due is not None]:
            self.timekeeper.wake_by(min(dues))

    async def play(self, anchor: Anchor, user_id: int, action: Any, interaction_id: int) -> Played:
        """`action` may be a function of the change, for an action that needs `change.keep`."""
        async with self.changing(anchor.table) as change:
            seat = seat_of(change.table, user_id)
            check_anchor(change.session, seat, anchor)
            if change.table.halt == "paused":
                raise Refused(PAUSED)
            await seats.come_back(change, seat)
            change.attend(user_id)
            action = action(change) if callable(action) else action
            await change.move(seat, action, "person", interaction_id)
            return Played(change.before, action, change.session)

    async def change_each(
        self, table_ids: Iterable[int], work: Callable[[Change], Awaitable[None]]
    ) -> list[int]:
        """Make a change at many tables, and return those at which a fault of ours prevented it."""
        broken = []
        for table_id in table_ids:
            try:
                async with self.changing(table_id, asked=False) as change:
                    await work(change)
            except StoreError:
                raise
            except _Over:
                pass
            except Exception as error:
                faults.report(error, table_id)
                broken.append(table_id)
        return broken

    async def reschedule(self, table_id: int, user_id: int, old: Person) -> None:
        """Follow a change in when a person can be reached."""
        await self.change_each([table_id], lambda one: chasing.reschedule(one, user_id, old))

    async def restart_clocks(self, table_id: int) -> None:
        await self.change_each([table_id], chasing.restart_clocks)

    async def halt(self, table_id: int, story: str, status: Status | None = None) -> None:
        """Pause a table, or give it another status, without its rules, which may be at fault."""
        async with self._lock(table_id), self._store.transaction() as db:
            if (table := await db.tables.get(table_id)) is None:
                return
            await db.tables.save(replace(table, halt="paused", status=status or table.status))
            await db.timers.clear(table_id)
            await db.posts.add(Post(table_id=table_id, channel_id=table.channel_id, story=story))
        self._outbox.wake(table_id)

    async def _chase(self, table_id: int) -> None:
        try:
            async with self.changing(table_id, asked=False) as change:
                await chasing.chase(change)
        except StoreError:
            raise
        except _Over:
            pass
        except Exception as error:
            try:
                await self.halt(table_id, BROKEN.format(faults.report(error, table_id)))
            except ValueError:  # even its row is unreadable
                async with self._store.transaction() as db:
                    await db.timers.clear(table_id)

    def _lock(self, table_id: int) -> asyncio.Lock:
        """It lasts only while somebody holds it or waits for it."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _begin(self, wanted: int | Table) -> Change:
        async with self._store.transaction() as db:
            table = await db.tables.get(wanted) if isinstance(wanted, int) else wanted
            if table is None or not table.live:
                raise _Over(OVER)
            session, timers = await self._shelf.open(db, table), await db.timers.of(table.id)
        return Change(self._store, session, timers, seconds(self._clock))

    async def _save(self, db: Transaction, change: Change) -> None:
        if not change.table.id:
            await check_room(db, change.table.guild_id)
            await check_free(db, change.table.channel_id)
            change.update(id=(await db.tables.add(change.table)).id)
        elif change.table.channel_id != change.before.table.channel_id:
            await check_free(db, change.table.channel_id)
        for entry in change.new_entries:
            if not await db.log.append(entry):
                raise Refused(STALE)
        if not change.table.live:
            await results.record(db, change.session)
        if (state := change.session.state) is not None:
            change.update(snapshot=change.session.rules.states.dump_json(state).decode())
        change.calls = await set_timers(db, change, self._calls(change.session))
        await db.tables.save(change.table)
        for text in change.new_texts:
            await db.tables.add_text(change.table.id, *text)
        await db.timers.revise(change.old_timers, change.timers.values())
        await self.timekeeper.pulse(db)
        finished = change.table.status is Status.FINISHED
        await announce(db, change, self._parting(change.session) if finished else None)


async def check_room(db: Transaction, guild_id: int) -> None:
    if len(await db.tables.live_ids(guild_id)) >= MOST_GAMES:
        raise Refused(
            f"A server can have {MOST_GAMES} games at once. `/mod games` lists them, and "
            "`/mod end` makes room."
        )


async def check_free(db: Transaction, channel_id: int) -> None:
    if (table := await db.tables.latest_in(channel_id)) and table.live:
        raise Refused(
            f"There is already a game in <#{channel_id}>. "
            "Each game needs a channel or thread of its own."
        )
