"""`backlot restore`: go back to a backup."""

import argparse
import asyncio
import time
from collections.abc import Iterator
from pathlib import Path

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting.restore import Restored, restore
from bot.settings import Settings
from bot.store.erasures import list_files
from bot.tables.timing import DAY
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
    print(*_on_erasures(done, settings), sep="\n")
    if done.replaced:
        days = count(settings.backlot_keep_copies_days, "day")
        print(f"The replaced database is kept for {days} as {done.replaced}.")


def _on_erasures(done: Restored, settings: Settings) -> Iterator[str]:
    if done.erased is None:
        yield (
            "No erasure is listed, so nobody was erased again. If this is a new disk, put the old "
            f"{list_files(settings.backlot_db)[0].name} beside the backup and restore again."
        )
    else:
        yield f"People who had erased their data since, and are erased again: {done.erased}"
    days = settings.privacy.backup_days
    if done.predates_list:
        yield "Backlot 0.1.0 listed no erasures: anyone whom it erased after this backup is back."
    elif 0 < done.backed_up_at < time.time() - days * DAY:
        yield (
            f"Erasures are listed for {count(days, 'day')}, and this backup is older: "
            "anyone who was erased soon after it may be back."
        )
