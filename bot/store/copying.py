"""Copying logs in bulk, to fill a database for a benchmark."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path


def copy_logs(path: Path, copies: Iterable[tuple[int, int, int]]) -> None:
    """For each (source, target, length), give the target table the start of the source's log.

    No bot may have the database open. Interaction ids are made up, since each must be unique.
    """
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            """INSERT INTO log (table_id, number, at, seat, action, events, agent, interaction_id)
            SELECT ?2, number, at, seat, action, events, agent, (?2 << 20) + number
            FROM log WHERE table_id = ?1 AND number <= ?3""",
            copies,
        )
