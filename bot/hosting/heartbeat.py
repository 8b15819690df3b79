"""What a running bot leaves for `backlot health` and `backlot status` to read.

Each beat saves its time in the database, and then gives a file the same time. A full disk allows
only the second, so a file that is ahead of the database means that nothing can be saved.
"""

import asyncio
import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.store import StoreError
from bot.store.database import Store
from bot.store.files import beside
from bot.store.monitoring import MOST_FAULTS, Fault

log = logging.getLogger(__name__)

INTERVAL = 10  # seconds
_LONGEST_SUMMARY = 300  # characters


def heartbeat_file(database: Path) -> Path:
    return beside(database, ".alive")


@contextmanager
def collecting_faults(handler: logging.Handler) -> Iterator[None]:
    """Give a handler Backlot's own log, and the one where discord.py puts our events' errors."""
    loggers = [logging.getLogger(name) for name in ("bot", "discord.client")]
    for logger in loggers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


class FaultCollector(logging.Handler):
    """Holds the errors that are logged, until a beat saves them."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._faults: deque[Fault] = deque(maxlen=MOST_FAULTS)

    def emit(self, record: logging.LogRecord) -> None:
        summary = record.getMessage().partition("\n")[0][:_LONGEST_SUMMARY]
        if record.exc_info and (kind := record.exc_info[0]):
            summary += f" ({kind.__name__})"  # only the kind: its text may quote a secret
        self._faults.append(Fault(int(record.created), summary))

    def take(self) -> list[Fault]:
        return [self._faults.popleft() for _ in range(len(self._faults))]


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self.collector = FaultCollector()
        self._store = store
        self._file = heartbeat_file(store.path)
        self._unsaved: list[Fault] = []
        self._connected_at: int | None = None
        self._failing = False

    async def run(self, connected: Callable[[], bool], servers: Callable[[], int]) -> None:
        """Beat while connected. The beats stop if the event loop or the database is stuck."""
        with suppress(OSError):
            self._file.unlink()  # the last run's
        with collecting_faults(self.collector):
            while True:
                if connected():
                    await self.beat(int(time.time()), servers())
                    await asyncio.sleep(INTERVAL)
                else:
                    await asyncio.sleep(1)

    async def beat(self, now: int, servers: int) -> None:
        self._connected_at = self._connected_at or now
        self._unsaved = [*self._unsaved, *self.collector.take()][-MOST_FAULTS:]
        try:
            async with self._store.transaction() as db:
                await db.monitoring.save_heartbeat(now, self._connected_at, servers)
                await db.monitoring.add_faults(self._unsaved)
        except StoreError as error:
            if not self._failing:
                log.error("Nothing can be saved: %s", error)
            self._failing = True
        else:
            self._unsaved, self._failing = [], False
        try:
            if not self._file.exists():
                self._file.touch()
            os.utime(self._file, (now, now))
        except OSError as error:
            log.warning("The heartbeat failed: %s", error)
