"""`backlot status` and `backlot health`, beside a bot that is playing."""

import asyncio
import json
import logging
import time
from datetime import UTC, datetime

import pytest

from bot import faults
from bot.app import create_bot
from bot.cli import main
from bot.clock import SystemClock
from bot.delivery.outbox import LONGEST_PAUSE
from bot.hosting import health, status
from bot.hosting.backups import Backups
from bot.hosting.heartbeat import Heartbeat, heartbeat_file
from bot.settings import Settings
from bot.store.lock import locked
from tests.bot.db_files import first_format, sql
from tests.bot.delivery.test_outbox import fail_sends
from tests.bot.faults import roll, set_bot_permissions, take_logged_faults
from tests.bot.hosting.test_host_faults import read_only

HOUR = 3600


class SlowRetryClock(SystemClock):
    """SimCord would sit out short pauses between retries in real time."""

    async def sleep(self, seconds):
        await asyncio.sleep(max(seconds, LONGEST_PAUSE))


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(tmp_path / "backlot.db", clock=SlowRetryClock(), seeds=lambda: "a fixed seed")


@pytest.fixture
async def heartbeat(server):
    """As under `backlot run`, which also holds the lock."""
    with locked(server.database):
        heartbeat = Heartbeat(server.bot.store)
        await heartbeat.beat(int(time.time()), servers=1)
        yield heartbeat


async def problem_after(seconds, server, heartbeat):
    await heartbeat.beat(now := int(time.time()) + seconds, servers=1)
    return await health.problem_with(server.database, now)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BACKLOT_DB", str(tmp_path / "backlot.db"))

    async def run(*arguments):
        code = await asyncio.to_thread(main, arguments)
        return code, "".join(capsys.readouterr())

    return run


async def test_an_idle_bot_and_one_with_a_blocked_channel_are_healthy(server, heartbeat):
    await server.start(2)
    assert await problem_after(48 * HOUR, server, heartbeat) is None
    set_bot_permissions(server, send_messages=False)
    await roll(server)
    assert sql(server.database, "SELECT 1 FROM posts WHERE delivered < revision")
    assert await problem_after(96 * HOUR, server, heartbeat) is None


async def test_health_fails_while_nothing_can_be_saved(server, heartbeat, caplog):
    await read_only(server, True)
    assert "cannot save anything" in await problem_after(10, server, heartbeat)
    assert "cannot save anything" in await problem_after(20, server, heartbeat)
    assert caplog.text.count("Nothing can be saved") == 1
    await read_only(server, False)
    assert await problem_after(30, server, heartbeat) is None
    take_logged_faults(caplog)


@pytest.mark.parametrize("what", ["message", "edit"])
async def test_health_fails_while_messages_do_not_go_out(server, heartbeat, what):
    await (server.start(2) if what == "message" else server.lobby())
    sql(server.database, "UPDATE posts SET due_since = 0")  # they were sent long ago
    sql(server.database, "UPDATE heartbeat SET delivered_at = 0")
    server.env.inject_error("*", "/channels/*", status=503, times=None)
    await (roll(server) if what == "message" else server.slash(server.ann, "game join"))
    found = await status.report(Settings(backlot_db=server.database), int(time.time()) + 60)
    assert found.unsent_messages >= 1
    assert 60 <= found.oldest_unsent_seconds < 300
    assert await problem_after(300, server, heartbeat) is None
    assert "no message has gone out" in await problem_after(HOUR, server, heartbeat)
    server.env.backend.faults.clear()
    await server.wait(minutes=6)
    assert await problem_after(HOUR, server, heartbeat) is None


