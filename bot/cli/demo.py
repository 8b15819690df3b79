"""`backlot demo`: the real bot in a simulated Discord, in a browser, with no token."""

import argparse
import asyncio
import os
import shutil
import signal
import tempfile
from typing import NoReturn

from bot.cli.common import AddParser
from bot.game import AnyGame
from bot.hosting.failure import Failure
from bot.registry import GAMES
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("demo", help="play the real bot in your browser, with no token")
    parser.add_argument(
        "game",
        nargs="?",
        choices=list(GAMES),
        default=next(iter(GAMES)),
        help="the game whose lobby is open; default: %(default)s",
    )
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="backlot-demo-") as scratch:
        previous = signal.signal(signal.SIGTERM, lambda *_: _exit_at_once(scratch))
        try:
            asyncio.run(_serve(GAMES[options.game], scratch))
        finally:
            signal.signal(signal.SIGTERM, previous)


def _exit_at_once(scratch: str) -> NoReturn:
    """End the process. An orderly stop waits for every thread, and the demo has nothing to save."""
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


async def _serve(game: AnyGame, scratch: str) -> None:
    try:
        from bot.demo.running import running
    except ImportError:
        raise Failure(
            "the demo needs its extra: in a checkout, run python3 run.py backlot demo, "
            'or install ".[demo]" as the README shows'
        ) from None

    async with running(game, Settings().backlot_editions, scratch) as demo:
        others = "computers" if game.computers.stand_in else "the other members, whom you play too"
        print(
            f"Open {demo.address}\n"
            f"You are {next(iter(demo.clients))}, a moderator, in a lobby of {game.title} "
            f"with {others}. Press Start.\n"
            "The top of the page switches member and moves time on. Ctrl-C ends the demo.",
            flush=True,
        )
        await asyncio.Future()  # until cancelled
