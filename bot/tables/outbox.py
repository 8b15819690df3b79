"""Delivering each table's public messages, in order, until Discord has them."""

import asyncio
import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.clock import Clock
from bot.game import AnyGame, Words
from bot.store import Post, Store
from bot.tables.shelf import Shelf
from bot.ui import wire
from bot.ui.controls import MOST_PICTURES, Prompt
from bot.ui.text import LONGEST_MESSAGE, clip, link, paragraphs
from engine.core.export import AnyRules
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
            if post.about is not None:
                message_id = await self._remind(post, post.about)
            elif post.message_id is None:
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
                    pause = 1
                except Exception as error:
                    if _passing(error):
                        log.warning("Table %d: trying again in %d s: %r", table_id, pause, error)
                        await self._clock.sleep(pause)
                        pause = min(pause * 2, LONGEST_PAUSE)
                        self._woken.add(table_id)
                    elif isinstance(error, discord.HTTPException):
                        # Repeating a refused request gets a host banned. A visit, or the
                        # table's next timer, wakes us again.
                        log.warning("Table %d: cannot post: %s", table_id, error)
                    else:
                        log.exception("Table %d: delivery failed", table_id)
        finally:
            del self._couriers[table_id]

    async def _send(self, post: Post) -> int | None:
        text, view = _compose(post)
        if not text:
            return None
        pictures = await self._draw(post)
        channel = self._client.get_partial_messageable(post.channel_id)
        try:
            message = await channel.send(
                text,
                view=view,
                files=wire.files(pictures),
                nonce=post.nonce,
                allowed_mentions=_pinging(post),
            )
        except discord.HTTPException as error:
            if not _passing(error) and await self._left_behind(post):
                return None
            if error.status not in (400, 413):
                raise
            # This message can never be sent, and must not hold up those behind it.
            log.warning("Table %d: message rejected: %s", post.table_id, error)
            message = await channel.send(_REJECTED, view=view, nonce=post.nonce)
        else:
            # If an earlier try arrived unknown to us, the nonce has brought that version back.
            if post.revision > 1 and message.content != text:
                await self._edit(post, message.id)
        return message.id

    async def _left_behind(self, post: Post) -> bool:
        """Whether the game has moved away from a channel, which then must not hold it up."""
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
        return table is None or table.channel_id != post.channel_id

    async def _remind(self, post: Post, decision: int) -> int | None:
        """Send a word with a link to the live prompt, unless the decision has closed meanwhile."""
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
            home = (await db.posts.prompting(post.table_id)).get(decision)
        if table is None or home is None:
            return None
        story = f"{post.story} {link(table.guild_id, home.channel_id, home.message_id)}"
        if post.dm is not None:
            try:
                inbox = await self._client.create_dm(discord.Object(post.dm))
                title = self._shelf.games[table.game].title
                return (await inbox.send(f"**{title}:** {story}", nonce=post.nonce)).id
            except discord.HTTPException as error:
                if _passing(error):
                    raise
                story += "\n-# I could not send you a DM. `/notify` changes how you are called."
        return await self._send(replace(post, story=story))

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
            # Tidying an old message is not worth holding up the next turn for.
            if _passing(error) and post.decision is not None:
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
        game, scenes = self._shelf.games[table.game], json.loads(post.scene)
        try:
            return await asyncio.to_thread(
                _pictures, game, rules, Words(table.names, table.texts), scenes
            )
        except Exception:
            log.exception("Table %d: a picture failed, so its text goes alone", table.id)
            return ()


def _pictures(game: AnyGame, rules: AnyRules, words: Words, scenes: list[Any]) -> list[Picture]:
    pictures = []
    for scene in scenes:
        view = rules.spectate(scene["position"])
        if "scores" in scene:
            pictures += game.finale(view, words, scene["scores"])
        else:
            pictures += game.illustrate(view, words, rules.events.validate_python(scene["events"]))
    return pictures[:MOST_PICTURES]


def _pinging(post: Post) -> discord.AllowedMentions:
    pinged = discord.AllowedMentions.none()
    pinged.users = [discord.Object(user_id) for user_id in post.ping]
    return pinged


def _compose(post: Post) -> tuple[str, discord.ui.View]:
    prompt = Prompt.read(post.prompt) if post.prompt else Prompt("")
    text = clip(paragraphs(post.story, prompt.text), LONGEST_MESSAGE)
    return text, wire.view((*prompt.rows, *prompt.extras))


def _passing(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | OSError)
