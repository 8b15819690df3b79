"""`backlot demo`: the real bot in a simulated Discord, in a browser, with no token."""

import argparse
import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from bot.app import create_bot
from bot.cli.common import AddParser
from bot.hosting.failure import Failure
from bot.hosting.serving import stop_on_sigterm
from bot.registry import GAMES
from bot.settings import Settings

if TYPE_CHECKING:
    from simcord import Env
    from simcord.preview import Preview

MEMBERS = ("Ann", "Bob", "Cleo", "Dev")
_TICK = 1  # seconds


def declare(add: AddParser) -> None:
    add("demo", help="play the real bot in your browser, with no token").set_defaults(
        perform=perform
    )


def perform(options: argparse.Namespace) -> None:
    # SimCord repeats its ids at each launch, so an old database would clash with it.
    with tempfile.TemporaryDirectory(prefix="backlot-demo-") as folder:
        try:
            with suppress(asyncio.CancelledError):
                asyncio.run(_serve(Path(folder) / "demo.db"))
        except ImportError:
            raise Failure(
                'the demo needs its extra: in a checkout, run pip install ".[demo]"'
            ) from None


async def _serve(database: Path) -> None:
    import simcord

    stop_on_sigterm()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = create_bot(database, editions=Settings().backlot_editions)
    try:
        async with simcord.run(bot, check_errors=False) as env:
            env.backend.bot_user.name = "Backlot"
            guild = env.create_guild("The Backlot")
            channel = guild.create_text_channel("movie-night")
            moderator = guild.create_role(
                "Moderator", permissions=discord.Permissions(manage_messages=True)
            )
            host, *guests = people = [
                guild.add_member(
                    env.create_user(name), roles=[moderator] if name == MEMBERS[0] else []
                )
                for name in MEMBERS
            ]
            await env.settle()
            await host.slash(channel, "game new", game=next(iter(GAMES)))
            await guests[0].slash(channel, "game join")
            async with env.preview(channel, viewers=people, layout="channel") as page:
                print(
                    f"Open {page.url}\n"
                    f"You are {host.name}, a moderator, and {guests[0].name} has joined the lobby. "
                    "Press Join, add a computer or two if you like, then Start.\n"
                    "Switch between members in the page to play their turns. Ctrl-C ends the demo.",
                    flush=True,
                )
                await _keep_alive(env, page, simcord.SetupError)
    finally:
        await bot.close()


async def _keep_alive(env: "Env", page: "Preview", busy: type[Exception]) -> None:
    """Move the simulated clock with the real one, and show what the bot posts unprompted."""
    closed = asyncio.ensure_future(page.wait_closed())
    then = time.time()
    while not (await asyncio.wait([closed], timeout=_TICK))[0]:
        # SimCord does one thing at a time. If a click is under way, the next tick makes up for it.
        with suppress(busy):
            now, requests = time.time(), len(env.http_requests)
            await env.advance_time(max(0, now - then))
            then = now
            # A refresh voids a click that is on its way, so refresh only when there is news.
            if len(env.http_requests) > requests:
                await page.refresh()
