"""What `/privacy` promises: erasures that outlast a restore, and copies and servers that expire."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app import create_bot
from bot.clock import DAY, SystemClock, seconds
from bot.hosting import copies, retention
from bot.hosting.backups import Backups
from bot.hosting.log_check import check_logs
from bot.hosting.restore import restore
from bot.privacy import list_files
from bot.registry import GAMES
from bot.settings import Settings
from bot.store import Rating, StoreError, erasures, files
from bot.store.database import Store
from bot.store.monitoring import Fault
from tests.bot.commands.test_server_editions import upload
from tests.bot.db_files import damage, first_format, sql
from tests.bot.faults import invite_bot, remove_bot, take_logged_faults
from tests.bot.hosting.test_backups import restore_and_restart
from tests.bot.lca.test_films import make_actor
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.sim_server import press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase


def settings_of(server, **given):
    return Settings(_env_file=None, backlot_db=server.database, **given)


async def daily_pass(server, after_days=0):
    await server.env.advance_time(after_days * DAY)
    with server.bot_scope():
        await retention.delete_expired(server.bot, settings_of(server))


def back_up(server, name="copy.db"):
    files.back_up(server.database, path := server.database.with_name(name))
    return path


def dump(database):
    with closing(sqlite3.connect(database)) as db:
        return "\n".join(db.iterdump())


@pytest.fixture
def zebedee(server):
    server.people[0] = server.member("Zebedee")
    return server.people[0]


async def test_privacy_gives_the_hosts_policy_contact_and_times(server):
    assert "ask a moderator" in private_text(await server.slash(server.ann, "privacy"))
    settings = settings_of(
        server,
        backlot_privacy_url="https://example.org/privacy",
        backlot_contact="games_host@example.org",
        backlot_backup_hours=24 * 7,
        backlot_keep_removed_days=14,
    )
    await server.restart(privacy=settings.privacy)
    await server.slash(server.ann, "notify", zone="Tokyo")
    for person in (server.bob, server.ann):
        shown = private(await server.slash(person, "privacy"))
        assert "Privacy policy: <https://example.org/privacy>" in shown.content
        assert "Report a problem: `games_host@example.org`" in shown.content
        assert "Backups last up to 49 days" in shown.content
        assert "deleted 14 days after it removes me" in shown.content
    asked = private(await press(server.ann, shown, "Erase"))
    assert "for up to 49 days" in private_text(await press(server.ann, asked, "Erase everything"))
    assert "but a hash" in private_text(await server.slash(server.ann, "privacy"))


@pytest.mark.parametrize("lost", [False, True], ids=["sound", "corrupt"])
async def test_a_restore_erases_again_and_the_others_play_on(server, zebedee, lost):
    await server.slash(zebedee, "notify", zone="Tokyo")
    await server.start()
    await server.play_by_default(4)
    backup, last = back_up(server), server.last()
    await erase(zebedee, server)
    if not lost:  # so that only the replaced database knows
        list_files.places(server.database)[0].unlink()
    assert (await restore_and_restart(server, backup, lost=lost)).erased == 1
    assert on_disk(server, "Zebedee", "Tokyo") == []
    assert str(zebedee.id) not in dump(server.database)
    assert any("restored a backup" in message.content for message in server.since(last))
    assert not any(zebedee.id in server.pinged(message) for message in server.since(last))
    assert (await server.table()).people == [server.bob.id, server.cleo.id]
    await server.play_by_default(2)
    assert set((await check_logs(server.database, GAMES)).values()) == {None}


async def test_what_somebody_did_after_erasing_stays_until_they_erase_again(server, zebedee):
    await server.slash(zebedee, "notify", zone="Tokyo")
    await erase(zebedee, server)
    await server.lobby([zebedee])  # within the same second, so no clock can tell what came first
    backup = back_up(server)
    assert (await restore_and_restart(server, backup, lost=True, down_for=0)).erased == 0
    assert (await server.table()).people == [zebedee.id]
    await erase(zebedee, server)
    assert (await restore_and_restart(server, backup, lost=True)).erased == 1
    assert (await server.table()).people == []


async def test_an_old_list_does_not_erase_somebody_who_came_back_long_ago(server, zebedee):
    await server.slash(zebedee, "notify", zone="Tokyo")
    await erase(zebedee, server)
    (listed,) = list_files.places(server.database)
    old_list = listed.read_bytes()
    await daily_pass(server, after_days=31)
    await server.lobby([zebedee])
    backup = back_up(server)
    listed.write_bytes(old_list)
    assert (await restore_and_restart(server, backup, lost=True)).erased == 0


async def test_the_list_travels_with_the_backups_to_a_new_machine(server, zebedee, tmp_path):
    settings = settings_of(server)
    await server.restart(privacy=settings.privacy)
    await make_actor(server, zebedee, "Ada Vane")
    Backups.of(settings).catch_up(server.env.now())
    await erase(zebedee, server)
    (backup,) = shutil.copytree(settings.backup_folder, tmp_path / "elsewhere").glob("*.db")
    database = tmp_path / "new" / "backlot.db"
    assert (await restore(backup, database, SystemClock())).erased == 1
    assert "Ada Vane" not in dump(database)
    for path in (
        *list_files.places(server.database, settings.backup_folder),
        *list_files.places(database),
    ):
        path.unlink()
    alone = shutil.copy(backup, tmp_path / "new" / "alone.db")
    assert (await restore(alone, tmp_path / "third" / "backlot.db", SystemClock())).erased is None


async def test_a_start_on_an_empty_database_keeps_the_list(server, zebedee):
    await server.slash(zebedee, "notify", zone="Tokyo")
    backup = back_up(server)
    await erase(zebedee, server)
    await server.bot.store.close()
    server.database.unlink()
    await server.restart(bot=create_bot(server.database))
    await daily_pass(server)
    assert (await restore_and_restart(server, backup)).erased == 1


async def test_a_hash_is_all_that_is_kept_and_only_while_a_backup_is_older(server, zebedee):
    await server.slash(zebedee, "notify", zone="Tokyo")
    backups = Backups.of(settings_of(server))
    backups.catch_up(server.env.now())
    await erase(zebedee, server)
    (listed,) = list_files.places(server.database)
    hashed = erasures.digest(zebedee.id)
    assert listed.read_text().splitlines()[1:] == [f"{hashed} {seconds(SystemClock())}"]
    await daily_pass(server, after_days=31)
    assert hashed in listed.read_text()
    shutil.rmtree(backups.folder)
    await daily_pass(server)
    assert hashed not in listed.read_text() + dump(server.database)


async def test_a_list_that_cannot_be_written_does_not_stop_an_erasure(server, zebedee, caplog):
    await server.slash(zebedee, "notify", zone="Tokyo")
    (listed,) = list_files.places(server.database)
    listed.unlink()
    listed.mkdir()
    await erase(zebedee, server)
    assert on_disk(server, "Tokyo") == []
    assert "list of erasures could not be saved" in caplog.text
    take_logged_faults(caplog)
    listed.rmdir()
    await daily_pass(server)
    assert erasures.digest(zebedee.id) in listed.read_text()


async def test_every_column_of_people_or_servers_is_searched(tmp_path):
    """A table that is added later must not be missed by a restore or by a server's deletion."""
    async with Store(tmp_path / "live.db") as store:
        columns = sql(
            store.path,
            """SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c
            WHERE c.name IN ('user_id', 'guild_id')""",
        )
        for number, (table, column) in enumerate(columns, 1):
            names = [name for _, name, *_ in sql(store.path, f"PRAGMA table_info({table})")]
            values = [number if name == column else -number for name in names]
            sql(store.path, f"INSERT OR IGNORE INTO {table} VALUES {tuple(values)}")
            async with store.transaction() as db:
                servers = {*await db.removed_servers.stored_guild_ids()}
                servers |= (await db.removed_servers.all()).keys()
                people = await db.erasures.stored_user_ids()
            assert number in (people if column == "user_id" else servers), table


