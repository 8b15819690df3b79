"""Working on a stranger's file in a process of its own, with limited time and memory.

An export brings its own edition and position. They can be well formed and still contradict
themselves, or describe a map that takes for ever, in more ways than could be checked beforehand.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.hosting.failure import Failure
from engine.core import Refused, Unreadable
from engine.core.export import Discrepancy

T = TypeVar("T")

MOST_SECONDS = 60
MOST_MEMORY = 2**30  # bytes, beyond what the program holds already


def sandboxed(work: Callable[[], T], seconds: float = MOST_SECONDS) -> T:
    """The result of `work`, which must be picklable. Whatever goes wrong is put in one line."""
    with multiprocessing.Pool(1, _limit_resources) as pool:
        try:
            result: T = pool.apply_async(_attempt, [work]).get(seconds)
        except multiprocessing.TimeoutError:
            raise Unreadable(f"gave up after {seconds:g} s: no real game takes so long") from None
    return result


def _limit_resources() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 + MOST_MEMORY
        with suppress(ValueError):  # the host's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _attempt(work: Callable[[], T]) -> T:
    try:
        return work()
    except (Failure, Refused, Unreadable, Discrepancy, OSError):
        raise
    except MemoryError:
        raise Unreadable("gave up: no real game takes so much memory") from None
    except Exception as error:
        raise Unreadable(
            f"the file's edition, options or position do not hold together ({error!r:.200})"
        ) from None
