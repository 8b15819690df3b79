"""The log, on standard error."""

import logging


class _Redacting(logging.Formatter):
    """A last guard, for an exception that quotes a request's headers."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def set_up(level: str, token: str) -> None:
    """Only Backlot itself goes down to DEBUG: there, discord.py logs every payload, and aiosqlite
    every value that is stored."""
    wanted = logging.getLevelNamesMapping()[level]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=max(wanted, logging.WARNING), handlers=[handler])
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("discord.gateway").setLevel(max(wanted, logging.INFO))
