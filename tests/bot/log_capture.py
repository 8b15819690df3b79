"""Captures log output at every level, so that tests can search it for secrets."""

import logging
import sqlite3
from contextlib import closing, contextmanager, suppress

from engine.core import Chance


class LogCapture(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []
        self.warnings = []

    def emit(self, record):
        self.lines.append(line := f"{record.name}: {self.format(record)}")
        if record.levelno >= logging.WARNING:
            self.warnings.append(line)

    @contextmanager
    def capturing(self):
        root, driver = logging.getLogger(), logging.getLogger("aiosqlite")
        levels = {target: target.level for target in (root, driver, *root.handlers)}
        # At DEBUG, aiosqlite logs every stored value. A test checks that the bot prevents this.
        driver.setLevel(logging.INFO)
        # Keep the extra records out of the other handlers, which write a failed test's report.
        for handler in root.handlers:
            handler.setLevel(max(handler.level, root.level))
        root.setLevel(logging.DEBUG)
        root.addHandler(self)
        try:
            yield self
        finally:
            root.removeHandler(self)
            for target, level in levels.items():
                target.setLevel(level)

    def leaks(self, database):
        """The lines that hold a table's seed, or the key that its dice come from."""
        secrets = _secrets(database)
        return [line for line in self.lines if any(secret in line for secret in secrets)]


def _secrets(database):
    # Some tests corrupt their database.
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as db:
        tables = db.execute("SELECT seed, salt FROM tables").fetchall()
        return {secret for seed, salt in tables for secret in (seed, Chance.seeded(seed, salt).key)}
    return set()
