"""Opening, migrating and using the database."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal, Self, TypeAlias, TypeVar

import aiosqlite

from bot.store import files
from bot.store.blocked_channels import BlockedChannels
from bot.store.checkpoints import Checkpoints
from bot.store.connection import Connection, QueuedWrites, running_first
from bot.store.drafts import Drafts
from bot.store.editions import Editions
from bot.store.erasures import Erasures
from bot.store.errors import StoreError, advice, explained, unusable
from bot.store.followers import Followers
from bot.store.identity import Identity
from bot.store.log import Log
from bot.store.monitoring import Monitoring
from bot.store.people import People
from bot.store.player_records import PlayerRecords
from bot.store.posts import Posts
from bot.store.practice import PracticeTables
from bot.store.private_notes import PrivateNotes
from bot.store.queue import Queue
from bot.store.ratings import Ratings
from bot.store.removed_servers import RemovedServers
from bot.store.restoring import Restoring
from bot.store.results import Results
from bot.store.seasons import Seasons
from bot.store.server_editions import ServerEditions
from bot.store.servers import Servers
from bot.store.tables import Tables
from bot.store.texts import Texts
from bot.store.upgrades import Upgrades

log = logging.getLogger(__name__)

T = TypeVar("T")
Use: TypeAlias = Literal["live", "read", "salvage", "scratch"]

_BUSY_WAIT = 5  # seconds for which a write waits for another process's
_WAL_RETRY = 120  # seconds


class Transaction:
    """The queries, by subject. Use them only inside `Store.transaction`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.tables = Tables(connection)
        self.log = Log(connection)
        self.checkpoints = Checkpoints(connection)
        self.texts = Texts(connection)
        self.editions = Editions(connection)
        self.server_editions = ServerEditions(connection)
        self.drafts = Drafts(connection)
        self.private_notes = PrivateNotes(connection)
        self.followers = Followers(connection)
        self.posts = Posts(connection)
        self.practice = PracticeTables(connection)
        self.blocked_channels = BlockedChannels(connection)
        self.people = People(connection)
        self.queue = Queue(connection)
        self.ratings = Ratings(connection)
        self.results = Results(connection)
        self.upgrades = Upgrades(connection)
        self.player_records = PlayerRecords(connection)
        self.seasons = Seasons(connection)
        self.servers = Servers(connection)
        self.removed_servers = RemovedServers(connection)
        self.erasures = Erasures(connection)
        self.identity = Identity(connection)
        self.restoring = Restoring(connection)
        self.monitoring = Monitoring(connection)

    def queries(self, subject: Callable[[Connection], T]) -> T:
        """The queries of a subject that only one package may import, such as the timers."""
        return subject(self._connection)


