"""A lost database is noticed, and its backups outlive whatever takes its place."""

import asyncio
import os
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.clock import SystemClock
from bot.hosting import copies, retention
from bot.hosting.backups import Backups
from bot.hosting.restore import restore
from bot.store import files
from bot.store.database import Store
from tests.bot.db_files import sql

RELEASES = Path(__file__).parents[2] / "releases"
DATABASE = Path("backlot.db")
NOON = datetime(2020, 1, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)
BACKUPS = Backups(DATABASE, Path("backups"), keep=2, every=DAY)


@pytest.fixture(autouse=True)
def token(backlot, monkeypatch, caplog):
    caplog.set_level("INFO", "bot")  # as `run` does, and this puts it back afterwards
    monkeypatch.setenv("DISCORD_TOKEN", "MTIz.b.c")
    # If a check lets `run` through, it stops at its first step and never reaches the network.
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("the bot started"))


def open_database():
    async def opening():
        async with Store(DATABASE):
            pass

    asyncio.run(opening())


def install(release="0.2.0"):
    shutil.copy(RELEASES / release / "backlot.db", DATABASE)


def back_up_daily(first, last):
    for day in range(first, last + 1):
        BACKUPS.catch_up(NOON + (day - 1) * DAY)


def days_kept():
    return sorted(when.day for when in BACKUPS.made())


def make_blank():
    DATABASE.unlink()
    open_database()


LOSSES = {
    "is missing": DATABASE.unlink,
    "is empty": lambda: DATABASE.write_bytes(b""),
    "has never held a game": make_blank,
}


@pytest.mark.parametrize("command", ["run", "doctor", "backup new.db", "erase 7"])
@pytest.mark.parametrize("state", LOSSES)
def test_a_lost_database_is_refused_with_its_newest_backup_named(backlot, command, state):
    install()
    back_up_daily(1, 2)
    LOSSES[state]()
    for _ in range(2):  # the first refusal must not hide the loss from the second
        said = backlot(command, fails=True)
        assert f"backlot.db {state}" in said
        assert "`backlot restore backups/backlot-auto-20200102T120000Z.db`" in said
        assert "`backlot afresh`" in said


def test_the_backup_that_is_named_is_the_newest_with_games(backlot):
    install()
    back_up_daily(1, 1)
    make_blank()
    back_up_daily(2, 3)
    assert "backlot-auto-20200101T120000Z.db" in backlot("doctor", fails=True)


def test_a_backup_that_the_host_made_elsewhere_is_named(backlot, tmp_path):
    install()
    (tmp_path / "safe").mkdir()
    backlot("backup safe/monday.db")
    DATABASE.unlink()
    assert "safe/monday.db`" in backlot("doctor", fails=True)


@pytest.mark.parametrize(
    "trace", ["backlot.db-wal", "backlot.db.alive", "backlot.db.erasures", "backlot.format-3.db"]
)
def test_a_trace_of_an_earlier_database_is_enough(backlot, trace):
    Path(trace).write_text("left behind")
    assert f"{trace} shows that there was one before" in backlot("doctor", fails=True)


def test_a_new_host_is_not_stopped(backlot):
    backlot("doctor")
    back_up_daily(1, 1)
    assert "is sound" in backlot("doctor")


@pytest.mark.parametrize("state", LOSSES)
def test_a_host_can_begin_afresh_and_the_old_backups_are_never_rotated(backlot, state):
    install()
    back_up_daily(1, 2)
    LOSSES[state]()
    backlot("afresh")
    back_up_daily(3, 9)
    assert days_kept() == [1, 2, 8, 9]
    assert backlot("doctor").count("it is of another database") == 2


def test_the_upgrade_s_copy_of_a_lost_database_does_not_expire(backlot):
    install()
    open_database()
    DATABASE.unlink()
    backlot("afresh")
    copies.expire(DATABASE, before=2**40)
    assert Path("backlot.format-14.db").exists()


@pytest.mark.parametrize("line", ["BACKLOT_BD=games.db", "set BACKLOT_DB=games.db"])
def test_a_misread_path_makes_no_new_database(backlot, line):
    Path(".env").write_text(line)
    assert ".env, line 1" in backlot("run", fails=True)
    assert not DATABASE.exists()


