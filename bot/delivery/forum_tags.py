"""Keeping each table's forum post tagged with its state. No game ever waits for this."""

import logging

import discord

from bot.clock import Clock
from bot.delivery.errors import is_transient
from bot.keyed_worker import KeyedWorker
from bot.store import Status, StoreError, Table
from bot.store.database import Store
from bot.tables.service import TableService

log = logging.getLogger(__name__)

TAG_NAMES = {
    Status.LOBBY: "lobby",
    Status.PLAYING: "playing",
    Status.FINISHED: "finished",
    Status.STOPPED: "finished",
}
_MOST_TAGS = 5  # on one post
_PAUSES = (30, 300, 3600)  # seconds between tries


def state_tags(forum: discord.ForumChannel) -> dict[str, discord.ForumTag]:
    """The forum's tags that name a state, whatever their capitals and emoji, if we may use them."""
    may_moderate = forum.permissions_for(forum.guild.me).manage_threads
    usable = (tag for tag in forum.available_tags if may_moderate or not tag.moderated)
    named = {"".join(filter(str.isalnum, tag.name)).casefold(): tag for tag in usable}
    return {name: tag for name, tag in named.items() if name in TAG_NAMES.values()}


class ForumTags:
    """Nothing is stored: a post's tags are compared with its table, so any miss can be made up."""

    def __init__(
        self, client: discord.Client, store: Store, clock: Clock, tables: TableService
    ) -> None:
        self._client = client
        self._store = store
        self._worker = KeyedWorker(self._run, clock)
        self._failures: dict[int, int] = {}  # in a row, by post
        tables.on_status_or_channel_change(self._on_change)

    async def catch_up(self, forum: discord.ForumChannel) -> None:
        """Mend the tags of a forum's posts that are not archived."""
        for post in forum.threads if state_tags(forum) else ():
            status = await self._status(post.id)
            if status and _retagged(post, status) is not None:
                self._worker.wake((post.guild, post.id))

    async def close(self) -> None:
        await self._worker.close()

    def _on_change(self, table: Table) -> None:
        guild = self._client.get_guild(table.guild_id)
        if guild and any(map(state_tags, guild.forums)):
            self._worker.wake((guild, table.channel_id))

    async def _run(self, key: tuple[discord.Guild, int]) -> int | None:
        guild, post_id = key
        failures = self._failures.pop(post_id, 0)
        try:
            await self._tag(guild, post_id)
        except Exception as error:
            is_passing = is_transient(error) or isinstance(error, StoreError)
            if not is_passing and not isinstance(error, discord.HTTPException):
                raise
            log.warning("Post %d: cannot be tagged: %s", post_id, error)
            if is_passing and failures < len(_PAUSES):
                self._failures[post_id] = failures + 1
                return _PAUSES[failures]
        return None

    async def _tag(self, guild: discord.Guild, post_id: int) -> None:
        """Tag a post until it is right, for the table may change while Discord is asked."""
        # An archived post is not in the cache, and nor at once is a new one.
        post = guild.get_channel_or_thread(post_id) or await guild.fetch_channel(post_id)
        if not isinstance(post, discord.Thread):
            return
        status = await self._status(post_id)
        while (tags := _retagged(post, status)) is not None:
            post = await post.edit(applied_tags=tags, archived=False)
            tagged, status = status, await self._status(post_id)
            if status == tagged:
                return

    async def _status(self, post_id: int) -> Status | None:
        async with self._store.transaction() as db:
            return await db.tables.last_status_in(post_id)


def _retagged(post: discord.Thread, status: Status | None) -> list[discord.ForumTag] | None:
    """The tags that a post should have, or None if it has them. People's own tags are kept."""
    if not isinstance(post.parent, discord.ForumChannel):
        return None
    states = state_tags(post.parent)
    tags = [tag for tag in post.applied_tags if tag not in states.values()]
    if status and TAG_NAMES[status] in states and len(tags) < _MOST_TAGS:
        tags.append(states[TAG_NAMES[status]])
    return None if set(tags) == set(post.applied_tags) else tags