async def test_the_copies_of_an_upgrade_and_a_restore_expire(tmp_path):
    database = first_format(tmp_path / "live.db")
    async with Store(database):
        pass
    os.utime(database, (0, 0))  # a bot that had been down for years
    upgrade = tmp_path / "live.format-1.db"
    replaced = (await restore(upgrade, database, SystemClock())).replaced
    others = [shutil.copy(upgrade, tmp_path / name) for name in ("mine.db", "other.format-1.db")]
    now = seconds(SystemClock())
    copies.expire(database, before=now - DAY)
    assert list(copies.made(database)) == [upgrade, replaced]
    files.beside(replaced, "-wal").write_text("the last moves")
    copies.expire(database, before=now + DAY)
    assert list(tmp_path.glob("live.*-*")) == []
    assert all(path.exists() for path in others)


def test_what_a_killed_copy_left_expires(tmp_path):
    left = [".live.db.a1_b.partial", ".live.format-3.db.x.partial", ".live.db.erasures.x.partial"]
    others = [".other.db.x.partial", "live.replaced-2.db", "live.replaced-2.db-wal"]
    for name in (*left, others[0]):
        (tmp_path / name).mkdir()
        (tmp_path / name / "live.db").touch()
    for name in ("live.replaced-1.db-wal", "live.replaced-1.db-shm", *others[1:]):
        (tmp_path / name).touch()
    copies.clear_leftovers(tmp_path / "live.db", before=DAY)
    assert len(list(tmp_path.iterdir())) == 8
    copies.clear_leftovers(tmp_path / "live.db", before=2**40)
    assert sorted(path.name for path in tmp_path.iterdir()) == others


