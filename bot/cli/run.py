"""`backlot run`: serve Discord."""

import argparse
import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.cli.common import AddParser, Failure
from bot.settings import Settings

log = logging.getLogger(__name__)

GET_A_TOKEN = "copy one from your application's Bot page in Discord's developer portal"
NO_TOKEN = f"DISCORD_TOKEN is not set: {GET_A_TOKEN} into .env, or try `backlot demo` without one"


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
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with create_bot(settings.backlot_db, editions=settings.backlot_editions) as bot:
        await bot.store.open()
        try:
            await bot.login(token)
        except (discord.LoginFailure, ValueError):
            raise Failure(f"Discord refused DISCORD_TOKEN: reset it and {GET_A_TOKEN}") from None
        except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
            raise Failure(f"cannot reach Discord, so check the network: {error}") from None
        discord.utils.setup_logging()
        log.info("Serving as %s, with games in %s", bot.user, settings.backlot_db)
        await bot.connect()
