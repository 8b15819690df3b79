"""Carrying each season on by itself, and keeping Discord up to date with it."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import partial

import discord

from bot import faults
from bot.clock import DAY, HOUR, Clock
from bot.delivery import upload_limits
from bot.delivery.errors import ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, is_transient
from bot.delivery.rate_limits import TOO_MANY_EDITS
from bot.delivery.table_queue import LONGEST_PAUSE
from bot.keyed_worker import KeyedWorker
from bot.messages import to_discord
from bot.messages.command_mentions import CommandMentions
from bot.messages.controls import Prompt
from bot.messages.text import LONGEST_MESSAGE, clip, link, plain
from bot.seasons import messages, rounds
from bot.seasons.change import SeasonChange
from bot.seasons.leavers import withdraw_leavers
from bot.seasons.season_tables import RoundTime, SeasonTables
from bot.seasons.service import SeasonService
from bot.store import StoreError
from bot.store.database import Store
from bot.store.seasons import Announcement, Season
from bot.tables.loader import GameLoader
from engine.core import Refused
from engine.core.phrases import Text, lines, phrase, sentences
from renders.picture import Picture

log = logging.getLogger(__name__)


class SeasonRunner:
    """The database says what should be so, and a pass does whatever is left to do.

    So a pass that is cut short, by a crash or by Discord, is simply made again.
    """

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        loader: GameLoader,
        clock: Clock,
        seasons: SeasonService,
        tables: SeasonTables,
        commands: CommandMentions,
    ) -> None:
        self._client = client
        self._store = store
        self._loader = loader
        self._seasons = seasons
        self._tables = tables
        self._commands = commands
        self._worker = KeyedWorker(self._run, clock)
        seasons.on_change(self.wake)

    def wake(self, season_id: int) -> None:
        self._worker.wake(season_id)

    async def catch_up(self) -> None:
        async with self._store.transaction() as db:
            season_ids = await db.seasons.ids_with_work()
        for season_id in season_ids:
            self.wake(season_id)

    async def close(self) -> None:
        await self._worker.close()

    async def _run(self, season_id: int) -> int | None:
        pauses = [await self._attempt(self._carry_on(season_id), season_id)]
        pauses.append(await self._attempt(self._show(season_id), season_id))
        return min(filter(None, pauses), default=None)

    async def _attempt(self, work: Awaitable[int | None], season_id: int) -> int | None:
        """The seconds until it should be done again, if it should."""
        try:
            return await work
        except Exception as error:
            if is_transient(error) or isinstance(error, StoreError):
                log.warning("Season %d: trying again later: %s", season_id, type(error).__name__)
                return LONGEST_PAUSE
            if isinstance(error, discord.HTTPException):
                log.warning("Season %d: cannot post: %s", season_id, error)
            else:
                faults.report(error, None)
            return HOUR

    async def _carry_on(self, season_id: int) -> int | None:
        season = await self._seasons.get(season_id)
        if season and season.stage == "cancelled":
            await self._tables.keep_time(season)
        if season is None or season.stage != "playing":
            return None
        if season.deadline is None:
            return await self._open_round(season)
        guild = self._client.get_guild(season.guild_id)
        if not rounds.is_round_over(season):
            time = await self._tables.keep_time(season)
            await self._seasons.edit(season_id, partial(_show_time, time=time))
            await withdraw_leavers(self._seasons, guild, season, among=time.absent)
            return DAY
        await withdraw_leavers(self._seasons, guild, season)
        allowed = await self._seasons.allowed_sizes(self._loader.games[season.game], season.plan)
        await self._seasons.edit(season_id, partial(_advance, allowed=allowed))
        return None

    async def _open_round(self, season: Season) -> int | None:
        try:
            await self._tables.open_all(season)
        except (discord.HTTPException, Refused) as error:
            if is_transient(error):
                raise
            why = error.text if isinstance(error, Refused) else _refusal(error)
            await self._seasons.edit(season.id, partial(_report, why=why))
            return HOUR
        await self._seasons.edit(season.id, rounds.mark_open)
        return None

    async def _show(self, season_id: int) -> None:
        async with self._store.transaction() as db:
            season = await db.seasons.get(season_id)
            announcements = await db.seasons.announcements(season_id)
        if season is None or self._worker.is_woken(season_id):  # it has changed again already
            return
        message_id = season.message_id
        try:
            if season.shown < season.revision:
                message_id = await self._update_message(season)
            for announcement in announcements if message_id else ():
                await self._announce(season, announcement, message_id)
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            async with self._store.transaction() as db:  # there is nowhere to tell of it
                await db.seasons.mark_shown(season, season.message_id)
                for announcement in announcements:
                    await db.seasons.mark_announced(announcement)

    async def _update_message(self, season: Season) -> int | None:
        game = self._loader.games[season.game]
        prompt = await asyncio.to_thread(messages.message, season.say, season, game)
        pictures = await asyncio.to_thread(messages.pictures, season.say, season, game)
        try:
            return await self._send_or_edit(season, prompt, pictures)
        except discord.HTTPException as error:
            if not upload_limits.is_upload_limit(error):
                raise
        in_words = Prompt(f"{prompt.text}\n{season.say(upload_limits.NO_PICTURES)}", prompt.rows)
        return await self._send_or_edit(season, in_words, [])

    async def _send_or_edit(
        self, season: Season, prompt: Prompt, pictures: Sequence[Picture]
    ) -> int | None:
        text, view, files = (
            self._finished(prompt.text),
            to_discord.view(prompt.rows),
            to_discord.files(pictures),
        )
        channel = self._client.get_partial_messageable(season.channel_id)
        try:
            if season.message_id is None:
                message = await channel.send(text, view=view, files=files, nonce=season.nonce)
                # If an earlier try arrived unknown to us, the nonce has brought that version back.
                if season.revision > 1 and message.content != text:
                    files = to_discord.files(pictures)
                    await message.edit(content=text, view=view, attachments=files)
            else:
                old = channel.get_partial_message(season.message_id)
                message = await old.edit(content=text, view=view, attachments=files)
        except discord.HTTPException as error:
            # Nothing can be edited in an archived thread, but a new message reopens it.
            cannot_edit = error.code in (UNKNOWN_MESSAGE, ARCHIVED, TOO_MANY_EDITS)
            if season.message_id is None or not cannot_edit:
                raise
            async with self._store.transaction() as db:
                await db.seasons.mark_lost(season)
            self.wake(season.id)
            return None
        async with self._store.transaction() as db:
            await db.seasons.mark_shown(season, message.id)
        return message.id

    async def _announce(
        self, season: Season, announcement: Announcement, message_id: int | None
    ) -> None:
        label = season.say("Standings", context="of a season")
        standings = link(season.guild_id, season.channel_id, message_id)
        pinged = discord.AllowedMentions.none()
        # People's words cannot hold a mention, since `plain` breaks them.
        pinged.users = [discord.Object(one) for one in re.findall(r"<@(\d+)>", announcement.text)]
        await self._client.get_partial_messageable(season.channel_id).send(
            self._finished(f"{announcement.text}\n-# [{label}]({standings})"),
            nonce=announcement.nonce,
            allowed_mentions=pinged,
        )
        async with self._store.transaction() as db:
            await db.seasons.mark_announced(announcement)

    def _finished(self, text: str) -> str:
        return self._commands.tappable(clip(text, LONGEST_MESSAGE), LONGEST_MESSAGE)


def _advance(change: SeasonChange, allowed: Sequence[int]) -> None:
    if rounds.is_round_over(change.season):  # it may have been cancelled meanwhile
        rounds.advance(change, allowed)


def _show_time(change: SeasonChange, time: RoundTime) -> None:
    waiting = None
    if time.held:
        waiting = phrase(
            "The round cannot end while {channel} is paused or closed to me. "
            "A moderator can find it with `/mod games`.",
            channel=f"<#{time.held[0]}>",
        )
    if deadline := change.season.deadline:
        change.season = replace(change.season, deadline=time.ends or deadline, problem=waiting)


def _report(change: SeasonChange, why: Text) -> None:
    """Once for each problem, to whoever opened the season."""
    season, problem = change.season, sentences(phrase("I could not open every table."), why)
    if season.stage == "playing" and season.problem != problem:
        change.season = replace(season, problem=problem)
        creator = f"<@{season.creator_id}>:" if season.creator_id else None
        again = phrase("I try again every hour, and at `/season start`.")
        change.announce(lines(problem, sentences(creator, again)))


def _refusal(error: discord.HTTPException) -> Text:
    return phrase(
        "Discord said: {why}. Allow me threads there, or name another channel with `/setup home:`.",
        why=plain(error.text),
    )
