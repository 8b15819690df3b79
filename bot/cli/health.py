"""`backlot health`: exit 0 if the bot is running, connected, saving and sending."""

import argparse
import asyncio
import time

from bot.cli.common import AddParser
from bot.hosting.failure import Failure
from bot.hosting.health import problem_with
from bot.settings import Settings


def declare(add: AddParser) -> None:
    add("health", help="check that the bot is up, and can save and send").set_defaults(
        perform=perform
    )


def perform(options: argparse.Namespace) -> None:
    if problem := asyncio.run(problem_with(Settings().backlot_db, time.time())):
        raise Failure(problem)
    print("The bot is running and connected.")
