"""Turning the log's errors into alerts. An error's text may quote a player, so none is passed on.

The exception is a `StoreError`, whose text is written for the host.
"""

import logging
import traceback
from collections import deque
from dataclasses import dataclass

from bot.hosting.troubles import Trouble
from bot.store import StoreError
from bot.store.monitoring import MOST_FAULTS


@dataclass(frozen=True, slots=True)
class LoggedError:
    trouble: Trouble
    problem: str
    cause: str = ""  # the same for each repeat of one fault


class LoggedErrors(logging.Handler):
    """Holds the errors that are logged, from any thread, until they are taken."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._errors: deque[LoggedError] = deque(maxlen=MOST_FAULTS)

    def emit(self, record: logging.LogRecord) -> None:
        if not getattr(record, "has_own_alert", False):
            self._errors.append(_described(record))

    def take(self) -> list[LoggedError]:
        return [self._errors.popleft() for _ in range(len(self._errors))]


def _described(record: logging.LogRecord) -> LoggedError:
    raised = record.exc_info[1] if record.exc_info else None
    for value in (raised, *(record.args or ())):
        if isinstance(value, StoreError):
            return LoggedError(Trouble.DATABASE, str(value))
    kind = type(raised).__name__ if raised else "an error"
    place = f"{record.name}:{record.lineno}"
    for frame, line in traceback.walk_tb(raised.__traceback__ if raised else None):
        place = f"{frame.f_globals.get('__name__')}:{line}"  # the last is where it was raised
    reference = getattr(record, "reference", None)
    advice = f"Search its log for `Fault {reference}`" if reference else "See its log"
    problem = f"the bot had a fault ({kind} in `{place}`), and is still running. {advice}"
    return LoggedError(Trouble.FAULT, problem, f"{kind} {place}")
