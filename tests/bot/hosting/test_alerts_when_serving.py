"""Alerts from `backlot run` itself, in its own process, against the fake Discord."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

import pytest

from bot.bench.fake_discord import FakeDiscord, Refusal
from bot.store.files import beside
from tests.bot.cli.test_run_command import until

RUN = """
import sys
from bot.bench.bot_main import use_fake_discord
from bot.cli import main
use_fake_discord(sys.argv[1])
sys.exit(main(["run"]))
"""
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def running(fake, endpoint, tmp_path):
    """Runs the bot for a block. The test fails if its log shows either address."""
    settings = {
        "DISCORD_TOKEN": "loopback",
        "BACKLOT_DB": str(tmp_path / "backlot.db"),
        "BACKLOT_ALERT_WEBHOOK": endpoint.webhook,
        "BACKLOT_HEARTBEAT_URL": endpoint.monitor,
        "BACKLOT_DRAWING_PROCESSES": "0",
        "BACKLOT_LOG_LEVEL": "debug",
    }

    @asynccontextmanager
    async def run():
        bot = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", RUN, fake.address),
            env=os.environ | settings,
            cwd=tmp_path,
            stderr=asyncio.subprocess.PIPE,
        )
        log = asyncio.create_task(bot.stderr.read())
        try:
            yield bot
        finally:
            if bot.returncode is None:
                bot.kill()
            await bot.wait()
        assert endpoint.SECRET not in (await log).decode()

    return run


async def test_a_refused_token_is_told_once_however_often_the_bot_is_started(
    running, fake, endpoint
):
    fake.inject("GET /users/@me", Refusal(401), times=2)
    for _ in range(2):
        async with running() as bot:
            assert await bot.wait() == 1
    assert endpoint.signs == "🔴"
    assert "Discord refused DISCORD_TOKEN" in endpoint.text


async def test_a_kill_and_a_failed_backup_are_told(running, endpoint, tmp_path):
    async with running():
        await until(beside(tmp_path / "backlot.db", ".alive").exists)
    beside(tmp_path / "backlot.db", ".alive").unlink()
    (tmp_path / "backups").rename(tmp_path / "elsewhere")
    (tmp_path / "backups").touch()
    async with running() as bot:
        await until(beside(tmp_path / "backlot.db", ".alive").exists)
        bot.send_signal(signal.SIGTERM)
        assert await bot.wait() == 0
    assert endpoint.text.count("the bot was killed") == 1
    assert endpoint.text.count("the automatic backup failed") == 1
