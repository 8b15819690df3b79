"""`backlot run`: serve Discord."""

import argparse

from bot.cli.common import AddParser
from bot.hosting import serving
from bot.settings import Settings


def declare(add: AddParser) -> None:
    add("run", help="serve Discord").set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    serving.run(Settings())
