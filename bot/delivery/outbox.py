"""Delivering each table's public messages, in order, until Discord has them."""

import asyncio
import logging
import math
from dataclasses import replace
from enum import Enum, auto
from functools import partial

import discord

from bot.clock import HOUR, Clock, seconds
from bot.delivery import blocked_channels, catching_up
from bot.delivery.errors import is_transient
from bot.delivery.rate_limits import RateLimits
from bot.delivery.sender import Sender
from bot.delivery.table_queue import LONGEST_PAUSE, Need, TableQueue
from bot.messages.text import headed
from bot.store import Post, StoreError
from bot.store.blocked_channels import Block
from bot.store.database import Store, Transaction
from bot.tables.service import TableService

log = logging.getLogger(__name__)

_MOST_TOLD = 3  # people whom we try to DM about a blocked channel


class _Kind(Enum):
    NEW = auto()
    PROMPT = auto()  # an edit of a message that has live buttons
    TIDYING = auto()  # any other edit, and a result, whose channel may be slow too

    @classmethod
    def of(cls, post: Post) -> "_Kind":
        if post.message_id is None and not post.is_result:
            return cls.NEW
        return cls.TIDYING if post.prompt_id is None else cls.PROMPT


class Outbox:
    """A table's new messages go first, then edits of its prompts, and then tidying.

    Each kind has its own queue, so none waits here for a request that is less urgent. Edits in one
    channel that are not made through a click still share a rate limit, inside discord.py.
    """

    def __init__(
        self,
        sender: Sender,
        store: Store,
        clock: Clock,
        tables: TableService,
        limits: RateLimits,
    ) -> None:
        self._sender = sender
        self._store = store
        self._clock = clock
        self._tables = tables
        self._limits = limits
        self._queues = {kind: TableQueue(partial(self._deliver, kind), clock) for kind in _Kind}
        self._sending: dict[int, _Kind] = {}  # by post, the queue that has it in hand
        self._retrier: asyncio.Task[None] | None = None
        self._in_doubt: dict[int, int] = {}  # by table, a new post that may have arrived
        self._reporting: set[int] = set()  # tables whose block somebody is being told of
        tables.on_posts_queued(self._on_posts_queued)

    def wake(self, table_id: int) -> None:
        self._queues[_Kind.NEW].add(table_id, Need.URGENT | Need.EVEN_IF_BLOCKED)

    def wake_later(self, table_id: int, *, even_if_blocked: bool = False) -> None:
        """Queue a table's posts that nobody is waiting on, such as a reminder."""
        need = Need.EVEN_IF_BLOCKED if even_if_blocked else Need.NONE
        self._queues[_Kind.NEW].add(table_id, need)

    async def catch_up(self) -> None:
        async with self._store.transaction() as db:
            behind = await db.posts.tables_behind(seconds(self._clock))
            if await db.blocked_channels.any_to_retry():
                self._retry_later()
        for table_id in behind:
            self.wake_later(table_id)

    async def close(self) -> None:
        await asyncio.gather(*(queue.close() for queue in self._queues.values()))
        if retrier := self._retrier:
            retrier.cancel()
            await asyncio.gather(retrier, return_exceptions=True)

    async def _deliver(self, kind: _Kind, table_id: int, need: Need) -> None:
        """Go on until the channel is up to date, or refuses, or it is another queue's turn.

        Raises only errors that are worth a retry.
        """
        async with self._store.transaction() as db:
            block, post = await db.blocked_channels.of(table_id), await db.posts.next_due(table_id)
        if block:
            await self._report_block(table_id, block)
            async with self._store.transaction() as db:
                post = await db.posts.next_due(table_id)  # another queue may have sent it meanwhile
            due = block.retry_at is not None and block.retry_at <= seconds(self._clock)
            if not (Need.EVEN_IF_BLOCKED in need or due) or (block.cause == "removed" and not post):
                return
        while post:
            # A prompt may close while it is being edited, and two edits must not race.
            if (owner := self._sending.get(post.id, _Kind.of(post))) is not kind:
                self._queues[owner].add(table_id, need)
                return
            self._sending[post_id := post.id] = kind
            try:
                # An edit through a click would not show whether the channel takes us again.
                post = await self._send(post, by_click=not block)
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
                log.warning("Table %d: cannot post: %s", table_id, error)
                await self._block(table_id, error.code)
                return
            finally:
                del self._sending[post_id]
        if block:
            await self._unblock(table_id)

    async def _send(self, post: Post, *, by_click: bool) -> Post | None:
        """Send a post, and return the next."""
        is_new = _Kind.of(post) is _Kind.NEW
        # A second try gets back what the first one sent, so it must not say more.
        if not (is_new and post.table_id in self._in_doubt):
            post = await self._shortened(post)
        post = await self._without_passing_pictures(post)
        if is_new:
            self._in_doubt.setdefault(post.table_id, post.id)
        message_id = await self._sender.send(post, by_click=by_click)
        if self._in_doubt.get(post.table_id) == post.id:
            del self._in_doubt[post.table_id]
        return await self._record(post, message_id)

    async def _shortened(self, post: Post) -> Post:
        """The post, made to cover more if it and those behind it would wait for a rate limit."""
        room = self._limits.room("POST", post.channel_id)
        if post.message_id is None and catching_up.is_only_story(post) and room < math.inf:
            async with self._store.transaction() as db:
                unsent = await db.posts.unsent(post.table_id)
                if len(unsent) > room and unsent[0].id == post.id:
                    post = await db.posts.join(*catching_up.joined(unsent))
        return post

    async def _without_passing_pictures(self, post: Post) -> Post:
        """A turn's message without its new picture, if that would soon be replaced."""
        if not (post.has_new_pictures and post.prompt_id is not None):
            return post
        async with self._store.transaction() as db:
            are_passing = await db.posts.has_passing_pictures(post)
        return replace(post, pictures_due=False) if are_passing else post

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

    async def _record(self, post: Post, message_id: int | None) -> Post | None:
        """Record a post as sent, and return the next.

        This keeps trying, or a full disk would have the post sent again.
        """
        while True:
            try:
                async with self._store.transaction() as db:
                    is_rewritten = post.grows or post.quotes is not None
                    untold = is_rewritten and post.story and post.message_id is not None
                    if message_id is None and (post.prompt_id is not None or untold):
                        await db.posts.mark_lost(post)
                    else:
                        await db.posts.mark_delivered(post, message_id)
                    return await db.posts.next_due(post.table_id)
            except StoreError as error:
                log.error("Table %d: %s", post.table_id, error)
                await self._clock.sleep(LONGEST_PAUSE)

    async def _block(self, table_id: int, code: int) -> None:
        async with self._store.transaction() as db:
            earlier = await db.blocked_channels.of(table_id)  # another queue may have changed it
            block = blocked_channels.after_refusal(code, earlier, seconds(self._clock))
            if await self._is_in_outage(db, table_id):  # it is tried again when that ends
                block = blocked_channels.OUTAGE
            await db.blocked_channels.save(table_id, block)
        if earlier is None:
            await self._tables.refresh([table_id])
        if block.retry_at:
            self._retry_later()
        await self._report_block(table_id, block)

    async def _unblock(self, table_id: int) -> None:
        """A message may get through to a server that is unavailable, where nobody can move."""
        async with self._store.transaction() as db:
            if await self._is_in_outage(db, table_id):
                await db.blocked_channels.save(table_id, blocked_channels.OUTAGE)
            else:
                await db.blocked_channels.remove(table_id)
        await self._tables.refresh([table_id])

    async def _is_in_outage(self, db: Transaction, table_id: int) -> bool:
        table = await db.tables.get(table_id)
        return table is not None and self._sender.is_in_outage(table.guild_id)

    async def _report_block(self, table_id: int, block: Block) -> None:
        """Once for each block, though every queue may meet it."""
        if block.told or table_id in self._reporting:
            return
        self._reporting.add(table_id)
        try:
            await self._tell_somebody(table_id, block)
        finally:
            self._reporting.remove(table_id)

    async def _tell_somebody(self, table_id: int, block: Block) -> None:
        """DM whoever opened the game, or failing them a player."""
        async with self._store.transaction() as db:
            table = await db.tables.get(table_id)
        if table and table.live:
            people = dict.fromkeys([table.creator_id, *(member.person for member in table.members)])
            told = list(filter(None, people))[:_MOST_TOLD]
            async with self._store.transaction() as db:
                readers = await db.people.get_many(told)
            explanation = blocked_channels.explanation(table, block)
            for user_id in told:
                say = readers[user_id].say
                story = headed(say, table.name, say(explanation))
                post = Post(table_id=table.id, channel_id=table.channel_id, story=story)
                if await self._sender.send_dm(user_id, post):
                    break
        async with self._store.transaction() as db:
            await db.blocked_channels.mark_told(table_id)
