"""Delivering each table's public messages, in order, until Discord has them."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot import faults
from bot.clock import Clock, seconds
from bot.store import Post, Store, StoreError
from bot.store.stoppages import Stoppage
from bot.tables import stoppages
from bot.tables.courier import Courier, passing
from bot.tables.schedule import HOUR

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300  # seconds between tries
_BACKLOG_WORKERS = 2
_PATIENCE = 10  # seconds for which one slow table may keep a worker from the rest
_MOST_TOLD = 3  # people whom we try to DM about a stoppage


class Outbox:
    """Runs one task for each table that is behind, so a stuck channel holds up no other.

    What nobody is waiting on, such as reminders, goes a few tables at a time. Thousands at once
    would fill the memory with pictures, and take all of Discord's rate limit from the players.
    """

    def __init__(
        self,
        courier: Courier,
        store: Store,
        clock: Clock,
        on_mended: Callable[[int], Awaitable[None]],
    ) -> None:
        self._courier = courier
        self._store = store
        self._clock = clock
        self._on_mended = on_mended
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: dict[int, bool] = {}  # and whether to try even a channel that has refused us
        self._backlog: dict[int, bool] = {}  # likewise
        self._workers: set[asyncio.Task[None]] = set()
        self._retrier: asyncio.Task[None] | None = None

    def wake(self, table_id: int, *, insist: bool = True) -> None:
        self._woken[table_id] = insist or self._woken.get(table_id, False)
        if table_id not in self._rounds:
            self._rounds[table_id] = asyncio.create_task(self._run(table_id))

    def wake_later(self, table_id: int, *, insist: bool = False) -> None:
        self._backlog[table_id] = insist or self._backlog.get(table_id, False)
        self._workers = {worker for worker in self._workers if not worker.done()}
        if len(self._workers) < _BACKLOG_WORKERS:
            self._workers.add(asyncio.create_task(self._work_off_backlog()))

    async def catch_up(self) -> None:
        async with self._store.transaction() as db:
            behind = await db.posts.tables_behind(seconds(self._clock))
            if await db.stoppages.any_to_retry():
                self._retry_later()
        for table_id in behind:
            self.wake_later(table_id)

    async def close(self) -> None:
        tasks = [*self._workers, *self._rounds.values(), *filter(None, [self._retrier])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def deliver(self, table_id: int, *, insist: bool = True) -> None:
        """Send and edit until the channel is up to date, or refuses. Raises what may pass."""
        async with self._store.transaction() as db:
            stoppage, post = await db.stoppages.of(table_id), await db.posts.next_due(table_id)
        now = seconds(self._clock)
        if stoppage:
            stoppage = await self._tell(table_id, stoppage)
            due = stoppage.retry_at is not None and stoppage.retry_at <= now
            if not (insist or due) or (stoppage.cause == "removed" and not post):
                return
        while post:
            try:
                message_id = await self._courier.carry(post)
            except discord.HTTPException as error:
                if passing(error):
                    raise
                log.warning("Table %d: cannot post: %s", table_id, error)
                await self._stop(table_id, stoppages.after(error.code, stoppage, now))
                return
            post = await self._record(post, message_id)
        if stoppage:
            await self._on_mended(table_id)
            async with self._store.transaction() as db:
                await db.stoppages.lift(table_id)

    def _retry_later(self) -> None:
        if self._retrier is None:
            self._retrier = asyncio.create_task(self._retry_stoppages())

    async def _retry_stoppages(self) -> None:
        await self._clock.sleep(HOUR)
        self._retrier = None
        try:
            await self.catch_up()
        except StoreError:
            self._retry_later()

    async def _work_off_backlog(self) -> None:
        while self._backlog:
            table_id = next(iter(self._backlog))
            self.wake(table_id, insist=self._backlog.pop(table_id))
            await asyncio.wait([self._rounds[table_id]], timeout=_PATIENCE)

    async def _run(self, table_id: int) -> None:
        pause = 1
        try:
            while table_id in self._woken:
                insist = self._woken.pop(table_id)
                try:
                    await self.deliver(table_id, insist=insist)
                    pause = 1
                except Exception as error:
                    if not passing(error) and not isinstance(error, StoreError):
                        faults.report(error, table_id)
                        continue
                    why = f"{type(error).__name__}: {error}"  # its repr may show the token
                    log.warning("Table %d: trying again in %d s: %s", table_id, pause, why)
                    await self._clock.sleep(pause)
                    pause = min(pause * 2, LONGEST_PAUSE)
                    self._woken[table_id] = True
        finally:
            del self._rounds[table_id]

    async def _record(self, post: Post, message_id: int | None) -> Post | None:
        """Returns the next post. It keeps trying, or a full disk would have this one sent again."""
        while True:
            try:
                async with self._store.transaction() as db:
                    if message_id is None and post.decision is not None:
                        await db.posts.mark_lost(post)
                    else:
                        await db.posts.mark_delivered(post, message_id)
                    return await db.posts.next_due(post.table_id)
            except StoreError as error:
                log.error("Table %d: %s", post.table_id, error)
                await self._clock.sleep(LONGEST_PAUSE)

    async def _stop(self, table_id: int, stoppage: Stoppage) -> None:
        async with self._store.transaction() as db:
            await db.stoppages.save(table_id, stoppage)
        if stoppage.retry_at:
            self._retry_later()
        await self._tell(table_id, stoppage)

    async def _tell(self, table_id: int, stoppage: Stoppage) -> Stoppage:
        """Once for each stoppage, DM whoever opened the game, or failing them a player."""
        if stoppage.told:
            return stoppage
        async with self._store.transaction() as db:
            table = await db.tables.get(table_id)
        if table and table.live:
            people = dict.fromkeys([table.host_id, *(member.person for member in table.members)])
            text, nonce = stoppages.explained(table, stoppage), secrets.token_hex(12)
            for user_id in [one for one in people if one][:_MOST_TOLD]:
                if await self._courier.whisper(table, user_id, text, nonce):
                    break
        async with self._store.transaction() as db:
            await db.stoppages.mark_told(table_id)
        return replace(stoppage, told=True)
