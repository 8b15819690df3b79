"""Backups, restoring one, the doctor's replay, and retention."""

import asyncio
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bot.app import create_bot
from bot.cli import main
from bot.clock import SystemClock, seconds
from bot.hosting import retention
from bot.hosting.backups import Backups
from bot.hosting.log_check import check_logs
from bot.hosting.restore import restore
from bot.registry import GAMES
from bot.store import Rating, Server, Status, StoreError, files
from bot.store.database import Store
from bot.store.lock import locked
from bot.tables import pausing
from engine.core.phrases import Template
from tests.bot import raw_interactions
from tests.bot.db_files import damage, first_format, sql
from tests.bot.sim_server import assert_accepted, controls, labels, press, private

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
async def database(tmp_path):
    async with Store(tmp_path / "live.db") as store:
        return store.path


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "copy.db"


async def restore_and_restart(server, backup, *, lost=False, down_for=60):
    await server.bot.scheduler.stop()
    await server.bot.outbox.close()
    await server.bot.store.close()
    if lost:
        server.database.write_bytes(b"rubbish" * 1000)
    restored = await restore(backup, server.database, SystemClock())
    old = server.bot
    await server.env.advance_time(down_for)
    await server.env.restart_bot(create_bot(server.database))
    await old.close()
    await server.env.settle()
    return restored


async def test_a_backup_is_private_and_holds_only_whole_transactions(database, backup):
    async with Store(database) as store:
        async with store.transaction() as db:
            await db.servers.save(1, Server())
        async with store.transaction() as db:
            await db.servers.save(2, Server())
            files.back_up(database, backup)
    assert sql(backup, "SELECT guild_id FROM servers") == [(1,)]
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0
    assert {path.name for path in backup.parent.iterdir()} == {"live.db", "copy.db"}


@pytest.mark.parametrize(
    "name", ["live.db", "live.db-wal", "live.db.lock", "linked.db", ".env", "other.db"]
)
def test_a_backup_overwrites_nothing_but_a_backup(database, tmp_path, name):
    (tmp_path / "linked.db").hardlink_to(database)
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c")
    sql(tmp_path / "other.db", "CREATE TABLE precious (thing)")
    with pytest.raises(StoreError, match="choose another name"):
        files.back_up(database, tmp_path / name)


def test_backups_catch_up_and_rotate_and_leave_other_files(database, tmp_path):
    backups = Backups(database, tmp_path / "backups", keep=2, every=DAY)
    assert backups.catch_up(NOON) == backups.catch_up(NOON + DAY / 2) == NOON + DAY
    (backups.folder / "live-auto-mine.db").touch()
    (backups.folder / ".live-auto-killed.partial").mkdir()
    backups.catch_up(NOON + 900 * DAY)  # the clock was wrong
    assert backups.catch_up(NOON + 5 * DAY) == NOON + 6 * DAY
    backups.catch_up(NOON + 6 * DAY)
    assert sorted(path.stem.removeprefix("live-auto-") for path in backups.folder.iterdir()) == [
        "20300106T120000Z",
        "20300107T120000Z",
        "20320619T120000Z",
        "mine",
    ]


async def test_a_failed_backup_is_logged_and_retried_and_keeps_the_good(database, tmp_path, caplog):
    class Clock:
        moment, asleep, alarm = NOON, asyncio.Queue(), asyncio.Queue()

        def now(self):
            return self.moment

        async def sleep(self, seconds):
            self.asleep.put_nowait(seconds)
            await self.alarm.get()
            self.moment += timedelta(seconds=seconds)

    clock, folder = Clock(), tmp_path / "backups"
    task = asyncio.create_task(Backups(database, folder, keep=1, every=DAY).run(clock))
    assert await clock.asleep.get() == 86400
    (good,) = folder.iterdir()
    damage(database, "servers")
    clock.alarm.put_nowait(None)
    assert await clock.asleep.get() == 3600
    task.cancel()
    assert list(folder.iterdir()) == [good]
    assert "damaged" in caplog.text