async def test_one_slow_channel_is_no_failure_while_others_are_served(server):
    await server.start(2)
    fail_sends(server, 503)
    await roll(server)
    sql(server.database, "UPDATE posts SET due_since = 0")
    sql(server.database, "UPDATE heartbeat SET delivered_at = 0")
    with locked(server.database):
        assert await problem_after(0, server, Heartbeat(server.bot.store)) is None  # just started
        await (heartbeat := Heartbeat(server.bot.store)).beat(int(time.time()) - HOUR, servers=1)
        assert "no message has gone out" in await problem_after(0, server, heartbeat)
        await server.lobby(channel=server.guild.create_text_channel("other"))
        assert await problem_after(0, server, heartbeat) is None


async def test_joining_messages_that_wait_is_not_sending_them(server, heartbeat):
    await server.start(2)
    fail_sends(server, 503)
    await server.play_by_default(3)
    sql(server.database, "UPDATE heartbeat SET delivered_at = 0")
    async with server.bot.store.transaction() as db:
        first, second, *_ = await db.posts.unsent(1)
        await db.posts.join(first, [second])
        assert (await db.monitoring.last_heartbeat()).delivered_at == 0


async def test_status_counts_the_moves_of_the_last_day_and_week(server):
    await server.start(2)
    await server.play_by_default(4)
    await server.wait(hours=11)
    await server.play_by_default(3)
    now = int(server.env.now().timestamp()) + 20 * HOUR
    found = await status.report(Settings(backlot_db=server.database), now)
    assert (found.moves_last_day, found.moves_per_day) == (3, 1.0)


async def test_status_tells_all_and_changes_nothing(server, heartbeat, command, caplog):
    await server.lobby(channel=server.guild.create_text_channel("other"))
    await server.start(2)
    set_bot_permissions(server, send_messages=False)
    await roll(server)
    logging.getLogger("bot").addHandler(heartbeat.collector)
    reference = faults.report(KeyError("a sealed bid"), 2)
    logging.getLogger("bot").removeHandler(heartbeat.collector)
    take_logged_faults(caplog)
    Backups.of(Settings()).catch_up(made := datetime.now(UTC).replace(microsecond=0))
    await heartbeat.beat(int(time.time()), servers=3)

    def contents():
        paths = server.database.parent.glob("backlot.db*")
        return {path: path.stat().st_mtime_ns for path in paths if path.suffix != ".db-shm"}

    before = contents()
    (_, text), (code, as_json) = await command("status"), await command("status", "--json")
    assert (code, contents()) == (0, before)
    found = json.loads(as_json)
    assert (found["running"], found["problem"], found["servers"]) == (True, None, 3)
    assert (found["games"]["playing"], found["games"]["lobby"]) == (1, 1)
    assert (found["unsent_messages"], found["oldest_unsent_seconds"]) == (0, None)
    assert found["held_messages"] >= 1
    assert found["blocked_channels"] == [
        {"table": 2, "server": server.guild.id, "channel": server.channel.id, "cause": "forbidden"}
    ]
    assert [fault["summary"] for fault in found["recent_faults"]] == [
        f"Table 2: Fault {reference} (KeyError)"
    ]
    assert datetime.fromisoformat(found["last_backup"]) == made
    assert found["free_disk_bytes"] > 0
    for part in ("Games: 1 playing, 1 in the lobby", f"/{server.channel.id}", reference):
        assert part in text


async def test_status_makes_no_database_and_upgrades_none(command, tmp_path):
    code, text = await command("status")
    assert (code, "no such file" in text, list(tmp_path.iterdir())) == (1, True, [])
    before = (database := first_format(tmp_path / "backlot.db")).read_bytes()
    code, text = await command("status")
    assert (code, "no bot is running" in text) == (0, True)
    assert (list(tmp_path.iterdir()), database.read_bytes()) == ([database], before)


async def test_health_reads_an_older_database_and_upgrades_none(command, tmp_path):
    before = (database := first_format(tmp_path / "backlot.db")).read_bytes()
    with locked(database):
        heartbeat_file(database).touch()
        code, _ = await command("health")
    assert code == 1  # no beat has been saved
    assert database.read_bytes() == before
