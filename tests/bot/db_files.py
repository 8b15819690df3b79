"""Querying database files, and making old or damaged ones."""

import sqlite3
from contextlib import closing

from bot.store.files import MIGRATIONS


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def first_format(path):
    """A database as the first migration left it, with one server in it."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"{MIGRATIONS[0].read_text('utf-8')}; PRAGMA user_version = 1")
    sql(path, """INSERT INTO servers (guild_id, settings) VALUES (1, '{"threads": true}')""")
    return path


def damage(path, table):
    """Overwrite a table's first page."""
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    ((size,),) = sql(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