async def test_a_restored_table_is_told_and_plays_on_with_a_full_clock(server, backup):
    await server.start()
    before, first, player = (
        await server.loaded(),
        server.last_with_button("Roll"),
        await server.awaited_player(),
    )
    await server.wait(hours=23)  # so the player has been warned
    files.back_up(server.database, backup)
    await server.play_by_default(2)
    await server.wait(hours=2)
    last = server.last()

    restored = await restore_and_restart(server, backup, down_for=3 * 86400)
    (told,) = server.since(last)
    assert "restored a backup" in told.content
    assert told.attachments
    assert not labels(next(message for message in server.public() if message.id == first.id))
    await server.wait(hours=23)
    assert (await server.loaded()).state == before.state
    assert_accepted(await press(player, server.last_with_button("Roll"), "Roll"))
    assert (await server.loaded()).state != before.state
    assert sql(restored.replaced, "SELECT count(*) FROM log WHERE action IS NOT NULL")[0][0] >= 2


async def test_restored_orders_wait_for_their_owner(server, backup):
    await server.start(2)
    first = await server.awaited_player()
    other = server.bob if first is server.ann else server.ann
    await server.slash(other, "orders", preset="auto-roll")
    files.back_up(server.database, backup)
    await restore_and_restart(server, backup)
    while await server.awaited_player() is first:
        await server.play_by_default(1)
    assert "wait for their owner to move" in server.last().content
    entries = await server.bot.services.history.entries(await server.table())
    assert "orders" not in {entry.made_by for entry in entries}


@pytest.mark.parametrize("ended", [False, True])
async def test_a_restored_game_is_unrated_if_its_seed_has_been_shown(server, backup, ended):
    await server.start()
    files.back_up(server.database, backup)
    if ended:
        await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    await restore_and_restart(server, backup)
    assert (await server.loaded()).rated is not ended
    assert ("will not be rated" in server.last().content) is ended


async def test_a_lobbys_old_buttons_stop_working_after_a_restore(server, backup):
    old = await server.lobby(server.people[:2])
    start = next(
        control["custom_id"] for control in controls(old) if control.get("label") == "Start"
    )
    files.back_up(server.database, backup)
    await restore_and_restart(server, backup)
    message = server.env.backend.get_message(server.channel.id, server.last().id)
    assert "before an undo" in await server.unchanged_by(
        raw_interactions.use_control(server.mod, message, start, None)
    )


async def test_a_rollback_reuses_no_id_of_the_newer_database(database, backup):
    files.back_up(database, backup)
    sql(database, "INSERT INTO sqlite_sequence VALUES ('tables', 4000000000)")
    sql(database, "PRAGMA user_version = 99")
    await restore(backup, database, SystemClock())
    assert sql(database, "SELECT min(seq) FROM sqlite_sequence") == [(4_000_000_001,)]


async def test_a_folder_is_not_moved_aside_for_a_database(database, tmp_path):
    (tmp_path / "data").mkdir()
    with pytest.raises(StoreError, match="it is a folder"):
        await restore(database, tmp_path / "data", SystemClock())


@pytest.mark.parametrize("lost", [False, True])
async def test_no_button_from_after_the_backup_ever_works_again(server, backup, lost):
    await server.start()
    files.back_up(server.database, backup)
    # The same backup twice gives the same decision twice, so only the epoch tells them apart.
    await restore_and_restart(server, backup, lost=lost)
    stale, other = server.last_with_button("Roll"), server.guild.create_text_channel("other")
    forgotten = await server.lobby(channel=other)
    await restore_and_restart(server, backup, lost=lost)

    assert "before an undo" in await server.unchanged_by(
        press(await server.awaited_player(), stale, "Roll")
    )
    await server.lobby(channel=other)
    await press(server.ann, forgotten, "Join")
    assert (await server.table(other)).seat_of(server.ann.id) is None


async def test_what_a_backup_had_not_sent_is_not_sent_twice(server, backup):
    await server.start()
    with server.bot_scope():
        async with server.bot.services.tables.change((await server.table()).id) as change:
            change.note("Only once.")
        files.back_up(server.database, backup)
    await server.env.settle()
    assert sql(backup, "SELECT 1 FROM posts WHERE message_id IS NULL")
    sql(backup, "INSERT INTO blocked_channels SELECT id, 'forbidden', 1, NULL, 1 FROM tables")
    await restore_and_restart(server, backup)
    assert sum("Only once." in message.content for message in server.public()) == 1
    assert server.pinged(server.last()) == {(await server.awaited_player()).id}


