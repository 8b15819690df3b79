"""The points in a step at which a kill can fall."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from random import Random

from bot.bench.fake_discord import FakeDiscord, NetworkFault

_LONGEST_DELAY = 0.15  # seconds into a step
_MOST_SKIPPED = 1  # transactions
_WRITE_LOCK = 120  # the byte of the -shm file that a writer locks: see SQLite's WAL format


class Moment(StrEnum):
    IN_TRANSACTION = auto()
    BEFORE_SEND = auto()  # the bot has made a request, which never arrives
    AFTER_SEND = auto()  # it has taken effect, and the bot has not heard so
    ANY_TIME = auto()
    STARTING = auto()  # before any step


_FAULTS = {Moment.BEFORE_SEND: NetworkFault.SILENCE, Moment.AFTER_SEND: NetworkFault.REPLY_WITHHELD}


@contextmanager
def watching(
    moment: Moment, requests: str, discord: FakeDiscord, database: Path, random: Random
) -> Iterator[Callable[[], bool]]:
    """Gives a test of whether the moment has come, in a step that makes these requests."""
    if moment in _FAULTS:
        fault = discord.inject(requests, _FAULTS[moment])
        try:
            yield lambda: bool(fault.struck)
        finally:
            discord.faults.remove(fault)
    elif moment is Moment.IN_TRANSACTION:
        # Not always the step's first: recording that a message went out is a transaction too.
        yield partial(next, _writes(database, skipped=random.randint(0, _MOST_SKIPPED)))
    else:
        due = time.monotonic() + random.uniform(0, _LONGEST_DELAY)
        yield lambda: time.monotonic() >= due


def _writes(database: Path, skipped: int) -> Iterator[bool]:
    """Yield, at each look, whether a transaction is open, once `skipped` have been seen to end."""
    was_writing = False
    while True:
        writing = _being_written(database)
        skipped -= was_writing and not writing
        yield writing and skipped <= 0
        was_writing = writing


def _being_written(database: Path) -> bool:
    """Whether another process holds SQLite's write lock. Testing the lock does not take it."""
    with Path(f"{database}-shm").open("rb", buffering=0) as index:
        index.seek(_WRITE_LOCK)
        try:
            os.lockf(index.fileno(), os.F_TEST, 1)
        except (BlockingIOError, PermissionError):
            return True
    return False
