"""Taking one post to Discord: drawing it, sending it, or editing its message."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot import faults, ratelimits
from bot.game import Stage, Words
from bot.store import Post, Store, Table
from bot.tables import stoppages
from bot.tables.darkroom import Darkroom
from bot.tables.shelf import Shelf
from bot.ui import wire
from bot.ui.controls import MOST_PICTURES, Prompt
from bot.ui.text import LONGEST_MESSAGE, clip, link, mentions, paragraphs
from renders.picture import Picture

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _ARCHIVED, _AUTOMOD = 10008, 30046, 50083, 200000
_LONGEST_TRY = 90  # seconds; a second try must come while Discord still knows the nonce
_FAILED = "-# A picture failed. Its reference is `{}`."
_REJECTED = "Discord would not take this message. `/game status` shows where the game stands."
_CLOSED = "-# That has been dealt with."
_NO_FILES = "-# I need **Attach Files** here to show pictures."


def passing(error: Exception) -> bool:
    """Whether the same request may well succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | OSError)


class Courier:
    def __init__(
        self, client: discord.Client, store: Store, shelf: Shelf, darkroom: Darkroom
    ) -> None:
        self._client = client
        self._store = store
        self._shelf = shelf
        self._darkroom = darkroom

    async def carry(self, post: Post) -> int | None:
        """Return the post's message, or None if it has none now. Raises what Discord raises."""
        async with ratelimits.timeout(self._client, _LONGEST_TRY):
            if post.about is not None:
                return await self._remind(post, post.about)
            if post.message_id is None:
                return await self._send(post)
            return await self._edit(post, post.message_id)

    async def whisper(self, table: Table, user_id: int, text: str, nonce: str) -> bool:
        """Send a DM, and say whether the person takes them."""
        try:
            inbox = await self._client.create_dm(discord.Object(user_id))
            await inbox.send(f"**{self._shelf.games[table.game].title}:** {text}", nonce=nonce)
        except discord.HTTPException as error:
            if passing(error):
                raise
            return False
        return True

    async def _send(self, post: Post) -> int | None:
        text, view = _compose(post)
        if not text:
            return await self._withdraw(post)
        pictures, instead = await self._draw(post)
        text = clip(paragraphs(text, instead), LONGEST_MESSAGE)
        channel = self._client.get_partial_messageable(post.channel_id)
        pinged = discord.AllowedMentions.none()
        pinged.users = [discord.Object(user_id) for user_id in post.ping]
        try:
            files = wire.files(pictures)
            message = await channel.send(
                text, view=view, files=files, nonce=post.nonce, allowed_mentions=pinged
            )
        except discord.HTTPException as error:
            if not passing(error) and await self._left_behind(post):
                return None
            if not _objects_to_content(error):
                raise
            # This message can never be sent, and must not hold up those behind it.
            log.warning("Table %d: message rejected: %s", post.table_id, error)
            text = " ".join([*mentions(post.ping), _REJECTED])
            try:
                message = await channel.send(
                    text, view=view, nonce=post.nonce, allowed_mentions=pinged
                )
            except discord.HTTPException as again:
                if not _objects_to_content(again):
                    raise
                message = await channel.send(text, nonce=post.nonce, allowed_mentions=pinged)
        else:
            # If an earlier try arrived unknown to us, the nonce has brought that version back.
            if post.revision > 1 and message.content != text:
                await self._edit(post, message.id)
        return message.id

    async def _withdraw(self, post: Post) -> int | None:
        """A bare prompt has closed unsent, unless a try arrived unknown to us: its nonce tells."""
        channel = self._client.get_partial_messageable(post.channel_id)
        try:
            message = await channel.send(_CLOSED, nonce=post.nonce, silent=True)
            await message.delete()
        except discord.HTTPException as error:
            if passing(error):
                raise
        return None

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
            if await self.whisper(table, post.dm, story, post.nonce):
                return None
            story += "\n-# I could not send you a DM. `/notify` changes how you are called."
        return await self._send(replace(post, story=story))

    async def _edit(self, post: Post, message_id: int) -> int | None:
        text, view = _compose(post)
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(message_id)
        try:
            if text:
                await message.edit(content=text, view=view)
            else:
                await message.delete()
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return None
            if error.code in (_TOO_MANY_EDITS, _ARCHIVED):
                # The prompt goes in a new message, which also reopens an archived thread.
                async with self._store.transaction() as db:
                    await db.posts.drop_story(post)
                return None
            # Tidying an old message is not worth holding up the next turn for.
            if post.decision is not None and not _objects_to_content(error):
                raise
            log.warning("Table %d: cannot edit a message: %s", post.table_id, error)
        return message_id

    async def _draw(self, post: Post) -> tuple[Sequence[Picture], str]:
        """The post's pictures, or the words that take their place."""
        if post.scene is None:
            return (), ""
        if not self._may_attach(post.channel_id):
            return (), _NO_FILES
        async with self._store.transaction() as db:
            if (table := await db.tables.get(post.table_id)) is None:
                return (), ""
            rules = await self._shelf.rules(db, table)
        game, words = self._shelf.games[table.game], Words(table.names, table.texts)
        pictures, instead = [], ""
        for scene in json.loads(post.scene):
            try:
                pictures += await self._darkroom.develop(game, rules, words, scene)
            except Exception as error:
                instead = _FAILED.format(faults.report(error, table.id))
                with suppress(Exception):  # the fault has been reported, and this may share it
                    view = rules.spectate(scene["position"])
                    instead = f"{game.summary(Stage(table, view))}\n{instead}"
        return pictures[:MOST_PICTURES], instead

    def _may_attach(self, channel_id: int) -> bool:
        """As far as is known: an archived thread is not in the cache."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.Thread) or not channel.guild.me:
            return True
        return channel.permissions_for(channel.guild.me).attach_files


def _compose(post: Post) -> tuple[str, discord.ui.View]:
    prompt = Prompt.read(post.prompt) if post.prompt else Prompt("")
    text = clip(paragraphs(post.story, prompt.text), LONGEST_MESSAGE)
    return text, wire.view((*prompt.rows, *prompt.extras))


def _objects_to_content(error: discord.HTTPException) -> bool:
    """As opposed to refusing the channel. Discord gives some of those a 400 too."""
    return error.code == _AUTOMOD or (
        error.status in (400, 413) and error.code not in stoppages.CAUSES
    )