def test_a_restore_says_when_it_cannot_know_who_was_erased(backlot, tmp_path):
    backlot("doctor", fails=True)  # which makes a database, and then finds no token
    list_files.update(tmp_path / "backlot.db.erasures", set())  # as a new machine's bot does
    backlot("backup old.db")
    assert "No erasure is listed" in backlot("restore old.db")
    sql(tmp_path / "backlot.db", "INSERT INTO erasures VALUES (?, ?)", erasures.FORGOTTEN, DAY)
    backlot("backup new.db")
    new, old = backlot("restore new.db"), backlot("restore old.db")
    assert ("may be back" in new, "may be back" in old) == (False, True)


async def test_no_copy_expires_while_the_database_is_damaged(tmp_path):
    async with Store(database := first_format(tmp_path / "live.db")):
        pass
    damage(database, "servers")
    with pytest.raises(StoreError, match="damaged"):
        copies.expire(database, before=2**40)
    assert len(copies.made(database)) == 1


def kick_bot(server, *, heard=True):
    """Returns what puts the server back in Discord's list."""
    if heard:
        remove_bot(server)
    guild = server.env.backend.guilds.pop(server.guild.id)
    return lambda: server.env.backend.guilds.update({guild.id: guild})


async def test_all_of_a_server_goes_30_days_after_it_removes_the_bot_and_no_other(server):
    await server.slash(server.mod, "setup", starters="everyone")
    await upload(server)
    await make_actor(server, server.ann, "Ada Vane")
    await server.slash(server.dev, "game find", game="casting")
    await server.slash(server.mod, "season new", name="Spring Cup")
    await server.start(2, timing="relaxed")
    async with server.bot.store.transaction() as db:
        await db.ratings.save(Rating(server.guild.id, "movie-maker", server.ann.id, 1))
    other = server.env.create_guild()
    await server.env.settle()
    async with server.bot.store.transaction() as db:
        await db.ratings.save(kept := Rating(other.id, "movie-maker", 7, 1))
        fault = Fault(seconds(SystemClock()), f"Server {server.guild.id}: its queue is held")
        await db.monitoring.add_faults([fault])
    kick_bot(server)
    await server.env.settle()

    await daily_pass(server, after_days=29)
    assert await server.table()
    await daily_pass(server, after_days=2)
    left = dump(server.database)
    assert [
        id_ for id_ in (server.guild.id, server.ann.id, server.dev.id) if str(id_) in left
    ] == []
    assert on_disk(server, "Ada Vane", "Spring Cup", "Rich") == []
    async with server.bot.store.transaction() as db:
        assert await db.ratings.of(7) == [kept]


@pytest.mark.parametrize("restarted", [True, False], ids=["while down", "between sessions"])
async def test_a_removal_that_the_bot_missed_is_timed_from_when_it_notices(server, restarted):
    await server.slash(server.mod, "setup", starters="everyone")
    kick_bot(server, heard=False)
    if restarted:
        await server.restart(down_for=40 * DAY)
    await daily_pass(server)
    await daily_pass(server, after_days=29)
    assert sql(server.database, "SELECT guild_id FROM servers") == [(server.guild.id,)]
    await daily_pass(server, after_days=2)
    assert sql(server.database, "SELECT guild_id FROM servers") == []


@pytest.mark.parametrize("heard", [True, False], ids=["while up", "while down"])
async def test_adding_the_bot_again_cancels_the_deletion(server, heard):
    await server.slash(server.mod, "setup", starters="everyone")
    put_back = kick_bot(server)
    await server.env.settle()
    await daily_pass(server, after_days=29)
    put_back()
    if heard:
        await invite_bot(server)
        kick_bot(server)  # which starts the 30 days anew
        await server.env.settle()
    else:
        await server.restart(down_for=DAY)
    await daily_pass(server, after_days=2)
    assert sql(server.database, "SELECT guild_id FROM servers") == [(server.guild.id,)]


async def test_an_outage_is_no_removal_however_long(server):
    await server.slash(server.mod, "setup", starters="everyone")
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    kick_bot(server, heard=False)  # even if Discord leaves it out of the list meanwhile
    await server.env.settle()
    await daily_pass(server)
    await daily_pass(server, after_days=60)
    assert sql(server.database, "SELECT guild_id FROM servers") == [(server.guild.id,)]


async def test_no_server_is_deleted_on_a_day_when_discord_cannot_be_asked(server, caplog):
    await server.slash(server.mod, "setup", starters="everyone")
    kick_bot(server)
    server.env.inject_error("GET", "/users/@me/guilds", status=503)
    await server.env.settle()
    await daily_pass(server, after_days=31)
    assert sql(server.database, "SELECT guild_id FROM servers") == [(server.guild.id,)]
    assert "could not be checked" in caplog.text
    take_logged_faults(caplog)
