"""The one way that a table changes: under its lock, in one transaction, then by the outbox."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from bot import faults
from bot.clock import Clock
from bot.game import NewerRules
from bot.messages.custom_ids import ControlRef
from bot.store import Post, Status, StoreError, Table
from bot.store.database import Store, Transaction
from bot.store.tables import Recusals
from bot.tables import automatic_moves, deadlines, moves, pausing, saving, table_options
from bot.tables.access import OVER, check_not_paused, check_ref, seat_of
from bot.tables.background_moves import BackgroundMoves
from bot.tables.change import Change
from bot.tables.clocks import storage
from bot.tables.clocks.scheduler import Scheduler
from bot.tables.clocks.table_clock import TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.lobbies import lobby_calls
from bot.tables.log.history import History
from bot.tables.players import former_players, names, seats
from bot.tables.posts.announcements import RolePing
from bot.tables.practice import copies, lessons
from bot.tables.results import ending
from bot.tables.results.ending import EndHook
from bot.thinking.pool import ThinkingPool
from engine.core import Refused
from engine.core.phrases import Text, joined, phrase

CreateHook: TypeAlias = Callable[[Transaction, Change], Awaitable[None]]
"""Runs inside the transaction that stores a new lobby. If it raises, there is no lobby."""


class _NotLive(Refused):
    pass


@dataclass(frozen=True, slots=True)
class Played:
    before: LoadedTable
    action: Any
    after: LoadedTable  # before any automatic moves


class TableService:
    def __init__(
        self, store: Store, loader: GameLoader, clock: Clock, thinking_pool: ThinkingPool
    ) -> None:
        self._store = store
        self._loader = loader
        self._thinking_pool = thinking_pool
        self._history = History(store, loader)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._saves: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()
        self._post_listeners: list[Callable[[int, bool], None]] = []
        self._status_listeners: list[Callable[[Table], None]] = []
        self._end_hooks: list[EndHook] = []
        self.scheduler = Scheduler(
            store, clock, partial(self.pausing_on_fault, work=self._run_due_timers)
        )
        self.background_moves = BackgroundMoves(store, loader, clock, thinking_pool, self)
        # The seconds that a change waits for computers. With None, no outcome depends on speed.
        self.patience: float | None = None

    def on_posts_queued(self, listener: Callable[[int, bool], None]) -> None:
        """Listen for each change: the table's id, and whether a person is waiting."""
        self._post_listeners.append(listener)

    def on_status_or_channel_change(self, listener: Callable[[Table], None]) -> None:
        """Listen for a change of status or round. A table that moves is told at both places."""
        self._status_listeners.append(listener)

    def on_game_end(self, hook: EndHook) -> None:
        self._end_hooks.append(hook)

    def deliver(self, table_id: int, *, asked: bool = True) -> None:
        """Have the posts that have been queued for a table sent."""
        for listener in self._post_listeners:
            listener(table_id, asked)

    async def create(
        self,
        table: Table,
        intro: Sequence[str],
        guests: Iterable[int] = (),
        *,
        role_ping: RolePing | None = None,
        on_create: CreateHook | None = None,
    ) -> Table:
        """Store a new lobby, and post it under these lines. Returns it with its id."""
        loaded, moment = await self._loader.load(table), await self.scheduler.uptime.now()
        async with self._store.transaction() as db:
            await saving.check_server_has_room(db, table.guild_id)
            await saving.check_channel_free(db, table.channel_id)
            loaded = replace(loaded, table=await db.tables.add(table))
            change = Change(loaded, TableClock(*moment), self._thinking_pool)
            change.announcements.tell(*intro)
            lobby_calls.invite(change, guests)
            lobby_calls.ping_role(change, role_ping)
            if on_create:
                await on_create(db, change)
            # Its buttons need its id, so only a lobby's first post is decided in the transaction.
            posts = saving.prepare(change, await saving.surroundings(db, change))
            due = await saving.write(db, change, posts)
        self._tell_status(change.table)
        self._after_saving(change, due, asked=True)
        return change.table

    @asynccontextmanager
    async def change(
        self, table_id: int, *, asked: bool = True, seen: LoadedTable | None = None
    ) -> AsyncIterator[Change]:
        """Change a live table. If the block raises, nothing has happened.

        When it ends, automatic moves are made and everything is saved in one transaction.
        Unless a person has `asked` for the change, its messages make way for those who have.
        A table that was `seen` just before is used again if the table has not changed since.
        """
        async with self._lock(table_id):
            change = await self._begin(table_id, seen)
            yield change
            due = await self._finish(change)
        self._after_saving(change, due, asked=asked)
        if change.rewrites:
            await self._store.empty_wal()

    async def play(
        self,
        seen: LoadedTable,
        ref: ControlRef,
        user_id: int,
        action: Any,
        interaction_id: int,
        then: Callable[[Any], Any | None] | None = None,
    ) -> Played:
        """Make a person's move, whose `ref` has been checked against the table `seen`.

        An action that holds a person's words is given as a function of `Change.save_text`.
        Further moves are made for as long as `then` gives one for the person's view.
        """
        async with self.change(seen.table.id, seen=seen) as change:
            seat = seat_of(change.table, user_id)
            if change.before.table != seen.table:
                check_ref(change.loaded, seat, ref)
            check_not_paused(change.table)
            if action != change.loaded.rules.resignation():
                seats.come_back(change, seat)
            pausing.mark_active(change, user_id)
            action = action(change.save_text) if callable(action) else action
            moves.make_secret_follow_ups(change)  # a game that 0.2.0 saved may still need some
            await lessons.check_move(self._history, change, action)
            await moves.play(change, seat, action, "person", interaction_id)
            with suppress(lessons.OffLesson):
                while then and (further := then(change.loaded.view(seat))) is not None:
                    await lessons.check_move(self._history, change, further)
                    await moves.play(change, seat, further, "person")
            pausing.stay_idle_if_secret(change)
            return Played(change.before, action, change.loaded)

    async def until_idle(self, table_id: int) -> None:
        """Wait until a table has no automatic moves left to make in the background."""
        while True:
            saved = self._saves.setdefault(table_id, asyncio.Event())
            async with self._store.transaction() as db:
                if table_id not in await db.tables.thinking_ids():
                    return
            await saved.wait()

    async def delete(self, table_id: int) -> None:
        """Delete a table, but never in the middle of a change."""
        async with self._lock(table_id), self._store.transaction() as db:
            await db.tables.delete(table_id)
        self._tell_saved(table_id)

    async def delete_practice(self, user_id: int, game_id: str | None = None) -> None:
        """Delete a person's practice table of a game, or all of them and their copies too."""
        async with self._store.transaction() as db:
            own = await db.practice.of(user_id)
        for heading in own:
            if game_id is None or (heading.game, heading.copy_of) == (game_id, None):
                await self.delete(heading.id)

    async def check_prompts(self, table_id: int) -> None:
        """Post again any of a live table's prompts that was deleted."""
        async with self.change(table_id) as change:
            change.announcements.check_prompts()

    async def refresh(self, table_ids: Iterable[int]) -> None:
        """Have some tables take in a fact from outside, such as a block or a player's hours."""
        await self.change_each(table_ids, lambda change: None)

    async def change_each(
        self, table_ids: Iterable[int], work: Callable[[Change], Awaitable[None] | None]
    ) -> list[int]:
        """Make a change at many tables, and return those at which a fault of ours prevented it."""
        broken = []
        for table_id in table_ids:
            try:
                async with self.change(table_id, asked=False) as change:
                    if unfinished := work(change):
                        await unfinished
            except StoreError:
                raise
            except _NotLive:
                pass
            except Exception as error:
                faults.report(error, table_id)
                broken.append(table_id)
        return broken

    async def follow_nickname(self, table: Table, user_id: int, nickname: str) -> Table:
        """The table with a player's name up to date, in its prompts too."""
        if names.renamed(table, user_id, nickname) == table.members:
            return table
        with suppress(StoreError):  # a full disk must not stop anyone looking at their game
            async with self._lock(table.id), self._store.transaction() as db:
                latest = await db.tables.get(table.id) or table
                await names.save_names(db, latest, names.renamed(latest, user_id, nickname))
            await self.refresh([table.id])
        async with self._store.transaction() as db:
            return await db.tables.get(table.id) or table

    async def force_halt(self, table_id: int, notice: Text, *, stop: bool = False) -> None:
        """Pause or stop a table without loading its rules, which may be at fault."""
        async with self._lock(table_id), self._store.transaction() as db:
            if (table := await db.tables.get(table_id)) is None or not table.live:
                return
            if table.status is Status.LOBBY and not stop:  # nothing could resume it
                notice, stop = phrase("This lobby has closed. `/game new` opens another."), True
            table = replace(table, halt="paused", thinking=False)
            if stop:
                former = former_players.without_hashes(table)
                table = replace(table, status=Status.STOPPED, former=former, recusals=Recusals())
            await db.tables.save_row(table)
            self._tell_saved(table_id)
            if table.practice:
                return
            await (storage.discard if stop else storage.stop)(db, table_id)
            story = table_options.language_of(table)(notice)
            await db.posts.add(Post(table_id=table_id, channel_id=table.channel_id, story=story))
            await self._save_ending(db, table, None)
        self.deliver(table_id)
        self._tell_status(table)

    async def pausing_on_fault(self, table_id: int, work: Callable[[int], Awaitable[None]]) -> None:
        """Do work that nobody asked for at a table, and pause the table if a fault prevents it."""
        try:
            await work(table_id)
        except StoreError:
            raise
        except _NotLive:
            pass
        except NewerRules as refusal:
            then = phrase("Then a moderator can use `/mod resume`.")
            await self.force_halt(table_id, joined(" ", ["⏸️", refusal.text, then]))
        except Exception as error:
            notice = pausing.PAUSED_BY_FAULT(reference=faults.report(error, table_id))
            try:
                await self.force_halt(table_id, notice)
            except ValueError:  # even its row is unreadable
                async with self._store.transaction() as db:
                    await storage.stop(db, table_id)

    async def _run_due_timers(self, table_id: int) -> None:
        async with self.change(table_id, asked=False) as change:
            await deadlines.run_due(self._store, change)

    def _lock(self, table_id: int) -> asyncio.Lock:
        """A table's lock, which lasts only while somebody holds it or waits for it."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _begin(self, table_id: int, seen: LoadedTable | None = None) -> Change:
        moment = await self.scheduler.uptime.now()
        async with self._store.transaction() as db:
            table = await db.tables.get(table_id)
            if table is None or not (table.live or table.practice):  # whose end can be undone
                raise _NotLive(OVER)
            clock, is_blocked = await storage.load(db, table, moment)
        loaded = seen if seen and seen.table == table else await self._loader.load(table)
        return Change(loaded, clock, self._thinking_pool, is_blocked=is_blocked)

    async def _finish(self, change: Change) -> int | None:
        """Returns when the table next has something due."""
        await automatic_moves.run(change, self.patience)
        if change.table.copy_of:
            change.table = copies.with_owner_seated(change.loaded)
        if not (change.table.live or change.table.practice):
            await ending.conclude(change, self._history)
        async with self._store.transaction() as db:
            around = await saving.surroundings(db, change)
        posts = await asyncio.to_thread(saving.prepare, change, around)
        async with self._store.transaction() as db:
            due = await saving.write(db, change, posts)
            await self.scheduler.uptime.record(db)
            await self._save_ending(db, change.table, change.loaded)
        return due

    async def _save_ending(self, db: Transaction, table: Table, loaded: LoadedTable | None) -> None:
        if not (table.live or table.practice):
            await ending.save(db, table, loaded)
            for hook in self._end_hooks:
                await hook(db, table)

    def _tell_saved(self, table_id: int) -> None:
        if saved := self._saves.pop(table_id, None):
            saved.set()

    def _tell_status(self, table: Table) -> None:
        for listener in self._status_listeners:
            listener(table)

    def _after_saving(self, change: Change, due: int | None, *, asked: bool) -> None:
        before, table = change.before.table, change.table
        self._tell_saved(table.id)
        self.background_moves.follow(change)
        if table.practice:
            return
        if table.channel_id != before.channel_id:
            self._tell_status(before)
        moved = (table.status, table.channel_id) != (before.status, before.channel_id)
        if moved or change.moves_round:
            self._tell_status(table)
        self.deliver(table.id, asked=asked)
        if due is not None:
            self.scheduler.wake_by(due)
