"""Opening, migrating and using the database."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal, Self

from bot.store import files
from bot.store.connection import Connection
from bot.store.drafts import Drafts
from bot.store.faults import StoreError, advice, explained, unusable
from bot.store.keepsakes import Keepsakes
from bot.store.log import Log
from bot.store.people import People
from bot.store.posts import Posts
from bot.store.ratings import Ratings
from bot.store.servers import Servers
from bot.store.stoppages import Stoppages
from bot.store.tables import Tables
from bot.store.timers import Timers
from bot.store.upkeep import Upkeep

log = logging.getLogger(__name__)


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.tables = Tables(connection)
        self.log = Log(connection)
        self.drafts = Drafts(connection)
        self.posts = Posts(connection)
        self.stoppages = Stoppages(connection)
        self.timers = Timers(connection)
        self.people = People(connection)
        self.ratings = Ratings(connection)
        self.keepsakes = Keepsakes(connection)
        self.servers = Servers(connection)
        self.upkeep = Upkeep(connection)


class Store:
    """To `read` is to write nothing, not even a migration. A `scratch` database is a copy that
    nobody would miss, so it is neither synced nor backed up."""

    def __init__(self, path: Path, use: Literal["live", "read", "scratch"] = "live") -> None:
        self.path = path
        self._use = use
        self._connection: Connection | None = None
        # There is one connection, so one transaction at a time.
        self._turnstile = asyncio.Lock()
        self._unsettled = False  # the thread may still be at work on a transaction that failed

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def open(self) -> None:
        if self._connection:
            return
        try:
            with explained(f"cannot use the database {self.path}"):
                version = await asyncio.to_thread(self._prepare)
                await (connection := Connection(self.path))
                self._connection = connection
                connection.row_factory = sqlite3.Row
                # Damaged text is for a checksum to find, and must not make its row unreadable.
                connection.text_factory = partial(str, encoding="utf-8", errors="replace")
                await connection.executescript(self._opening(version))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        async with self._turnstile:
            if connection := self._connection:
                self._connection = None
                await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of the block is on disk when it ends, or none of it. Never wait on Discord inside.

        A fault that the host can mend comes out as a `StoreError`. Let SQLite's errors out of the
        block: after some of them it has rolled back already, and would commit what follows.
        """
        async with self._turnstile:
            connection = self._connection
            if connection is None:
                raise StoreError("the database is closed")
            try:
                if self._unsettled:
                    await self._roll_back(connection)
                # Each call is a trip to another thread, so SQLite's transaction begins only with
                # the first write. A reader beside a running bot needs it for a steady view.
                if self._use == "read":
                    await connection.execute("BEGIN")
                yield Transaction(connection)
                if connection.in_transaction:
                    await connection.commit()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._roll_back(connection)
                if problem := advice(error):
                    raise unusable(self.path, problem) from error
                raise

    async def _roll_back(self, connection: Connection) -> None:
        self._unsettled = True
        await connection.rollback()
        self._unsettled = False

    def _prepare(self) -> int:
        """Find the file's format, and keep a copy of one that is about to change."""
        if self._use != "read" and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds seeds and sealed bids, so other accounts on the host may not read it.
            self.path.touch(mode=0o600)
        version = files.format_of(self.path)
        if self._use == "live" and 0 < version < files.FORMAT:
            kept = self.path.with_stem(f"{self.path.stem}.format-{version}")
            files.copy(self.path, kept)
            log.info("Upgrading the database. To go back, restore %s", kept)
        return version

    def _opening(self, version: int) -> str:
        if self._use == "read":
            return "PRAGMA query_only = ON"
        steps = ";".join(path.read_text(encoding="utf-8") for path in files.MIGRATIONS[version:])
        # One transaction, so that an upgrade that fails leaves what the old version can still use.
        # With nothing to migrate it still writes, which finds a full or read-only disk at once.
        return f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = {"FULL" if self._use == "live" else "OFF"};
            PRAGMA foreign_keys = ON;
            PRAGMA secure_delete = ON; -- what is erased does not linger in free pages
            PRAGMA journal_size_limit = {16 << 20}; -- the log grows during a backup: shrink it
            BEGIN IMMEDIATE; {steps}; PRAGMA user_version = {files.FORMAT}; COMMIT;
        """
