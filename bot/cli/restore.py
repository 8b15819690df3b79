"""`backlot restore`: go back to a backup."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting.restore import restore
from bot.settings import Settings
from bot.store.erasures import list_files
from engine.core.words import count


def declare(add: AddParser) -> None:
    parser = add("restore", help="go back to a backup, with the bot stopped")
    parser.add_argument("file", type=Path, help="the backup")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    database = settings.backlot_db
    done = asyncio.run(restore(options.file, database, SystemClock(), settings.backup_folder))
    print(f"Restored {database} from {options.file}.")
    print(f"Live games that will be told at the next start: {done.told}")
    if done.broken:
        print("Tables that could not be opened (see `backlot doctor`):", *done.broken)
    if done.erased is None:
        print(
            f"No list of erasures was found, so anyone who erased their data since is back. If you "
            f"have {list_files(database)[0].name}, put it beside the backup and restore again."
        )
    else:
        print(f"People who had erased their data since, and are erased again: {done.erased}")
    if done.replaced:
        days = count(settings.backlot_keep_copies_days, "day")
        print(f"The replaced database is kept for {days} as {done.replaced}.")
