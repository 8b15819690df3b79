"""`backlot health`: exit 0 if the bot is running, connected and responsive."""

import argparse

from bot.cli.common import AddParser, Failure
from bot.hosting.health import ailment
from bot.settings import Settings


def declare(add: AddParser) -> None:
    add("health", help="check that the bot is up and connected").set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    if problem := ailment(Settings().backlot_db):
        raise Failure(problem)
    print("The bot is running and connected.")
