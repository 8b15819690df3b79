"""Delivering each table's public messages, in order, until Discord has them."""

import asyncio
import logging
from dataclasses import replace

import discord

from bot import faults
from bot.clock import Clock, seconds
from bot.delivery import blocked_channels
from bot.delivery.sender import Sender, is_transient
from bot.messages.text import headed
from bot.store import Post, StoreError
from bot.store.blocked_channels import Block
from bot.store.database import Store
from bot.tables.service import TableService
from bot.tables.timing import HOUR

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300  # seconds between tries
_BACKLOG_WORKERS = 2
_LONGEST_TURN = 10  # seconds for which one slow table may keep a worker from the rest
_MOST_TOLD = 3  # people whom we try to DM about a blocked channel


class Outbox:
    """Runs one task for each table that is behind, so a stuck channel holds up no other.

    What nobody is waiting on, such as reminders, goes a few tables at a time. Thousands at once
    would fill the memory with pictures, and take all of Discord's rate limit from the players.
    """

    def __init__(
        self,
        sender: Sender,
        store: Store,
        clock: Clock,
        tables: TableService,
    ) -> None:
        self._sender = sender
        self._store = store
        self._clock = clock
        self._tables = tables
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: dict[int, bool] = {}  # and whether to try even a channel that has refused us
        self._backlog: dict[int, bool] = {}  # likewise
        self._workers: set[asyncio.Task[None]] = set()
        self._retrier: asyncio.Task[None] | None = None
        tables.on_posts_queued(self._on_posts_queued)

    def wake(self, table_id: int, *, even_if_blocked: bool = True) -> None:
        self._woken[table_id] = even_if_blocked or self._woken.get(table_id, False)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._run(table_id))

    def wake_later(self, table_id: int, *, even_if_blocked: bool = False) -> None:
        self._backlog[table_id] = even_if_blocked or self._backlog.get(table_id, False)
        self._workers = {worker for worker in self._workers if not worker.done()}
        if len(self._workers) < _BACKLOG_WORKERS:
            self._workers.add(asyncio.create_task(self._work_off_backlog()))

    async def catch_up(self) -> None:
        async with self._store.transaction() as db:
            behind = await db.posts.tables_behind(seconds(self._clock))
            if await db.blocked_channels.any_to_retry():
                self._retry_later()
        for table_id in behind:
            self.wake_later(table_id)

    async def close(self) -> None:
        tasks = [*self._workers, *self._tasks.values(), *filter(None, [self._retrier])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def deliver(self, table_id: int, *, even_if_blocked: bool = True) -> None:
        """Send and edit until the channel is up to date, or refuses.

        Raises only errors that are worth a retry.
        """
        async with self._store.transaction() as db:
            block, post = await db.blocked_channels.of(table_id), await db.posts.next_due(table_id)
        now = seconds(self._clock)
        if block:
            block = await self._report_block(table_id, block)
            due = block.retry_at is not None and block.retry_at <= now
            if not (even_if_blocked or due) or (block.cause == "removed" and not post):
                return
        while post:
            try:
                message_id = await self._sender.send(post)
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
                log.warning("Table %d: cannot post: %s", table_id, error)
                await self._block(table_id, blocked_channels.after_refusal(error.code, block, now))
                return
            post = await self._record(post, message_id)
        if block:
            await self._tables.restart_clocks(table_id)
            async with self._store.transaction() as db:
                await db.blocked_channels.remove(table_id)

    def _on_posts_queued(self, table_id: int, asked: bool) -> None:
        (self.wake if asked else self.wake_later)(table_id)

    def _retry_later(self) -> None:
        if self._retrier is None:
            self._retrier = asyncio.create_task(self._retry_blocked())

    async def _retry_blocked(self) -> None:
        await self._clock.sleep(HOUR)
        self._retrier = None
        try:
            await self.catch_up()
        except StoreError:
            self._retry_later()

    async def _work_off_backlog(self) -> None:
        while self._backlog:
            table_id = next(iter(self._backlog))
            self.wake(table_id, even_if_blocked=self._backlog.pop(table_id))
            await asyncio.wait([self._tasks[table_id]], timeout=_LONGEST_TURN)

    async def _run(self, table_id: int) -> None:
        pause = 1
        try:
            while table_id in self._woken:
                even_if_blocked = self._woken.pop(table_id)
                try:
                    await self.deliver(table_id, even_if_blocked=even_if_blocked)
                    pause = 1
                except Exception as error:
                    if not is_transient(error) and not isinstance(error, StoreError):
                        faults.report(error, table_id)
                        continue
                    why = f"{type(error).__name__}: {error}"  # its repr may show the token
                    log.warning("Table %d: trying again in %d s: %s", table_id, pause, why)
                    await self._clock.sleep(pause)
                    pause = min(pause * 2, LONGEST_PAUSE)
                    self._woken[table_id] = True
        finally:
            del self._tasks[table_id]

    async def _record(self, post: Post, message_id: int | None) -> Post | None:
        """Returns the next post. It keeps trying, or a full disk would have this one sent again."""
        while True:
            try:
                async with self._store.transaction() as db:
                    untold = post.grows and post.story and post.message_id is not None
                    if message_id is None and (post.decision is not None or untold):
                        await db.posts.mark_lost(post)
                    else:
                        await db.posts.mark_delivered(post, message_id)
                    return await db.posts.next_due(post.table_id)
            except StoreError as error:
                log.error("Table %d: %s", post.table_id, error)
                await self._clock.sleep(LONGEST_PAUSE)

    async def _block(self, table_id: int, block: Block) -> None:
        async with self._store.transaction() as db:
            await db.blocked_channels.save(table_id, block)
        if block.retry_at:
            self._retry_later()
        await self._report_block(table_id, block)

    async def _report_block(self, table_id: int, block: Block) -> Block:
        """Once for each block, DM whoever opened the game, or failing them a player."""
        if block.told:
            return block
        async with self._store.transaction() as db:
            table = await db.tables.get(table_id)
        if table and table.live:
            people = dict.fromkeys([table.host_id, *(member.person for member in table.members)])
            story = headed(table.name, blocked_channels.explanation(table, block))
            post = Post(table_id=table.id, channel_id=table.channel_id, story=story)
            for user_id in list(filter(None, people))[:_MOST_TOLD]:
                if await self._sender.send_dm(user_id, post):
                    break
        async with self._store.transaction() as db:
            await db.blocked_channels.mark_told(table_id)
        return replace(block, told=True)
