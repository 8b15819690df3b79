"""What runs in the bot's process: `backlot run`, pointed at the stand-in."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.cli import main


def run(address: str, database: Path, log: Path, parent: Connection) -> None:
    # The host's own settings, above all their token, must play no part.
    os.chdir(database.parent)
    for name in [name for name in os.environ if name.upper().startswith(("BACKLOT_", "DISCORD_"))]:
        del os.environ[name]
    os.environ.update(DISCORD_TOKEN="loopback", BACKLOT_DB=str(database))
    discord.http.Route.BASE = f"http://{address}"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    threading.Thread(target=_report_usage, args=(parent,), daemon=True).start()
    sys.exit(main(["run"]))


def _report_usage(parent: Connection) -> None:
    """Answer whenever the parent asks, and stop the bot if the parent is gone."""
    with suppress(EOFError, OSError):
        while True:
            parent.recv()
            parent.send((time.process_time(), _peak_bytes()))
    os.kill(os.getpid(), signal.SIGTERM)


def _peak_bytes() -> int:
    if sys.platform == "linux":
        # `ru_maxrss` would count the parent, whose figure Linux carries across an exec.
        _, peak = Path("/proc/self/status").read_text().split("VmHWM:")
        return 1024 * int(peak.split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
