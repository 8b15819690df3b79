"""`backlot backup`: copy the database, whether or not the bot is running."""

import argparse
import os
from pathlib import Path

from bot.cli.common import AddParser
from bot.hosting import manual_backups
from bot.hosting.failure import Failure
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("backup", help="make a checked copy of the database, even while the bot runs")
    parser.add_argument("file", help="a new name, or an earlier backup to replace")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    if options.file.endswith(("/", os.sep)):
        raise Failure(f"{options.file} is a folder, so add a name, such as {options.file}today.db")
    settings = Settings()
    manual_backups.make(settings, Path(options.file))
    print(f"Backed up {settings.backlot_db} to {options.file}, and checked the copy.")
