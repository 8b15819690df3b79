"""Taking one post to Discord: drawing it, sending it, or editing its message."""

import asyncio
import json
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot import faults
from bot.delivery import audiences, blocked_channels, dms, rate_limits, upload_limits
from bot.delivery.clicks import ClickedMessage, Clicks
from bot.delivery.errors import (
    ARCHIVED,
    BLOCKED_BY_AUTOMOD,
    REQUEST_ERRORS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    is_transient,
)
from bot.delivery.render_pool import RenderPool
from bot.game import AnyGame, NewerRules, PictureSpec, TableView, Words
from bot.messages import to_discord
from bot.messages.command_mentions import CommandMentions
from bot.messages.controls import MOST_PICTURES, Prompt
from bot.messages.text import LONGEST_MESSAGE, clip, link, mentions, paragraphs
from bot.store import Post, StoreError
from bot.store.database import Store
from bot.tables.loader import GameLoader
from bot.tables.posts import placeholders
from bot.tables.table_options import language_of
from engine.core.export import AnyRules
from engine.core.phrases import ENGLISH, Language, Template, phrase
from renders.picture import Picture

log = logging.getLogger(__name__)

_LONGEST_TRY = 90  # seconds; a second try must come while Discord still knows the nonce
_FAILED = Template("-# A picture failed. Its reference is `{reference}`.")
_REJECTED = phrase(
    "Discord would not take this message. `/game status` shows where the game stands."
)
_CLOSED = phrase("-# That has been dealt with.")
_NO_FILES = phrase("-# I need **Attach Files** here to show pictures.")
_NO_DM = phrase("-# I could not send you a DM. `/notify` changes how you are called.")


