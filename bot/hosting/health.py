"""A heartbeat that another process can read: the time at which a file was last touched."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store import Store, StoreError
from bot.store.files import beside
from bot.store.lock import is_locked

log = logging.getLogger(__name__)

BEAT = 10  # seconds
SILENCE = 60  # seconds without a beat that mean trouble


async def beat(store: Store, connected: Callable[[], bool]) -> None:
    """Runs on the event loop and queues for the database, so it stops if either is stuck."""
    heart = _heart(store.path)
    with suppress(OSError):
        heart.unlink()  # the last run's
    while True:
        if not connected():
            await asyncio.sleep(1)
            continue
        try:
            async with store.transaction():
                heart.touch()
        except (OSError, StoreError) as error:
            log.warning("The heartbeat failed: %s", error)
        await asyncio.sleep(BEAT)


def ailment(database: Path) -> str | None:
    """What is wrong with the bot that should be serving this database, if anything."""
    if not is_locked(database):
        return f"no bot is running on {database}"
    try:
        silence = time.time() - _heart(database).stat().st_mtime
    except FileNotFoundError:
        return "the bot has not connected to Discord yet"
    if abs(silence) > SILENCE:
        return f"the bot has been disconnected or stuck for {abs(silence):.0f} s: see its log"
    return None


def _heart(database: Path) -> Path:
    return beside(database, ".alive")