async def test_a_broken_game_does_not_keep_a_lobby_from_being_restored(server, backup, caplog):
    await server.start()
    broken, other = await server.table(), server.guild.create_text_channel("other")
    await server.lobby(channel=other)
    files.back_up(server.database, backup)
    sql(backup, "UPDATE tables SET game = 'chess' WHERE id = ?", broken.id)
    restored = await restore_and_restart(server, backup)
    assert (restored.told, restored.broken) == (1, [broken.id])
    caplog.clear()
    assert "restored a backup" in server.last(other).content
    await press(server.ann, server.last(other), "Join")
    assert (await server.table(other)).seat_of(server.ann.id) is not None


@pytest.mark.parametrize(
    ("corrupt", "named"),
    [
        (lambda path: damage(path, "ratings"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Backlot"),
    ],
)
async def test_a_bad_backup_is_refused_with_the_database_untouched(
    database, backup, corrupt, named
):
    files.back_up(database, backup)
    corrupt(backup)
    before = database.read_bytes()
    with pytest.raises(StoreError, match=named):
        await restore(backup, database, SystemClock())
    assert database.read_bytes() == before


async def test_an_older_backup_is_migrated_on_a_new_host(backup, tmp_path):
    database = tmp_path / "new" / "backlot.db"
    assert (await restore(first_format(backup), database, SystemClock())).replaced is None
    assert (files.format_of(backup), files.format_of(database)) == (1, files.FORMAT)
    assert sql(database, "SELECT guild_id FROM servers") == [(1,)]


def test_nothing_migrates_or_restores_under_a_running_bot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BACKLOT_DB", str(database := first_format(tmp_path / "old.db")))
    monkeypatch.setenv("DISCORD_TOKEN", "MTIz.b.c")
    with locked(database):
        lines = ("backup copy.db", "doctor", "restore copy.db")
        assert [main(line.split()) for line in lines] == [0, 0, 1]
    assert "another Backlot is running" in capsys.readouterr().err
    assert files.format_of(database) == 1


@pytest.mark.parametrize("game", ["movie-maker", "casting", "1825"])
async def test_the_doctor_finds_a_snapshot_that_differs_from_its_log(server, backup, game):
    await server.start(4, game=game)
    opening = await server.table()
    await server.play_by_default(2)
    assert await check_logs(server.database, GAMES) == {opening.id: None}
    files.back_up(server.database, backup)
    sql(backup, "UPDATE tables SET snapshot = ?", opening.snapshot)
    assert "snapshot is damaged" in (await check_logs(backup, GAMES))[opening.id]
    sql(backup, "UPDATE tables SET checksum = NULL")
    fault = (await check_logs(backup, GAMES))[opening.id]
    assert f"channel {server.channel.id}): its snapshot differs" in fault
    sql(backup, "UPDATE log SET action = '{}' WHERE action IS NOT NULL")
    assert "cannot be replayed" in (await check_logs(backup, GAMES))[opening.id]


async def test_the_doctor_fails_and_names_the_game(server, backup, monkeypatch, capsys):
    await server.start()
    files.back_up(server.database, backup)
    sql(backup, "UPDATE tables SET seed = 'another'")
    monkeypatch.setenv("BACKLOT_DB", str(backup))
    assert await asyncio.to_thread(main, ["doctor"]) == 1
    out, err = capsys.readouterr()
    assert f"Table {(await server.table()).id} (movie-maker" in out
    assert "do not match their logs: 1" in err


async def test_retention_deletes_only_games_that_ended_long_ago(server):
    async def stop(channel):
        with server.bot_scope():
            async with server.bot.services.tables.change(
                (await server.table(channel)).id
            ) as change:
                pausing.stop(change, Template("Stopped."))
        await server.env.settle()

    old, recent, live = (server.guild.create_text_channel(name) for name in "abc")
    for channel in (old, recent, live):
        await server.start(2, channel, timing="relaxed")
    gone, rating = await server.table(old), Rating(server.guild.id, "movie-maker", server.ann.id, 1)
    async with server.bot.store.transaction() as db:
        await db.ratings.save(rating)
    await stop(old)
    await server.wait(hours=2)
    await stop(recent)

    assert await retention.prune(server.bot.store, seconds(server.bot.services.clock) - 3600) == 1
    assert await server.table(old) is None
    assert [(await server.table(channel)).status for channel in (recent, live)] == [
        Status.STOPPED,
        Status.PLAYING,
    ]
    async with server.bot.store.transaction() as db:
        assert await db.log.entries(gone.id) == []
        assert await db.ratings.of(server.ann.id) == [rating]
