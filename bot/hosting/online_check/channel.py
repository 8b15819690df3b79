"""Sending, editing and deleting each kind of message in a real channel. Nobody is pinged."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery import permissions
from bot.delivery.errors import REQUEST_ERRORS, is_transient
from bot.hosting.english import listed
from bot.hosting.online_check.findings import Finding, Level, explained
from bot.hosting.online_check.samples import PICTURE_BY_EDIT, Sample, samples
from bot.messages.text import link
from bot.store.posts import new_nonce

_LONGEST_TRY = 60  # seconds


async def check(client: discord.Client, channel_id: int, report: Callable[[Finding], None]) -> None:
    try:
        channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.Thread):
            advice = "name a text channel, a thread or a forum's post"
            report(Finding(Level.WRONG, "Channel", advice))
            return
        me, granted = await _own_permissions(client, channel)
    except REQUEST_ERRORS as error:
        report(Finding(Level.WRONG, "Channel", explained(error)))
        return
    report(_permissions(channel, granted))
    edits = samples(me.mention, edited=True)
    for kind, sample in samples(me.mention, edited=False).items():
        await _Trial(channel, kind, report).run(sample, edits[kind])


async def _own_permissions(
    client: discord.Client, channel: discord.TextChannel | discord.Thread
) -> tuple[discord.Member, discord.Permissions]:
    """The bot's permissions in a channel. With no gateway, the roles have to be fetched."""
    assert client.user
    guild = await client.fetch_guild(channel.guild.id)
    me = await guild.fetch_member(client.user.id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    parent = await guild.fetch_channel(parent_id)
    assert isinstance(parent, discord.abc.GuildChannel)
    # The channel's own method takes Attach Files from whoever may post only in its threads.
    return me, discord.abc.GuildChannel.permissions_for(parent, me)


def _permissions(
    channel: discord.TextChannel | discord.Thread, granted: discord.Permissions
) -> Finding:
    subject = f"Permissions in #{channel.name}"
    if not (missing := permissions.not_granted(granted)):
        return Finding(Level.OK, subject, "the bot has all that it asks for")
    if permissions.lacking(granted, in_thread=isinstance(channel, discord.Thread)):
        return Finding(Level.WRONG, subject, f"the bot lacks {listed(missing)}")
    return Finding(
        Level.NOTE, subject, f"a game can be played, but the bot lacks {listed(missing)}"
    )


class _Trial:
    """A test message, from sending it to deleting it."""

    def __init__(
        self,
        channel: discord.TextChannel | discord.Thread,
        kind: str,
        report: Callable[[Finding], None],
    ) -> None:
        self._channel = channel
        self._kind = kind
        self._report = report
        self._nonce = new_nonce()
        self._message: discord.Message | None = None

    async def run(self, sample: Sample, edit: Sample) -> None:
        try:
            problem = await self._send_and_edit(sample, edit)
        finally:  # even after Ctrl-C
            deleted = await self._delete()
        if problem:
            self._report(problem)
        elif deleted:
            self._report(Finding(Level.OK, self._kind, "sent, edited and deleted"))

    async def _send_and_edit(self, sample: Sample, edit: Sample) -> Finding | None:
        """What went wrong, if anything did."""
        try:
            message = await self._send(sample)
        except asyncio.CancelledError:
            await self._find_lost()
            raise
        except REQUEST_ERRORS as error:
            if is_transient(error):
                await self._find_lost()
            return Finding(Level.WRONG, self._kind, f"cannot be sent: {explained(error)}")
        try:
            async with asyncio.timeout(_LONGEST_TRY):
                nobody = discord.AllowedMentions.none()  # a panel's edit would not inherit it
                await message.edit(attachments=edit.pop("files"), allowed_mentions=nobody, **edit)
        except REQUEST_ERRORS as error:
            problem = f"cannot be edited: {explained(error)}"
            is_rejected = isinstance(error, discord.HTTPException) and error.status == 400
            if is_rejected and self._kind == PICTURE_BY_EDIT:
                return Finding(Level.NOTE, self._kind, f"{problem}. Players get it in words")
            return Finding(Level.WRONG, self._kind, problem)
        return None

    async def _send(self, sample: Sample) -> discord.Message:
        async with asyncio.timeout(_LONGEST_TRY):
            message: discord.Message = await self._channel.send(
                **sample, nonce=self._nonce, silent=True
            )
        self._message = message
        return message

    async def _find_lost(self) -> None:
        """Find a message that may have arrived with no reply, by sending its nonce again."""
        with suppress(*REQUEST_ERRORS):
            await self._send({"content": "🔧 A test."})

    async def _delete(self) -> bool:
        """Delete the message, and say whether nothing is left."""
        if self._message is None:
            return True
        try:
            async with asyncio.timeout(_LONGEST_TRY):
                await self._message.delete()
        except discord.NotFound:
            pass
        except REQUEST_ERRORS as error:
            where = link(self._channel.guild.id, self._channel.id, self._message.id)
            problem = f"cannot be deleted: {explained(error)}. Delete it yourself: {where}"
            self._report(Finding(Level.WRONG, self._kind, problem))
            return False
        return True
