"""What runs in the bot's process: `backlot run`, pointed at the fake Discord."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Mapping
from pathlib import Path

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.hosting import serving
from bot.hosting.failure import Failure
from bot.settings import Settings
from bot.store import StoreError


def run(address: str, database: Path, log: Path, settings: Mapping[str, str]) -> None:
    # The host's own settings, above all their token, must play no part.
    os.chdir(database.parent)
    for name in [name for name in os.environ if name.upper().startswith(("BACKLOT_", "DISCORD_"))]:
        del os.environ[name]
    os.environ.update(settings, DISCORD_TOKEN="loopback", BACKLOT_DB=str(database))
    use_fake_discord(address)
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    gc.freeze()  # as the `backlot` command does
    try:
        serving.run(Settings())
    except (Failure, StoreError) as error:
        sys.exit(f"backlot: {error}")


def use_fake_discord(address: str) -> None:
    """Point this process's discord.py at the fake Discord."""
    discord.http.Route.BASE = f"http://{address}"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