def test_a_backup_clears_away_what_a_killed_one_left(backlot):
    install()
    for folder in (".monday.db.a1_b.partial", ".running.db.c2.partial"):
        Path("safe", folder).mkdir(parents=True)
        shutil.copy(DATABASE, Path("safe", folder, folder.split(".")[1] + ".db"))
    os.utime("safe/.monday.db.a1_b.partial/monday.db", (0, 0))
    backlot("backup safe/tuesday.db")
    assert {path.name for path in Path("safe").iterdir()} == {
        ".running.db.c2.partial",
        "tuesday.db",
    }


def test_no_game_after_a_fresh_start_has_the_number_of_a_lost_one(backlot):
    backlot("afresh")
    assert sql(DATABASE, "SELECT seq > 10000 FROM sqlite_sequence WHERE name = 'tables'") == [(1,)]


def test_a_database_with_games_cannot_be_begun_afresh(backlot):
    install()
    before = DATABASE.read_bytes()
    assert "is in use" in backlot("afresh", fails=True)
    assert DATABASE.read_bytes() == before


def test_two_bots_that_share_a_folder_each_keep_their_own_backups(backlot):
    open_database()
    other = Backups(Path("test/backlot.db"), BACKUPS.folder, keep=2, every=DAY)
    asyncio.run(restore(RELEASES / "0.2.0" / "backlot.db", other.database, SystemClock()))
    for day in range(1, 5):
        other.catch_up(NOON + (day - 1) * DAY)
        back_up_daily(day, day)
    assert days_kept() == [3, 3, 4, 4]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_backups_from_before_an_upgrade_are_rotated(release):
    install(release)
    back_up_daily(1, 2)
    open_database()
    back_up_daily(3, 4)
    assert days_kept() == [3, 4]


@pytest.mark.parametrize("table", ["tables", "log"])
def test_the_last_backup_before_a_sudden_loss_is_kept(backlot, caplog, table):
    install()
    open_database()
    back_up_daily(1, 3)
    sql(DATABASE, f"DELETE FROM {table}")
    back_up_daily(4, 9)
    assert days_kept() == [3, 8, 9]
    assert caplog.text.count("Data has been lost") == 1


def test_games_that_the_daily_pass_deletes_are_no_loss():
    async def prune():
        async with Store(DATABASE) as store:
            return await retention.prune(store, before=2**40)

    install()
    open_database()
    back_up_daily(1, 2)
    assert asyncio.run(prune()) >= 4
    back_up_daily(3, 4)
    assert days_kept() == [3, 4]


@pytest.mark.parametrize(
    ("lose", "why"),
    [
        (lambda backlot: sql(DATABASE, "DELETE FROM tables"), "has lost"),
        (lambda backlot: (DATABASE.unlink(), backlot("afresh")), "another database"),
    ],
)
def test_a_nightly_backup_does_not_replace_the_last_good_one(backlot, lose, why):
    install()
    open_database()
    backlot("backup nightly.db")
    backlot("backup nightly.db")
    lose(backlot)
    assert why in backlot("backup nightly.db", fails=True)


def test_a_backup_copied_in_after_a_kill_is_not_damaged_by_the_old_log(backlot):
    async def leave_a_log():
        async with Store(DATABASE) as store:
            await retention.prune(store, before=2**40)
            shutil.copy("backlot.db-wal", "log")

    install()
    open_database()
    files.back_up(DATABASE, backup := Path("copy.db"))
    asyncio.run(leave_a_log())
    Path("log").rename("backlot.db-wal")
    shutil.copy(backup, DATABASE)
    backlot("erase 7")
    assert sql(DATABASE, "SELECT id FROM tables") == sql(backup, "SELECT id FROM tables")


@pytest.mark.parametrize("command", ["run", "doctor", "afresh", "backup new.db", "restore old.db"])
def test_an_old_sqlite_is_named_with_the_version_that_is_needed(backlot, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.37 or newer, and this Python has 3.34.1" in backlot(command, fails=True)
    assert not DATABASE.exists()
