"""What the host's webhook and monitor hear, as troubles come and go on a real database."""

import asyncio
import logging
import shutil
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot import faults
from bot.clock import DAY, HOUR, MINUTE
from bot.hosting import logging_setup, status
from bot.hosting.alerts.alerter import Alerter
from bot.hosting.alerts.incidents import MOST_UNSENT
from bot.hosting.alerts.monitor import Monitor
from bot.hosting.alerts.watch import Watch, watching
from bot.hosting.backups import Backups
from bot.hosting.failure import Failure
from bot.hosting.heartbeat import Heartbeat, collecting_faults, heartbeat_file
from bot.hosting.troubles import Trouble
from bot.keyed_worker import cancel
from bot.settings import Settings
from bot.store.database import Store
from bot.store.files import beside
from bot.store.lock import locked
from tests.bot.cli.test_run_command import until
from tests.bot.db_files import sql
from tests.bot.hosting.test_ownership import RELEASED

TROUBLE, RECOVERY = "🔴", "🟢"


class ManualClock:
    """Time moves only when a test moves it."""

    def __init__(self):
        self.time = int(time.time())
        self.sleepers = 0

    def now(self):
        return datetime.fromtimestamp(self.time, UTC)

    async def sleep(self, seconds):
        due, self.sleepers = self.time + seconds, self.sleepers + 1
        await until(lambda: self.time >= due)


