"""`backlot erase`: do what `/privacy` does, for somebody who has written to the host."""

import argparse
import asyncio
import re

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting.english import count
from bot.hosting.erasing import erase
from bot.hosting.setting_checks import refuse_misread
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("erase", help="erase a person's data for good, with the bot stopped")
    parser.add_argument("user", type=_user_id, metavar="ID", help="from Discord's Copy User ID")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    refuse_misread(settings)
    if asyncio.run(erase(options.user, settings, SystemClock())):
        print(f"Erased {options.user}. Any live games of theirs are told at the next start.")
    else:
        print(f"{settings.backlot_db} holds nothing about {options.user}. Is that the right id?")
    days = count(settings.privacy.backup_days, "day")
    print(f"Backups may hold their data for up to {days}, and a restore erases them again.")


def _user_id(typed: str) -> int:
    found = re.fullmatch(r"\d{1,19}", typed.strip().strip("<@!>"), re.ASCII)
    if not found or not 0 < int(found[0]) < 1 << 63:
        raise argparse.ArgumentTypeError("give the number from Discord's Copy User ID, not a name")
    return int(found[0])