class Sender:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        loader: GameLoader,
        render_pool: RenderPool,
        clicks: Clicks,
        commands: CommandMentions,
        places: audiences.Places,
        uploads: upload_limits.UploadLimits,
    ) -> None:
        self._client = client
        self._store = store
        self._loader = loader
        self._render_pool = render_pool
        self._clicks = clicks
        self._commands = commands
        self._places = places
        self._uploads = uploads

    async def send(self, post: Post, *, by_click: bool) -> int | None:
        """Return the post's message, or None if it has none now. Raises what Discord raises."""
        post = await placeholders.spelled_out(self._store, post)
        async with rate_limits.timeout(self._client, _LONGEST_TRY):
            if post.is_result:
                return await self._send_result(post)
            if post.is_linked:
                return await self._send_call(post)
            if post.message_id is None:
                return await self._send_new(post)
            if post.quotes is not None:
                return await self._requote(post, post.message_id)
            if by_click and await self._edit_by_click(post, post.message_id):
                return post.message_id
            return await self._edit(post, post.message_id)

    async def send_dm(self, user_id: int, post: Post) -> bool:
        """Send a DM, and say whether the person takes them."""
        text, view = _compose(post)
        return await dms.send(
            self._client, user_id, self._finished(text), view, nonce=post.nonce, silent=post.silent
        )

    def is_in_outage(self, guild_id: int) -> bool:
        return (guild := self._client.get_guild(guild_id)) is not None and guild.unavailable

    async def _send_new(self, post: Post) -> int | None:
        text, view = _compose(post)
        if not text:
            return await self._withdraw(post)
        pictures, instead = await self._draw(post)
        text = self._finished(text, instead)
        channel = self._client.get_partial_messageable(post.channel_id)
        pinged = _pinged(post)
        try:
            files = to_discord.files(pictures)
            message = await channel.send(
                text,
                view=view,
                files=files,
                nonce=post.nonce,
                allowed_mentions=pinged,
                silent=post.silent,
            )
        except discord.HTTPException as error:
            if pictures and await self._note_upload_limit(post, error):
                return await self._send_new(post)
            if not is_transient(error) and await self._game_has_moved(post):
                return None
            if not _is_about_content(error):
                raise
            # This message can never be sent, and must not hold up those behind it.
            log.warning("Table %d: message rejected: %s", post.table_id, error)
            role = [f"<@&{post.ping_role}>"] if post.ping_role else []
            say = await self._language_of(post)
            text = self._finished(" ".join([*mentions(post.ping), *role, say(_REJECTED)]))
            try:
                message = await channel.send(
                    text, view=view, nonce=post.nonce, allowed_mentions=pinged
                )
            except discord.HTTPException as again:
                if not _is_about_content(again):
                    raise
                message = await channel.send(text, nonce=post.nonce, allowed_mentions=pinged)
        else:
            # If an earlier try arrived unknown to us, the nonce has brought that version back.
            if post.revision > 1 and message.content != text:
                await self._edit(post, message.id)
        return message.id

    async def _send_result(self, post: Post) -> int | None:
        """Send a result, unless the results channel refuses it or would show it to outsiders."""
        await self._client.wait_until_ready()  # until then, no channel's permissions are known
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
        if table is None or (guild := self._client.get_guild(table.guild_id)) is None:
            return None
        if guild.unavailable:
            raise ConnectionError("Discord has lost touch with the server")
        if post.channel_id == table.channel_id:  # a correction
            return await self._send_new(post)
        try:
            place = await self._places.find(guild, table.channel_id)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            place = None
        audience = guild.get_channel(post.channel_id)
        if audience and not audiences.may_be_told(audience, place):
            return None
        # As the table is elsewhere, a refusal here is not raised, and so blocks nothing.
        if (message_id := await self._send_new(post) if audience else None) is None:
            log.warning("Table %d: the results channel is gone, or refuses us", table.id)
        return message_id

    async def _withdraw(self, post: Post) -> int | None:
        """Delete a prompt that closed before it was known to be sent.

        An earlier try may have arrived. Sending again with its nonce is the only way to find it.
        """
        channel = self._client.get_partial_messageable(post.channel_id)
        say = await self._language_of(post)
        try:
            message = await channel.send(say(_CLOSED), nonce=post.nonce, silent=True)
            await message.delete()
        except discord.HTTPException as error:
            if is_transient(error):
                raise
        return None

    async def _language_of(self, post: Post) -> Language:
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
        return language_of(table) if table else ENGLISH

    async def _game_has_moved(self, post: Post) -> bool:
        """Whether the game has moved away from a channel, which then must not hold it up."""
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
        return table is None or table.channel_id != post.channel_id

    async def _send_call(self, post: Post) -> int | None:
        """Send a call with a link to the table, unless the prompt that it is about has closed."""
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
            prompts = await db.posts.with_prompts(post.table_id)
        prompt = None if post.reminds_of is None else prompts.get(post.reminds_of)
        if table is None or (prompt is None and post.reminds_of is not None):
            return None
        where = (prompt.channel_id, prompt.message_id) if prompt else (table.channel_id,)
        story = post.story.replace(placeholders.ADDRESS, link(table.guild_id, *where))
        if post.dm is not None:
            if await self.send_dm(post.dm, replace(post, story=story)):
                return None
            async with self._store.transaction() as db:
                reader = await db.people.get(post.dm)
            story += f"\n{reader.say(_NO_DM)}"
        return await self._send_new(replace(post, story=story))

    async def _edit_by_click(self, post: Post, message_id: int) -> bool:
        """Whether that was done. If not, the usual way finds out what is wrong."""
        if (clicked := self._clicks.on(message_id)) is None:
            return False
        try:
            await self._rewrite(clicked, post)
        except REQUEST_ERRORS:
            self._clicks.forget(message_id)
            return False
        if post.prompt_id is None:
            self._clicks.forget(message_id)  # it will not change again
        return True

    async def _rewrite(self, message: discord.PartialMessage | ClickedMessage, post: Post) -> None:
        if not (post.headline or post.story or post.prompt or (post.grows and post.pictures)):
            await message.delete()
            return
        text, view = _compose(post)
        # Discord works a message's mentions out afresh at each edit, though it notifies nobody.
        fields: dict[str, Any] = {"view": view, "allowed_mentions": _pinged(post)}
        pictures, instead = await self._draw(post) if post.has_new_pictures else ((), "")
        if post.has_new_pictures:
            fields["attachments"] = to_discord.files(pictures)
        try:
            await message.edit(content=self._finished(text, instead), **fields)
        except discord.HTTPException as error:
            if not (pictures and await self._note_upload_limit(post, error)):
                raise
            await self._rewrite(message, post)

    async def _edit(self, post: Post, message_id: int) -> int | None:
        channel = self._client.get_partial_messageable(post.channel_id)
        try:
            await self._rewrite(channel.get_partial_message(message_id), post)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                return None
            if error.code in (rate_limits.TOO_MANY_EDITS, ARCHIVED):
                # The prompt goes in a new message, which also reopens an archived thread.
                # A long turn's story goes with it, for its last lines may not have been seen.
                if not post.grows:
                    async with self._store.transaction() as db:
                        await db.posts.drop_story(post)
                return None
            # Tidying an old message is not worth holding up the next turn for.
            matters = post.prompt_id is not None or (post.grows and is_transient(error))
            if matters and not _is_about_content(error):
                raise
            log.warning("Table %d: cannot edit a message: %s", post.table_id, error)
        return message_id

    async def _requote(self, post: Post, message_id: int) -> int | None:
        """Somebody's old words must go, so a refusal is raised, and the outbox tries again."""
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(message_id)
        try:
            try:
                return await self._edit_or_delete(message, post)
            except discord.HTTPException as error:
                if error.code != ARCHIVED:
                    raise
            await self._client.http.edit_channel(post.channel_id, archived=False)
            return await self._edit_or_delete(message, post)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                return None
            if is_transient(error) or not await self._game_has_moved(post):
                raise
            log.warning("Table %d: cannot change a post in its old channel", post.table_id)
            return message_id

    async def _edit_or_delete(self, message: discord.PartialMessage, post: Post) -> int | None:
        """A message that cannot take its new words is deleted, and the outbox sends them anew."""
        try:
            await self._rewrite(message, post)
        except discord.HTTPException as error:
            if not (error.code == rate_limits.TOO_MANY_EDITS or _is_about_content(error)):
                raise
            await message.delete()
            return None
        return message.id

    async def _note_upload_limit(self, post: Post, error: discord.HTTPException) -> bool:
        """Whether the server takes no files. If so, its posts are in words for a while."""
        if not upload_limits.is_upload_limit(error):
            return False
        async with self._store.transaction() as db:
            table = await db.tables.get(post.table_id)
        if table is not None:
            log.warning("Table %d: Discord has limited uploads on its server", table.id)
            self._uploads.mark_limited(table.guild_id)
        return table is not None

    async def _draw(self, post: Post) -> tuple[Sequence[Picture], str]:
        """The post's pictures, or the words that take their place."""
        if post.pictures is None or not post.pictures_due:
            return (), ""
        async with self._store.transaction() as db:
            if (table := await db.tables.get(post.table_id)) is None:
                return (), ""
        say = language_of(table)
        if not self._may_attach(table.guild_id, post.channel_id):
            return (), say(_NO_FILES)
        if self._uploads.is_limited(table.guild_id):
            return (), say(upload_limits.NO_PICTURES)
        try:
            rules = await self._loader.rules(table)
        except NewerRules:
            return (), ""
        game, pictures, instead = self._loader.games[table.game], [], ""
        for spec in json.loads(post.pictures):
            texts = {}
            try:
                if table.text_count:
                    numbers = await asyncio.to_thread(_text_numbers, game, rules, spec)
                    texts = await self._loader.texts(table, numbers)
                words = Words.of(table, texts, say)
                pictures += await self._render_pool.render(game, rules, words, spec)
            except StoreError:
                raise
            except Exception as error:
                instead = say(_FAILED(reference=faults.report(error, table.id)))
                with suppress(Exception):  # the fault has been reported, and this may share it
                    view = TableView(table, rules.spectate(spec["position"]), texts, say)
                    instead = f"{game.summary(view)}\n{instead}"
        return game.pictures.without_outdated(pictures)[:MOST_PICTURES], instead

    def _finished(self, *texts: str) -> str:
        return self._commands.tappable(clip(paragraphs(*texts), LONGEST_MESSAGE), LONGEST_MESSAGE)

    def _may_attach(self, guild_id: int, channel_id: int) -> bool:
        """Whether we may attach files, as far as is known: archived threads are not cached."""
        guild = self._client.get_guild(guild_id)  # `Client.get_channel` would search every server
        channel = guild and guild.get_channel_or_thread(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.Thread) or not channel.guild.me:
            return True
        return channel.permissions_for(channel.guild.me).attach_files


def _text_numbers(game: AnyGame, rules: AnyRules, spec: PictureSpec) -> Collection[int] | None:
    events = rules.events.validate_python(spec.get("events", ()))
    return game.writing.text_numbers(rules.spectate(spec["position"]), events)


def _compose(post: Post) -> tuple[str, discord.ui.View]:
    prompt = Prompt.read(post.prompt) if post.prompt else Prompt("")
    text = paragraphs(post.headline, post.story, prompt.text)
    return text, to_discord.view((*prompt.rows, *prompt.extras))


def _pinged(post: Post) -> discord.AllowedMentions:
    pinged = discord.AllowedMentions.none()
    pinged.users = [discord.Object(user_id) for user_id in post.ping]
    pinged.roles = [discord.Object(post.ping_role)] if post.ping_role else False
    return pinged


def _is_about_content(error: discord.HTTPException) -> bool:
    """Whether Discord refused the message and not the channel, which can also give a 400."""
    return error.code == BLOCKED_BY_AUTOMOD or (
        error.status in (400, 413) and error.code not in blocked_channels.CAUSES
    )
