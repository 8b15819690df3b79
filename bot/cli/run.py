"""`backlot run`: serve Discord."""

import argparse
import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import aiohttp
import discord

from bot.app import Backlot, create_bot
from bot.cli.common import AddParser, Failure
from bot.hosting import gateway, health, logs, retention
from bot.hosting.backups import Backups
from bot.settings import Settings
from bot.store.lock import locked

log = logging.getLogger(__name__)

GET_A_TOKEN = "copy one from your application's Bot page in Discord's developer portal"
NO_TOKEN = f"DISCORD_TOKEN is not set: {GET_A_TOKEN} into .env, or try `backlot demo` without one"
REFUSED = f"Discord refused DISCORD_TOKEN: reset it and {GET_A_TOKEN}"
_BAD_TOKEN = 4004  # the gateway's close code


def declare(add: AddParser) -> None:
    add("run", help="serve Discord").set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    if not settings.token:
        raise Failure(NO_TOKEN)
    with suppress(asyncio.CancelledError):
        asyncio.run(serve(settings, settings.token))


def stop_on_sigterm() -> None:
    """Cancel the running task, as Ctrl-C does, so that it cleans up on its way out."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def serve(settings: Settings, token: str) -> None:
    stop_on_sigterm()
    logs.set_up(settings.backlot_log_level, token)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with locked(settings.backlot_db):
        bot = create_bot(settings.backlot_db, editions=settings.backlot_editions)
        # The store is closed even if closing the bot fails, or its thread would keep us alive.
        async with bot.store, bot:
            await bot.darkroom.add_processes(settings.backlot_drawing_processes)
            await _log_in(bot, token)
            log.info("Serving as %s, with games in %s", bot.user, settings.backlot_db)
            async with _chores(bot, settings):
                await _connect(bot)


async def _log_in(bot: Backlot, token: str) -> None:
    try:
        await bot.login(token)
    except (discord.LoginFailure, ValueError):
        raise Failure(REFUSED) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Failure(f"cannot reach Discord, so check the network: {error}") from None


async def _connect(bot: Backlot) -> None:
    if pause := await gateway.pause_needed(bot):
        log.warning("Restarted too often today: waiting %.0f s, or Discord resets the token", pause)
        await bot.tables.timekeeper.stop()  # until the bot connects, since nobody can move
        await bot.clock.sleep(pause)
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        raise Failure(
            REFUSED if error.code == _BAD_TOKEN else f"Discord hung up: {error}"
        ) from None


@asynccontextmanager
async def _chores(bot: Backlot, settings: Settings) -> AsyncIterator[None]:
    chores = [health.beat(bot.store, lambda: gateway.is_connected(bot))]
    if keep := settings.backlot_keep_backups:
        every = timedelta(hours=settings.backlot_backup_hours)
        chores.append(
            Backups(settings.backlot_db, settings.backup_folder, keep, every).run(bot.clock)
        )
    if days := settings.backlot_keep_games_days:
        chores.append(retention.run(bot.store, bot.clock, timedelta(days)))
    tasks = [asyncio.create_task(chore) for chore in chores]
    for task in tasks:
        task.add_done_callback(_report)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _report(chore: asyncio.Task[None]) -> None:
    """A chore's bug is logged at once, and play goes on."""
    if not chore.cancelled():
        log.error("A chore has stopped until the next restart", exc_info=chore.exception())
