"""Logging our own faults, under a reference that a player can pass to the host."""

import logging
import secrets

from pydantic import ValidationError

from engine.core import Unreadable

log = logging.getLogger(__name__)


def report(error: Exception, table_id: int | None) -> str:
    """Log an error that nobody expected, and return its reference."""
    if isinstance(error, ValidationError):
        # Its text quotes the input, which may hold a key or a sealed bid.
        error = Unreadable.because(error.title, error).with_traceback(error.__traceback__)
    reference = secrets.token_hex(3)
    table = f"Table {table_id}: " if table_id else ""
    log.error("%sFault %s", table, reference, exc_info=error, extra={"reference": reference})
    return reference
