"""`backlot afresh`: give up a lost database, and begin with an empty one."""

import argparse
import asyncio

from bot.cli.common import AddParser
from bot.clock import SystemClock
from bot.hosting.afresh import begin_afresh
from bot.hosting.setting_checks import refuse_misread
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("afresh", help="begin again with no games, after the database has been lost")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    refuse_misread(settings)
    asyncio.run(begin_afresh(settings, SystemClock()))
    print(f"{settings.backlot_db} is ready, with no games.")
    print("The earlier database's backups are kept until you delete them.")
