"""The `backlot` command."""

import argparse
import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

from bot.cli import bench, demo, doctor, edition, exports, run, simulate
from bot.cli.common import Failure
from bot.store import StoreError
from engine.core import Refused, Unreadable
from engine.core.export import Discrepancy


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="backlot", description="A Discord game master for slow tabletop games.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (demo, run, doctor, edition, simulate, exports, bench):
        module.declare(commands.add_parser)
    options = parser.parse_args(arguments)
    # Sweeping everything that was imported would pause a move for tens of milliseconds.
    gc.freeze()
    try:
        options.perform(options)
    except (Failure, Refused, Unreadable, Discrepancy, StoreError) as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    print("backlot:", *problem.split(), file=sys.stderr)
    return 1
