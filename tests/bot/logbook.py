"""Everything that is logged, at every level, to be searched for what must stay secret."""

import logging
import sqlite3
from contextlib import closing, contextmanager, suppress

from engine.core import Chance


class Logbook(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []
        self.complaints = []

    def emit(self, record):
        self.lines.append(line := f"{record.name}: {self.format(record)}")
        if record.levelno >= logging.WARNING:
            self.complaints.append(line)

    @contextmanager
    def listening(self):
        root, driver = logging.getLogger(), logging.getLogger("aiosqlite")
        levels = {one: one.level for one in (root, driver, *root.handlers)}
        # At DEBUG it logs every value that is stored. A test holds that the bot never lets it.
        driver.setLevel(logging.INFO)
        # The other handlers, which write a failed test's report, hear no more than before.
        for handler in root.handlers:
            handler.setLevel(max(handler.level, root.level))
        root.setLevel(logging.DEBUG)
        root.addHandler(self)
        try:
            yield self
        finally:
            root.removeHandler(self)
            for one, level in levels.items():
                one.setLevel(level)

    def leaks(self, database):
        """The lines that hold a table's seed, or the key that its dice come from."""
        secrets = _secrets(database)
        return [line for line in self.lines if any(secret in line for secret in secrets)]


def _secrets(database):
    # Some tests ruin their database.
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as db:
        tables = db.execute("SELECT seed, salt FROM tables").fetchall()
        return {one for seed, salt in tables for one in (seed, Chance.seeded(seed, salt).key)}
    return set()
