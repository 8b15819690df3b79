"""The `backlot` command."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import NoReturn

from bot.hosting.failure import Failure
from bot.settings import BadSetting
from bot.store import StoreError
from bot.store.files import FORMAT
from engine.core import Refused, Unreadable
from engine.core.export import Discrepancy

# Each command's module. Only the one that is needed is imported, so that a health check or a
# backup does not load Discord and every game.
_MODULES = {
    "demo": "demo",
    "run": "run",
    "doctor": "doctor",
    "status": "status",
    "health": "health",
    "backup": "backup",
    "restore": "restore",
    "afresh": "afresh",
    "erase": "erase",
    "edition": "edition",
    "simulate": "simulate",
    "verify": "exports",
    "render": "exports",
    "bench": "bench",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parser(command: str | None = None) -> argparse.ArgumentParser:
    """Build the parser of one command, or else of all."""
    built = _Parser(prog="backlot", description="A Discord game master for slow tabletop games.")
    built.add_argument(
        "--version",
        action="version",
        version=f"Backlot {metadata.version('backlot')} (database format {FORMAT})",
    )
    commands = built.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in [_MODULES[command]] if command in _MODULES else dict.fromkeys(_MODULES.values()):
        import_module(f"{__name__}.{module}").declare(commands.add_parser)
    return built


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        options = parser(*arguments[:1]).parse_args(arguments)
        # Sweeping everything that was imported would pause a move for tens of milliseconds.
        gc.freeze()
        options.perform(options)
    except (Failure, BadSetting, Refused, Unreadable, Discrepancy, StoreError) as error:
        problem = str(error)
    except UnicodeEncodeError:
        problem = "an argument or a name is not text that this terminal's encoding can hold"
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    print("backlot:", *problem.split(), file=sys.stderr)
    return 1
