"""Delivering each table's public messages, in order, until Discord has them."""

import asyncio
import json
import logging
from collections.abc import Sequence

import aiohttp
import discord

from bot.clock import Clock
from bot.store import Post, Store
from bot.tables.shelf import Shelf
from bot.ui import wire
from bot.ui.controls import Prompt
from bot.ui.text import LONGEST_MESSAGE, clip, paragraphs
from renders.picture import Picture

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300  # seconds between tries
_UNKNOWN_MESSAGE = 10008
_REJECTED = "Discord would not take this message. `/game status` shows where the game stands."


class Outbox:
    """Runs one task for each table that is behind, so a stuck channel holds up no other."""

    def __init__(self, client: discord.Client, store: Store, shelf: Shelf, clock: Clock) -> None:
        self._client = client
        self._store = store
        self._shelf = shelf
        self._clock = clock
        self._couriers: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()

    def wake(self, table_id: int) -> None:
        self._woken.add(table_id)
        if table_id not in self._couriers:
            self._couriers[table_id] = asyncio.create_task(self._run(table_id))

    async def catch_up(self) -> None:
        async with self._store.transaction() as db:
            behind = await db.posts.tables_behind()
        for table_id in behind:
            self.wake(table_id)

    async def close(self) -> None:
        couriers = list(self._couriers.values())
        for courier in couriers:
            courier.cancel()
        await asyncio.gather(*couriers, return_exceptions=True)

    async def deliver(self, table_id: int) -> None:
        """Send and edit until the channel is up to date. Raises what Discord raises."""
        while True:
            async with self._store.transaction() as db:
                post = await db.posts.next_due(table_id)
            if post is None:
                return
            if post.message_id is None:
                message_id = await self._send(post)
            else:
                message_id = await self._edit(post, post.message_id)
            async with self._store.transaction() as db:
                if message_id is None and post.decision is not None:
                    await db.posts.mark_lost(post)
                else:
                    await db.posts.mark_delivered(post, message_id)

    async def _run(self, table_id: int) -> None:
        pause = 1
        try:
            while table_id in self._woken:
                self._woken.discard(table_id)
                try:
                    await self.deliver(table_id)
                except Exception as error:
                    if _passing(error):
                        log.warning("Table %d: trying again in %d s: %r", table_id, pause, error)
                        await self._clock.sleep(pause)
                        pause = min(pause * 2, LONGEST_PAUSE)
                        self._woken.add(table_id)
                    elif isinstance(error, discord.HTTPException):
                        # Repeating a refused request gets a host banned. A visit wakes us again.
                        log.warning("Table %d: cannot post: %s", table_id, error)
                    else:
                        log.exception("Table %d: delivery failed", table_id)
        finally:
            del self._couriers[table_id]

    async def _send(self, post: Post) -> int | None:
        text, view = _compose(post)
        pictures = await self._draw(post)
        if not text and not pictures:
            return None
        channel = self._client.get_partial_messageable(post.channel_id)
        pinged = discord.AllowedMentions.none()
        pinged.users = [discord.Object(user_id) for user_id in post.ping]
        try:
            message = await channel.send(
                text,
                view=view,
                files=wire.files(pictures),
                nonce=post.nonce,
                allowed_mentions=pinged,
            )
        except discord.HTTPException as error:
            if error.status not in (400, 413):
                raise
            # This message can never be sent, and must not hold up those behind it.
            log.warning("Table %d: message rejected: %s", post.table_id, error)
            message = await channel.send(_REJECTED, view=view, nonce=post.nonce)
        return message.id

    async def _edit(self, post: Post, message_id: int) -> int | None:
        """Returns None if the message is gone."""
        text, view = _compose(post)
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(message_id)
        try:
            if text:
                await message.edit(content=text, view=view)
            else:
                await message.delete()
        except discord.HTTPException as error:
            if _passing(error):
                raise
            if error.code == _UNKNOWN_MESSAGE:
                return None
            log.warning("Table %d: cannot edit a message: %s", post.table_id, error)
        return message_id

    async def _draw(self, post: Post) -> Sequence[Picture]:
        if post.scene is None:
            return ()
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
            if table is None:
                return ()
            rules = await self._shelf.rules(db, table)
        game, scene = self._shelf.games[table.game], json.loads(post.scene)
        try:
            view = rules.spectate(scene["position"])
            events = rules.events.validate_python(scene["events"])
            return await asyncio.to_thread(game.illustrate, view, table.names, events)
        except Exception:
            log.exception("Table %d: a picture failed, so its text goes alone", table.id)
            return ()


def _compose(post: Post) -> tuple[str, discord.ui.View]:
    prompt = Prompt.read(post.prompt) if post.prompt else Prompt("")
    text = clip(paragraphs(post.story, prompt.text), LONGEST_MESSAGE)
    return text, wire.view((*prompt.rows, *prompt.extras))


def _passing(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | OSError)
