"""Opening, migrating and using the database."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.drafts import Drafts
from bot.store.keepsakes import Keepsakes
from bot.store.log import Log
from bot.store.people import People
from bot.store.posts import Posts
from bot.store.ratings import Ratings
from bot.store.servers import Servers
from bot.store.tables import Tables
from bot.store.timers import Timers

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


class StoreError(Exception):
    """The database cannot be used. The message is one line for the host."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.tables = Tables(connection)
        self.log = Log(connection)
        self.drafts = Drafts(connection)
        self.posts = Posts(connection)
        self.timers = Timers(connection)
        self.people = People(connection)
        self.ratings = Ratings(connection)
        self.keepsakes = Keepsakes(connection)
        self.servers = Servers(connection)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # SQLite takes one writer at a time. A move is read, judged and written inside one
        # transaction, so this is also what keeps two moves at a table from crossing.
        self._turnstile = asyncio.Lock()

    async def open(self) -> None:
        if self._connection:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds seeds and sealed bids, so other accounts on the host may not read it.
            self.path.touch(mode=0o600)
            self._connection = await aiosqlite.connect(self.path, isolation_level=None)
            self._connection.row_factory = sqlite3.Row
            await self._migrate(self._connection)
        except (OSError, sqlite3.Error, StoreError) as error:
            await self.close()
            raise StoreError(f"cannot use the database {self.path}: {error}") from error

    async def close(self) -> None:
        async with self._turnstile:
            if self._connection:
                await self._connection.close()
                self._connection = None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of the block is on disk when it ends, or none of it. Never wait on Discord inside."""
        async with self._turnstile:
            connection = self._connection
            if connection is None:
                raise StoreError("the database is closed")
            try:
                await connection.execute("BEGIN")
                yield Transaction(connection)
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @staticmethod
    async def _migrate(connection: aiosqlite.Connection) -> None:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StoreError("it was written by a newer Backlot, so upgrade this one")
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"  # what is erased does not linger in free pages
        )
        for number, migration in enumerate(MIGRATIONS[version:], version + 1):
            steps = migration.read_text(encoding="utf-8")
            await connection.executescript(
                f"BEGIN; {steps}; PRAGMA user_version = {number}; COMMIT;"
            )
