"""The log, on standard error."""

import logging
from collections.abc import Sequence


def redacted(text: str, secrets: Sequence[str]) -> str:
    """A last guard, for an exception that quotes a request's address or headers."""
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return text


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._secrets)


def set_up(level: str, *secrets: str) -> None:
    """Only Backlot itself goes down to DEBUG: there, discord.py logs every payload, and aiosqlite
    every value that is stored."""
    wanted = logging.getLevelNamesMapping()[level]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    logging.basicConfig(level=max(wanted, logging.WARNING), handlers=[handler])
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("discord.gateway").setLevel(max(wanted, logging.INFO))
