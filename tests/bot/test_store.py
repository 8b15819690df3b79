import sqlite3
from contextlib import closing

import pytest

from bot.store import Server, Store, StoreError


async def test_a_failed_transaction_leaves_nothing(tmp_path):
    store = Store(tmp_path / "new" / "backlot.db")
    await store.open()

    async def save_and_fail():
        async with store.transaction() as db:
            await db.servers.save(1, Server(threads=True))
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await save_and_fail()
    async with store.transaction() as db:
        assert await db.servers.get(1) == Server()
    await store.close()
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "backlot.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Backlot"):
        await Store(path).open()
    assert path.read_bytes() == before
