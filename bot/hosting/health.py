"""A heartbeat that another process can read: the time at which a file was last touched."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store import StoreError
from bot.store.database import Store
from bot.store.files import beside
from bot.store.lock import is_locked

log = logging.getLogger(__name__)

INTERVAL = 10  # seconds
SILENCE = 60  # seconds without a heartbeat that mean trouble


async def send_heartbeats(store: Store, connected: Callable[[], bool]) -> None:
    """Runs on the event loop and queues for the database, so it stops if either is stuck."""
    file = _heartbeat_file(store.path)
    with suppress(OSError):
        file.unlink()  # the last run's
    while True:
        if not connected():
            await asyncio.sleep(1)
            continue
        try:
            async with store.transaction():
                file.touch()
        except (OSError, StoreError) as error:
            log.warning("The heartbeat failed: %s", error)
        await asyncio.sleep(INTERVAL)


def problem_with(database: Path) -> str | None:
    """What is wrong with the bot that should be serving this database, if anything."""
    if not is_locked(database):
        return f"no bot is running on {database}"
    try:
        silence = time.time() - _heartbeat_file(database).stat().st_mtime
    except FileNotFoundError:
        return "the bot has not connected to Discord yet"
    if abs(silence) > SILENCE:
        return f"the bot has been disconnected or stuck for {abs(silence):.0f} s: see its log"
    return None


def _heartbeat_file(database: Path) -> Path:
    return beside(database, ".alive")
