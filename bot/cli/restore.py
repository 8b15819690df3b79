"""`backlot restore`: go back to a backup."""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting import copies
from bot.hosting.english import count
from bot.hosting.restore import Restored, restore
from bot.hosting.setting_checks import refuse_misread
from bot.privacy import list_files
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("restore", help="go back to a backup, with the bot stopped")
    parser.add_argument("file", type=Path, help="the backup")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    refuse_misread(settings)
    database = settings.backlot_db
    done = asyncio.run(restore(options.file, database, SystemClock(), settings.backup_folder))
    print(f"Restored {database} from {options.file}.")
    print(f"Live games that will be told at the next start: {done.told}")
    if done.broken:
        print("Tables that could not be opened (see `backlot doctor`):", *done.broken)
    print(*_on_erasures(done, settings), sep="\n")
    if done.replaced:
        if copies.is_of_another(database, done.replaced):
            print(f"The replaced database is kept as {done.replaced} until you delete it.")
        else:
            days = count(settings.backlot_keep_copies_days, "day")
            print(f"The replaced database is kept for {days} as {done.replaced}.")


def _on_erasures(done: Restored, settings: Settings) -> Iterator[str]:
    if done.erased is None:
        yield (
            "No erasure is listed, so nobody was erased again. If this is a new disk, put the old "
            f"{list_files.places(settings.backlot_db)[0].name} beside the backup and restore again."
        )
    else:
        yield f"People who had erased their data since, and are erased again: {done.erased}"
    if done.predates_list:
        yield "Backlot 0.1.0 listed no erasures: anyone whom it erased after this backup is back."
    if done.unnamed:
        days = count(settings.privacy.backup_days, "day")
        yield (
            f"Erasures since this backup whose hashes were deleted after {days}: {done.unnamed}. "
            "Those people may be back. If you have a list of erasures from that time, put it "
            "beside the backup and restore again."
        )