class Host:
    """The parts of `backlot run` that watch the bot, stepped by hand."""

    def __init__(self, settings, store):
        self.settings, self.store, self.clock = settings, store, ManualClock()
        self.connected = True
        self.start()

    def start(self):
        database = self.settings.backlot_db
        self.heartbeat = Heartbeat(self.store)
        self.alerter = Alerter(self.settings.backlot_alert_webhook, database, self.clock)
        self.alerter.incidents.note_start(self.clock.time)
        self.watch = Watch(self.alerter, self.settings, self.clock)

    async def restart(self, *, killed=False):
        self.alerter.incidents.running = killed
        await self.alerter.save()
        self.start()

    async def run_for(self, seconds, step=MINUTE):
        for _ in range(seconds // step):
            self.clock.time += step
            with collecting_faults(self.watch.errors):
                if self.connected:
                    await self.heartbeat.beat(self.clock.time, servers=1)
            await self.watch.look()
            await self.alerter.send()

    def report(self, error):
        with collecting_faults(self.watch.errors):
            return faults.report(error, 1)

    async def allow_writes(self, allowed):
        await self.store._connection.execute_fetchall(f"PRAGMA query_only = {not allowed}")

    async def try_backup(self):
        clock = ManualClock()
        with collecting_faults(self.watch.errors):
            task = asyncio.create_task(Backups.of(self.settings).run(clock, self.watch.note_backup))
            await until(lambda: clock.sleepers)
        await cancel(task)

    def hold_a_message(self):
        newest = "id = (SELECT max(id) FROM posts)"
        sql(self.settings.backlot_db, f"UPDATE posts SET revision = revision + 1 WHERE {newest}")


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    disk = SimpleNamespace(free=10**10)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    return disk


@pytest.fixture
def settings(tmp_path, endpoint):
    return Settings(
        _env_file=None,
        backlot_db=shutil.copy(RELEASED, tmp_path / "backlot.db"),
        backlot_alert_webhook=endpoint.webhook,
        backlot_heartbeat_url=endpoint.monitor,
    )


@pytest.fixture
async def host(settings):
    async with Store(settings.backlot_db, "scratch") as store:
        sql(settings.backlot_db, "UPDATE posts SET delivered = revision")
        host = Host(settings, store)
        await host.run_for(MINUTE)
        yield host


async def test_a_healthy_bot_says_nothing_even_across_a_restart(host, endpoint):
    await host.try_backup()
    await host.run_for(5 * MINUTE)
    await host.restart()
    await host.run_for(5 * MINUTE)
    assert endpoint.tries == 0


async def test_a_fault_is_told_once_by_its_reference_and_then_its_end(host, endpoint):
    first, *_ = [host.report(KeyError("Zoe bids 300 @everyone")) for _ in range(20)]
    await host.run_for(2 * HOUR, step=20 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY
    assert f"`Fault {first}`" in endpoint.text
    assert "Zoe" not in endpoint.text
    assert endpoint.messages[0]["allowed_mentions"] == {"parse": []}


async def test_different_faults_are_each_told_up_to_a_limit(host, endpoint):
    for kind in (KeyError, ValueError, TypeError, IndexError, OSError, EOFError, NameError):
        host.report(kind())
        await host.run_for(MINUTE)
    assert endpoint.signs == TROUBLE * 5


@pytest.mark.parametrize("logger", ["bot.handlers", "discord.client"])
async def test_the_text_of_a_logged_error_is_not_passed_on(host, endpoint, logger):
    with collecting_faults(host.watch.errors):
        logging.getLogger(logger).error("Zoe wrote %s", "a secret plot")
    await host.run_for(MINUTE)
    assert endpoint.signs == TROUBLE
    assert "Zoe" not in endpoint.text
    assert "plot" not in endpoint.text


async def test_a_failed_backup_is_told_once_and_then_the_next_good_one(host, endpoint):
    host.settings.backup_folder.touch()
    for _ in range(3):
        await host.try_backup()
        await host.run_for(HOUR, step=HOUR)
    assert endpoint.signs == TROUBLE
    assert "the automatic backup failed" in endpoint.text
    host.settings.backup_folder.unlink()
    await host.try_backup()
    await host.run_for(MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY


async def test_a_nearly_full_disk_is_told_once_and_then_its_clearing(host, endpoint, disk):
    for disk.free in (200 * 10**6, 100 * 10**6):
        await host.run_for(3 * MINUTE)
    assert "nearly full, with 200 MB free" in endpoint.text
    assert "nearly full" in (await status.report(host.settings, host.clock.time)).disk_problem
    disk.free = 10**10
    await host.run_for(5 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY


async def test_the_backups_own_disk_is_watched(host, endpoint, monkeypatch):
    def usage(path):
        return SimpleNamespace(free=0 if path == host.settings.backup_folder else 10**10)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    await host.run_for(MINUTE)
    assert "the backups' disk is nearly full" in endpoint.text


async def test_messages_that_stop_are_told_once_and_a_restart_is_no_recovery(host, endpoint):
    host.hold_a_message()
    await host.run_for(12 * MINUTE)
    assert "no message has gone out" in endpoint.text
    await host.restart()
    await host.run_for(15 * MINUTE)
    assert endpoint.signs == TROUBLE
    sql(host.settings.backlot_db, "UPDATE posts SET delivered = revision")
    await host.run_for(3 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY


async def test_a_database_that_cannot_be_written_is_told_once(host, endpoint):
    await host.allow_writes(False)
    await host.run_for(5 * MINUTE)
    assert endpoint.signs == TROUBLE
    assert "let the bot's account write" in endpoint.text
    await host.allow_writes(True)
    await host.run_for(3 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY


@pytest.mark.parametrize(("minutes", "heard"), [(2, ""), (10, TROUBLE + RECOVERY)])
async def test_a_lost_gateway_is_told_unless_it_is_soon_back(host, endpoint, minutes, heard):
    host.connected = False
    await host.run_for(minutes * MINUTE)
    host.connected = True
    await host.run_for(3 * MINUTE)
    assert endpoint.signs == heard


async def test_a_trouble_that_cannot_be_seen_is_not_called_mended(host, endpoint):
    await host.allow_writes(False)
    await host.run_for(MINUTE)
    host.connected = False
    await host.run_for(10 * MINUTE)
    assert RECOVERY not in endpoint.signs


@pytest.mark.parametrize("minutes_clear", [1, 5, 30, 120])
def test_a_trouble_that_flaps_all_day_is_no_flood(settings, minutes_clear):
    incidents = Alerter(None, settings.backlot_db, ManualClock()).incidents
    for minute in range(DAY // MINUTE):
        if minute % (minutes_clear + 1):
            incidents.note_clear(Trouble.DISK, minute * MINUTE)
        else:
            incidents.note_problem(Trouble.DISK, "full", minute * MINUTE)
    assert len(incidents.unsent) <= 7
    for now in (DAY, 2 * DAY):
        incidents.note_clear(Trouble.DISK, now)
    assert incidents.unsent[-1].startswith(RECOVERY)


async def test_a_bot_that_keeps_being_killed_is_told_once_and_then_its_recovery(host, endpoint):
    for _ in range(20):
        await host.restart(killed=True)
        await host.run_for(MINUTE)
    assert endpoint.signs == TROUBLE
    await host.run_for(10 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY


@pytest.mark.parametrize("answer", [500, 404, "hang up"])
async def test_alerts_outlast_a_webhook_that_is_down_and_a_restart(
    host, endpoint, disk, caplog, answer
):
    caplog.set_level("DEBUG", "bot")
    endpoint.answer, disk.free = answer, 0
    await host.run_for(5 * MINUTE, step=10)
    assert endpoint.tries <= 6
    disk.free = 10**10
    await host.run_for(3 * MINUTE)
    await host.restart()
    endpoint.answer = 200
    await host.run_for(6 * MINUTE)
    assert endpoint.signs == TROUBLE + RECOVERY
    assert "An alert is waiting" in caplog.text
    assert endpoint.SECRET not in caplog.text


async def test_a_rate_limit_is_waited_out(host, endpoint, disk):
    endpoint.answer, endpoint.headers, disk.free = 429, {"Retry-After": "600"}, 0
    await host.run_for(10 * MINUTE)
    assert endpoint.tries == 1


async def test_a_long_backlog_keeps_the_newest_in_messages_that_fit(host, endpoint):
    for day in range(40):
        host.alerter.incidents.note_problem(Trouble.BACKUP, f"{day} " * 900, 2 * day * DAY)
        host.alerter.incidents.note_clear(Trouble.BACKUP, 2 * day * DAY)
    while host.alerter.incidents.unsent:
        await host.alerter.send()
    assert len(endpoint.signs) == MOST_UNSENT
    assert "39 39" in endpoint.text
    assert max(len(message["content"]) for message in endpoint.messages) <= 2000


async def test_a_bot_that_dies_while_the_webhook_is_slow_does_not_resend_at_each_start(
    host, endpoint
):
    endpoint.answer = "never"
    await host.restart(killed=True)
    sending = asyncio.create_task(host.alerter.send())
    await until(lambda: endpoint.messages)
    await cancel(sending)
    host.start()
    await host.alerter.send()
    assert endpoint.tries == 1


async def test_a_damaged_record_of_alerts_is_begun_again(host, endpoint, disk):
    beside(host.settings.backlot_db, ".alerts").write_bytes(b"\xff{")
    host.start()
    disk.free = 0
    await host.run_for(MINUTE)
    assert endpoint.signs == TROUBLE


async def fail_to_start(settings, error, clock=None):
    with pytest.raises(type(error)):
        async with watching(settings, clock or ManualClock()):
            raise error


async def test_a_start_that_keeps_failing_is_told_once_with_no_secret(settings, endpoint):
    for attempt in range(5):
        await fail_to_start(settings, Failure(f"cannot go on: {attempt} {endpoint.webhook}"))
    assert endpoint.signs == TROUBLE
    assert "the bot has stopped: cannot go on" in endpoint.text
    assert endpoint.SECRET not in endpoint.text


async def test_a_crash_is_told_by_its_kind_alone(settings, endpoint):
    await fail_to_start(settings, KeyError("Zoe"))
    assert "KeyError" in endpoint.text
    assert "Zoe" not in endpoint.text


async def test_a_full_disk_does_not_make_a_restarted_bot_forget(settings, endpoint, monkeypatch):
    def no_room(*arguments, **keywords):
        raise OSError(28, "No space left on device")

    async with watching(settings, ManualClock()):
        monkeypatch.setattr("tempfile.mkdtemp", no_room)
    for _ in range(3):
        await fail_to_start(settings, Failure("the disk is full"))
    assert endpoint.signs == TROUBLE


async def test_a_bot_that_can_remember_nothing_waits_rather_than_repeat_itself(settings, endpoint):
    (blocking := beside(settings.backlot_db, ".alerts")).mkdir()
    clock = ManualClock()
    start = asyncio.create_task(fail_to_start(settings, Failure("the disk is read-only"), clock))
    await until(lambda: clock.sleepers >= 2)
    clock.time += MINUTE
    await until(lambda: endpoint.messages)
    assert not start.done()
    blocking.rmdir()
    clock.time += MINUTE
    await until(lambda: start.done() or setattr(clock, "time", clock.time + 1))
    await start
    await fail_to_start(settings, Failure("the disk is read-only"), clock)
    assert endpoint.signs == TROUBLE


async def test_a_second_bot_on_the_database_sends_no_alert(settings, endpoint):
    with locked(settings.backlot_db):
        await fail_to_start(settings, Failure("another Backlot is running"))
    assert endpoint.tries == 0


async def test_with_no_webhook_nothing_is_kept(tmp_path):
    await fail_to_start(Settings(_env_file=None, backlot_db=tmp_path / "new.db"), Failure("no"))
    assert list(tmp_path.iterdir()) == []


async def test_the_monitor_hears_once_a_minute_from_a_minute_after_the_start(host, endpoint):
    clock = host.clock
    monitor = Monitor(host.settings.backlot_heartbeat_url, host.settings.backlot_db, clock)
    task = asyncio.create_task(monitor.run())
    for minute in range(3):
        await until(lambda minute=minute: clock.sleepers > minute and endpoint.pings >= minute)
        assert endpoint.pings == minute
        await host.heartbeat.beat(clock.time + MINUTE, servers=1)
        clock.time += MINUTE
    await cancel(task)


@pytest.mark.parametrize("trouble", ["not connected", "disconnected", "cannot save", "stalled"])
async def test_the_monitor_hears_nothing_from_an_unhealthy_bot(host, endpoint, trouble):
    host.connected = "connected" not in trouble
    await host.allow_writes(trouble != "cannot save")
    if trouble == "not connected":
        heartbeat_file(host.settings.backlot_db).unlink()
    if trouble == "stalled":
        host.hold_a_message()
    await host.run_for(12 * MINUTE, step=6 * MINUTE)
    monitor = Monitor(host.settings.backlot_heartbeat_url, host.settings.backlot_db, host.clock)
    await monitor.ping_if_healthy()
    assert endpoint.pings == 0


async def test_a_monitor_that_is_down_is_logged_once_without_its_address(host, endpoint, caplog):
    endpoint.answer = "hang up"
    monitor = Monitor(host.settings.backlot_heartbeat_url, host.settings.backlot_db, host.clock)
    for _ in range(3):
        await monitor.ping_if_healthy()
    assert caplog.text.count("BACKLOT_HEARTBEAT_URL failed") == 1
    assert endpoint.SECRET not in caplog.text


def test_a_traceback_in_the_log_shows_neither_address(settings, endpoint, monkeypatch, capsys):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    for name in ("bot", "discord.gateway"):
        monkeypatch.setattr(logging.getLogger(name), "level", logging.NOTSET)
    logging_setup.set_up("WARNING", *settings.secrets)
    faults.report(OSError(f"{endpoint.webhook}?wait=true and GET /ping/{endpoint.SECRET}"), None)
    assert "OSError: [secret]?wait=true and GET [secret]" in capsys.readouterr().err
