"""`backlot restore`: go back to a backup."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting.restore import restore
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("restore", help="go back to a backup, with the bot stopped")
    parser.add_argument("file", type=Path, help="the backup")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    database = Settings().backlot_db
    done = asyncio.run(restore(options.file, database, SystemClock()))
    print(f"Restored {database} from {options.file}.")
    print(f"Live games that will be told at the next start: {done.told}")
    if done.broken:
        print("Tables that could not be opened (see `backlot doctor`):", *done.broken)
    if done.replaced:
        print(f"The replaced database is kept as {done.replaced}.")
    print("Anyone who erased their data since the backup is back in it, and must erase it again.")
