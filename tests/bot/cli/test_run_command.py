"""`backlot run` as a host sees it, against a minimal Discord API on 127.0.0.1."""

import asyncio
import os
import shutil
import sys
import time

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot.app import create_bot
from bot.hosting import gateway, health, lost_database
from bot.hosting.failure import Failure
from bot.hosting.serving import serve
from bot.settings import Settings
from bot.store import StoreError, files
from bot.store.files import beside
from bot.store.lock import is_locked
from tests.bot.db_files import sql
from tests.bot.hosting.test_ownership import RELEASED

TOKEN, SECRET = "MTIz.the-secret.token", "words-in-a-payload"
USER = {"id": "123", "username": "Backlot", "discriminator": "0", "avatar": None}
APPLICATION = dict.fromkeys(("name", "description", "verify_key"), SECRET) | {
    "id": "123",
    "icon": None,
    "owner": USER,
    "flags": 0,
    "bot_public": True,
    "bot_require_code_grant": False,
}
RUN = """
import sys, discord, yarl
from bot.cli import main
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1]) / "socket"
sys.exit(main(["run"]))
"""


class MinimalDiscord:
    """Serves only the endpoints that a bot needs to log in and connect."""

    def __init__(self):
        self.remaining = 1000
        self.shards = 1
        self.sockets = []
        self.identities = []
        self.url = ""

    async def answer(self, request):
        limit = {"total": 1000, "remaining": self.remaining, "reset_after": 80_000_000}
        answers = {
            "/users/@me": USER,
            "/oauth2/applications/@me": APPLICATION,
            "/gateway/bot": {
                "url": f"{self.url}/socket",
                "shards": self.shards,
                "session_start_limit": limit | {"max_concurrency": 1},
            },
        }
        response = web.json_response(answers.get(request.path, []))
        response.headers["Content-Type"] = "application/json"  # discord.py allows no charset
        return response

    async def socket(self, request):
        if self.sockets:  # the outage lasts
            raise web.HTTPServiceUnavailable
        self.sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        ready = {"user": USER, "guilds": [], "session_id": "1", "shard": [0, 1]}
        ready |= {"resume_gateway_url": f"{self.url}/socket", "application": APPLICATION}
        async for message in socket:
            if message.json()["op"] == 2:
                self.identities.append(message.json()["d"]["shard"])
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket


@pytest.fixture
async def minimal_discord(monkeypatch):
    minimal_discord, app = MinimalDiscord(), web.Application()
    app.router.add_get("/socket{rest:.*}", minimal_discord.socket)
    app.router.add_route("*", "/{path:.*}", minimal_discord.answer)
    async with TestServer(app, host="127.0.0.1") as http_server:
        minimal_discord.url = str(http_server.make_url(""))
        monkeypatch.setattr(Route, "BASE", minimal_discord.url)
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", http_server.make_url("/socket")
        )
        yield minimal_discord


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_running_bot_holds_the_lock_is_healthy_backs_up_and_logs_no_secrets(
    minimal_discord, tmp_path
):
    database = tmp_path / "backlot.db"
    settings = {"DISCORD_TOKEN": TOKEN, "BACKLOT_DB": str(database), "BACKLOT_LOG_LEVEL": "debug"}
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", RUN, minimal_discord.url),
        env=os.environ | settings,
        cwd=tmp_path,  # away from any real .env
        stderr=asyncio.subprocess.PIPE,
    )
    log = asyncio.create_task(bot.stderr.read())
    try:
        await until(lambda: bot.returncode is not None or beside(database, ".alive").exists())
        assert bot.returncode is None, await log
        assert await health.problem_with(database, time.time()) is None
        await until(lambda: (tmp_path / "backups" / "backlot.db.erasures").exists())
        await until(lambda: list(tmp_path.glob("backups/*.db")))
        with pytest.raises(StoreError, match="another Backlot is running"):
            await serve(Settings(_env_file=None, backlot_db=database), TOKEN)
        assert "disconnected or stuck" in await health.problem_with(database, time.time() + 90)
    finally:
        if bot.returncode is None:
            bot.kill()
        await bot.wait()
    await until(lambda: not is_locked(database))
    assert "no bot is running" in await health.problem_with(database, time.time())
    text = (await log).decode()  # it ends only when the render worker has gone too
    assert "Serving as Backlot" in text
    assert TOKEN not in text
    assert SECRET not in text


async def test_the_bot_takes_as_many_shards_as_discord_advises(minimal_discord, tmp_path):
    minimal_discord.shards = 3
    async with create_bot(tmp_path / "backlot.db") as bot:
        await bot.login(TOKEN)
        connection = asyncio.create_task(bot.connect())
        await until(lambda: minimal_discord.identities)
        connection.cancel()
        await asyncio.wait([connection])
    assert minimal_discord.identities == [[0, 3]]


async def test_a_lost_connection_is_noticed(minimal_discord):
    intents = discord.Intents(guilds=True)
    async with discord.AutoShardedClient(intents=intents, guild_ready_timeout=0) as client:
        await client.login(TOKEN)
        assert not gateway.is_connected(client)
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        assert gateway.is_connected(client)
        await minimal_discord.sockets[0].close(code=4000)
        await until(lambda: not gateway.is_connected(client))
        connection.cancel()
        await asyncio.wait([connection])


async def test_a_crash_loop_cannot_use_up_the_day_s_connections(minimal_discord):
    pauses = {}
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        for minimal_discord.remaining in (900, 500, 0):
            pauses[minimal_discord.remaining] = await gateway.pause_needed(client)
    assert pauses == {900: 0, 500: 80_000 / 400, 0: 80_000}


async def test_a_database_that_is_deleted_under_the_bot_is_saved_and_named(
    minimal_discord, tmp_path, monkeypatch, caplog
):
    caplog.set_level("INFO", "bot")  # as `serve` does, and this puts it back afterwards
    monkeypatch.setattr(lost_database, "_LOOK_EVERY", 0.05)
    database = shutil.copy(RELEASED, tmp_path / "backlot.db")
    games = sql(database, "SELECT id, seed FROM tables")
    settings = Settings(
        _env_file=None,
        backlot_db=database,
        backlot_bot_id=123,
        backlot_drawing_processes=0,
        backlot_keep_backups=0,
    )
    serving = asyncio.create_task(serve(settings, TOKEN))
    await until(lambda: minimal_discord.identities or serving.done())
    database.unlink()
    with pytest.raises(Failure, match=r"is missing.*restore \S*backlot.replaced-1.db"):
        await asyncio.wait_for(serving, 30)
    assert sql(tmp_path / "backlot.replaced-1.db", "SELECT id, seed FROM tables") == games
    assert files.format_of(tmp_path / "backlot.replaced-1.db") == files.FORMAT


async def test_a_start_refuses_to_drop_a_game_in_play_before_it_upgrades(minimal_discord, tmp_path):
    database = shutil.copy(RELEASED, tmp_path / "backlot.db")
    settings = Settings(_env_file=None, backlot_db=database, backlot_games="casting")
    with pytest.raises(Failure, match="BACKLOT_GAMES leaves out what is still being played: movie"):
        await serve(settings, TOKEN)
    assert files.format_of(database) == files.format_of(RELEASED)
