import asyncio
import itertools
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.store import Server, StoreError, files
from bot.store.database import Store
from bot.store.texts import Text
from bot.store.timers import Timers
from tests.bot.db_files import damage, first_format, sql


@pytest.fixture
async def store(tmp_path):
    async with Store(tmp_path / "backlot.db") as store:
        yield store


async def write(store, size=200_000):
    """Two writes, of which the second needs room."""
    async with store.transaction() as db:
        await db.servers.save(1, Server(threads=True))
        await db.player_records.add(1, 2, "actor", "x" * size)


async def written(store):
    async with store.transaction() as db:
        return (await db.servers.get(1)).threads, await db.player_records.count(2)


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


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


@pytest.mark.parametrize(
    ("fault", "fix", "advice"),
    [
        ("max_page_count = 1", "max_page_count = 100000", "free some space"),
        ("query_only = ON", "query_only = OFF", "let the bot's account write"),
    ],
)
async def test_a_full_or_read_only_database_is_explained_and_recovers(store, fault, fix, advice):
    await store._connection.execute_fetchall(f"PRAGMA {fault}")
    with pytest.raises(StoreError, match=advice):
        await write(store)
    assert await written(store) == (False, 0)
    await store._connection.execute_fetchall(f"PRAGMA {fix}")
    await write(store)
    assert await written(store) == (True, 1)


async def test_a_disk_that_fills_during_a_commit_keeps_none_of_it(store):
    with files_limited_to(1 << 20), pytest.raises(StoreError, match="space"):
        await write(store, 1_500_000)
    assert await written(store) == (False, 0)
    await write(store, 1_500_000)
    assert await written(store) == (True, 1)
    files.check(store.path)


async def test_a_disk_that_fills_during_a_backup_leaves_the_last_one(store, tmp_path):
    (folder := tmp_path / "safe").mkdir()
    files.back_up(store.path, folder / "copy.db")
    before = (folder / "copy.db").read_bytes()
    await write(store, 1_500_000)
    with files_limited_to(1 << 20), pytest.raises(StoreError, match="space"):
        files.back_up(store.path, folder / "copy.db")
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


async def test_a_damaged_page_is_explained_and_spares_the_rest(store):
    await write(store)
    await store.close()
    damage(store.path, "servers")
    await store.open()
    with pytest.raises(StoreError, match="backlot restore"):
        await written(store)
    async with store.transaction() as db:
        assert await db.player_records.count(2) == 1


async def test_our_own_bug_is_not_blamed_on_the_host(store):
    with pytest.raises(sqlite3.IntegrityError):
        async with store.transaction() as db:
            await db.texts.add(404, [Text(0, None, "at no table")])


@pytest.mark.parametrize("cancellations", [1, 2])
async def test_a_transaction_cancelled_at_any_point_is_all_or_nothing(store, cancellations):
    async def pair(number):
        async with store.transaction() as db:
            await db.player_records.add(1, number, "one", "")
            await db.player_records.add(1, number, "other", "")

    counts = set()
    for steps in itertools.count(1):
        task = asyncio.create_task(pair(steps))
        for _ in range(steps):
            # Queued behind the task's statement, so each of these lets it get one further.
            await store._connection.execute_fetchall("SELECT 1")
        for _ in range(cancellations):
            task.cancel()
            await asyncio.sleep(0)
        await asyncio.wait([task])
        async with store.transaction() as db:
            await db.queries(Timers).record_uptime(
                steps
            )  # a late rollback must not take this with it
            counts.add(await db.player_records.count(steps))
        assert sql(store.path, "SELECT at FROM uptime") == [(steps,)]
        if not task.cancelled():
            break
    assert counts == {0, 2}


async def test_another_program_s_database_is_refused_untouched(tmp_path):
    sql(path := tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="another program"):
        await Store(path).open()
    assert path.read_bytes() == before


async def test_a_migration_is_preceded_by_a_backup(tmp_path):
    async with Store(first_format(tmp_path / "backlot.db")) as store:
        assert await written(store) == (True, 0)
    assert files.format_of(store.path) == files.FORMAT
    kept = tmp_path / "backlot.format-1.db"
    assert files.format_of(kept) == 1
    assert sql(kept, "SELECT guild_id FROM servers") == [(1,)]


async def test_nothing_is_migrated_if_that_backup_fails(tmp_path):
    path = first_format(tmp_path / "backlot.db")
    (tmp_path / "backlot.format-1.db").mkdir()
    with pytest.raises(StoreError, match="cannot copy"):
        await Store(path).open()
    assert files.format_of(path) == 1


async def test_a_queued_write_is_seen_by_the_next_read_and_is_all_or_nothing(store):
    async def note_uptime_and_then(at, more):
        async with store.transaction() as db:
            await db.queries(Timers).record_uptime(at)
            await more(db)

    async def fail(db):
        raise ZeroDivisionError

    async def write_for_no_table(db):
        await db.texts.add(404, [Text(0, None, "orphan")])

    await note_uptime_and_then(100, lambda db: asyncio.sleep(0))
    with pytest.raises(ZeroDivisionError):
        await note_uptime_and_then(200, fail)
    with pytest.raises(sqlite3.IntegrityError):
        await note_uptime_and_then(300, write_for_no_table)
    async with store.transaction() as db:
        assert await db.queries(Timers).last_up() == 100
        await db.queries(Timers).record_uptime(1500)
        assert await db.queries(Timers).last_up() == 1500