class Store:
    """The database, used through a single connection.

    With `use="read"` nothing is written, not even a migration, and `salvage` also reads a format
    that this release does not know. A `scratch` database is a copy that nobody would miss, so it
    is neither synced nor backed up.
    """

    def __init__(self, path: Path, use: Use = "live") -> None:
        self.path = path
        self._use = use
        self._read_only = use in ("read", "salvage")
        self._connection: aiosqlite.Connection | None = None
        self._queued: QueuedWrites = deque()
        # There is one connection, so one transaction at a time.
        self._lock = asyncio.Lock()
        self._needs_rollback = False  # a rollback was itself cancelled, or failed
        self._failure_listeners: list[Callable[[], None]] = []
        self._wal_holds_erased = False
        self._emptying_wal: asyncio.Task[None] | None = None

    def on_failure(self, listener: Callable[[], None]) -> None:
        """Register a listener to be called whenever a transaction fails with a `StoreError`."""
        self._failure_listeners.append(listener)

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
                # SQLite's transaction begins with the first write, which saves a trip.
                connection = await aiosqlite.connect(
                    self.path,
                    timeout=_BUSY_WAIT,
                    isolation_level="IMMEDIATE",
                    factory=running_first(self._queued),
                )
                self._connection = connection
                self._queries = Transaction(Connection(connection, self._queued))
                connection.row_factory = sqlite3.Row
                # Damaged text is for a checksum to find, and must not make its row unreadable.
                connection.text_factory = partial(str, encoding="utf-8", errors="replace")
                await connection.executescript(self._opening_script(version))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        if task := self._emptying_wal:  # the last connection to close empties the log itself
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
        async with self._lock:
            if connection := self._connection:
                self._connection = None
                await connection.close()

    async def close_into(self, target: Path) -> None:
        """Write all that the connection holds to a new file, and close with no transaction between.

        This works even if the database's file has been deleted. If it fails, the store stays open.
        """
        async with self._lock:
            if (connection := self._connection) is None:
                raise StoreError("the database is closed")
            with explained(f"cannot save the database as {target}"):
                await asyncio.to_thread(target.parent.mkdir, parents=True, exist_ok=True)
                with files.temporary_beside(target) as draft:
                    await asyncio.to_thread(draft.touch, mode=0o600)
                    await connection.execute_fetchall("VACUUM INTO ?", (str(draft),))
                    await asyncio.to_thread(files.install, draft, target)
            self._connection = None
            await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of the block is on disk when it ends, or none of it. Never wait on Discord inside.

        A fault that the host can mend comes out as a `StoreError`. Let SQLite's errors out of the
        block: after some of them it has rolled back already, and would commit what follows.
        """
        async with self._lock:
            connection = self._connection
            if connection is None:
                raise StoreError("the database is closed")
            try:
                if self._needs_rollback:
                    await self._roll_back(connection)
                if self._read_only:  # beside a running bot, it needs one steady view
                    await connection.execute_fetchall("BEGIN")
                yield self._queries
                if self._queued or connection.in_transaction:
                    await connection.commit()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._roll_back(connection)
                if problem := advice(error):
                    for listener in self._failure_listeners:
                        listener()
                    raise unusable(self.path, problem) from error
                raise
            if self._wal_holds_erased:
                await self._try_emptying_wal(connection)

    async def empty_wal(self) -> None:
        """Empty the write-ahead log, which holds old pages and so what has been erased from them.

        A reader such as a backup prevents that, as does a full disk. Nothing waits for either: it
        is tried again after every transaction, and now and then if there is none, until it works.
        """
        async with self.transaction():
            self._wal_holds_erased = True
        if self._wal_holds_erased and (self._emptying_wal is None or self._emptying_wal.done()):
            self._emptying_wal = asyncio.create_task(self._keep_emptying_wal())

    async def _keep_emptying_wal(self) -> None:
        while self._wal_holds_erased:
            await asyncio.sleep(_WAL_RETRY)
            with suppress(StoreError):
                await self.empty_wal()

    async def _try_emptying_wal(self, connection: aiosqlite.Connection) -> None:
        with suppress(sqlite3.Error):  # the transaction before it has been saved all the same
            try:
                await connection.execute_fetchall("PRAGMA busy_timeout = 0")
                ((busy, *_),) = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                self._wal_holds_erased = bool(busy)
            finally:
                await connection.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_WAIT * 1000}")

    async def _roll_back(self, connection: aiosqlite.Connection) -> None:
        self._needs_rollback = True
        await connection.rollback()
        self._needs_rollback = False

    def _prepare(self) -> int:
        """Find the file's format, and keep a copy of one that is about to change."""
        files.check_sqlite_version()
        if self._use == "salvage" and self.path.is_file():
            return 0
        if not self._read_only and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds seeds and sealed bids, so other accounts on the host may not read it.
            self.path.touch(mode=0o600)
        version = files.format_of(self.path)
        if self._use == "live" and 0 < version < files.FORMAT:
            kept = self.path.with_stem(f"{self.path.stem}.format-{version}")
            files.copy(self.path, kept)
            log.info("Upgrading the database. To go back, restore %s", kept)
        return version

    def _opening_script(self, version: int) -> str:
        if self._read_only:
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
