"""An erasure that has begun is finished and stays, whatever the disk, the clock and the host do."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.app import create_bot
from bot.clock import DAY, HOUR, SystemClock, seconds
from bot.hosting import manual_backups
from bot.hosting.backups import Backups
from bot.privacy import list_files
from bot.privacy.service import RETRY
from bot.store import erasures
from tests.bot.db_files import sql
from tests.bot.faults import take_logged_faults
from tests.bot.hosting.test_backups import restore_and_restart
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.privacy.test_privacy import back_up, daily_pass, dump, settings_of
from tests.bot.sim_server import press, private, private_text
from tests.bot.store.test_store import files_limited_to
from tests.bot.tables.players.test_absence_and_leaving import erase


@pytest.fixture
async def zebedee(server):
    person = server.people[0] = server.member("Zebedee")
    await server.slash(person, "notify", zone="Tokyo")
    return person


async def confirmation(server, person):
    return private(await press(person, private(await server.slash(person, "privacy")), "Erase"))


def seats_of(server, person):
    return sql(server.database, "SELECT count(*) FROM seats WHERE user_id = ?", person.id)[0][0]


async def erase_on_a_filling_disk(server, zebedee, caplog):
    """He has six seats, and the disk has room for only a few more changes. Returns the reply."""
    for number in range(6):
        await server.start(channel=server.guild.create_text_channel(f"table-{number}"))
    asked = await confirmation(server, zebedee)
    await server.bot.outbox.close()  # or the test would wait out its pauses between tries
    await server.bot.store.empty_wal()
    with files_limited_to(200_000):
        said = private_text(await press(zebedee, asked, "Erase everything"))
    assert 0 < seats_of(server, zebedee) < 6
    take_logged_faults(caplog)
    return said


async def test_an_erasure_that_fills_the_disk_says_that_it_is_recorded(server, zebedee, caplog):
    assert "is recorded" in await erase_on_a_filling_disk(server, zebedee, caplog)
    assert "held up your erasure" in private_text(await server.slash(zebedee, "privacy"))


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
async def test_an_erasure_that_filled_the_disk_finishes_by_itself(server, zebedee, caplog, restart):
    await erase_on_a_filling_disk(server, zebedee, caplog)
    await (server.restart() if restart else server.env.advance_time(RETRY))
    await server.env.settle()
    assert seats_of(server, zebedee) == 0
    assert on_disk(server, "Zebedee", "Tokyo", zebedee.id) == []


async def test_a_request_that_cannot_be_recorded_changes_nothing(server, zebedee, caplog):
    await server.start()
    asked = await confirmation(server, zebedee)
    with files_limited_to(0):
        said = private_text(await press(zebedee, asked, "Erase everything"))
    take_logged_faults(caplog)
    await server.restart()
    assert "nothing has changed" in said
    assert seats_of(server, zebedee) == 1


async def test_a_request_that_only_the_list_could_take_is_finished(server, zebedee, caplog):
    asked = await confirmation(server, zebedee)
    with files_limited_to(1000):
        said = private_text(await press(zebedee, asked, "Erase everything"))
    take_logged_faults(caplog)
    await server.env.advance_time(RETRY)
    assert "is recorded" in said
    assert on_disk(server, "Tokyo") == []


async def copy_in(server, backup):
    await server.bot.scheduler.stop()
    await server.bot.store.close()
    shutil.copy(backup, server.database)
    await server.restart()
    return server.database


async def run_in_place(server, backup):
    await server.restart(bot=create_bot(backup))
    return backup


async def restore_it(server, backup):
    await restore_and_restart(server, backup, lost=True)
    return server.database


@pytest.mark.parametrize("make_live", [restore_it, copy_in, run_in_place])
@pytest.mark.parametrize("fast_by", [2 * HOUR, 400 * DAY])
async def test_no_backup_brings_anybody_back(server, zebedee, tmp_path, make_live, fast_by):
    await server.start()
    (tmp_path / "elsewhere").mkdir()
    backup = shutil.move(back_up(server), tmp_path / "elsewhere" / "monday.db")
    sql(backup, "UPDATE uptime SET at = at + ?", fast_by)
    await erase(zebedee, server)
    live = dump(await make_live(server, backup))
    assert [trace for trace in ("Zebedee", "Tokyo", str(zebedee.id)) if trace in live] == []


async def test_a_second_erasure_counts_though_the_first_was_dated_later(server, zebedee):
    ahead = seconds(SystemClock()) + 2 * HOUR
    sql(server.database, "INSERT INTO erasures VALUES (?, ?)", erasures.digest(zebedee.id), ahead)
    backup = back_up(server)
    await erase(zebedee, server)
    assert (await restore_and_restart(server, backup, lost=True)).erased == 1


async def test_a_restart_does_not_erase_somebody_who_has_come_back(server, zebedee):
    await erase(zebedee, server)
    (listed,) = list_files.places(server.database)
    old_list = listed.read_bytes()
    await daily_pass(server, after_days=31)
    await server.lobby([zebedee])
    listed.write_bytes(old_list)
    await server.restart()
    assert seats_of(server, zebedee) == 1


@pytest.mark.parametrize("kind", ["dated in the future", "the host's own"])
async def test_a_backup_that_outlasts_its_time_brings_nobody_back(server, zebedee, tmp_path, kind):
    if kind == "the host's own":
        manual_backups.make(settings_of(server), backup := tmp_path / "mine.db")
    else:
        backups = Backups.of(settings_of(server))
        backups.catch_up(server.env.now() + timedelta(days=400))
        (backup,) = backups.made().values()
    await erase(zebedee, server)
    await daily_pass(server, after_days=90)
    assert (await restore_and_restart(server, backup, lost=True)).erased == 1


@pytest.mark.parametrize("idle", [False, True], ids=["at the next command", "on an idle bot"])
async def test_erased_text_leaves_the_log_once_a_backup_has_finished_reading(server, zebedee, idle):
    with closing(sqlite3.connect(server.database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM people").fetchall()
        await erase(zebedee, server)
        assert "Paris" in private_text(await server.slash(server.bob, "notify", zone="Paris"))
        assert on_disk(server, "Tokyo") == ["Tokyo"]
    await (server.wait(minutes=2) if idle else server.slash(server.bob, "mygames"))
    assert on_disk(server, "Tokyo") == []
