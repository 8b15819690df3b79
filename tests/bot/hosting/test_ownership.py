"""A database that is run with another bot's token, against the fake Discord on loopback."""

import asyncio
import base64
import shutil
from contextlib import suppress
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.bench.fake_discord import Channel, FakeDiscord, Refusal
from bot.bench.fake_discord.payloads import BOT
from bot.hosting.failure import Failure
from bot.hosting.serving import serve
from bot.settings import Settings
from bot.store.database import Store
from tests.bot.db_files import first_format, sql
from tests.bot.privacy.test_privacy import dump

OTHER_BOT, SERVER = 555, 1  # the server is the one that `first_format` stores
RELEASED = Path(__file__).parents[2] / "releases" / "0.1.0" / "backlot.db"


@pytest.fixture(autouse=True)
async def fake(monkeypatch):
    async with FakeDiscord() as fake:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{fake.address}")
        gateway = URL(f"ws://{fake.address}/gateway")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield fake


@pytest.fixture
def database(tmp_path):
    return tmp_path / "backlot.db"


async def start(fake, database, **given):
    """Run the bot until it connects, and return the bot that the database then names."""
    settings = Settings(_env_file=None, backlot_db=database, backlot_drawing_processes=0, **given)
    serving = asyncio.create_task(serve(settings, "loopback"))
    connecting = asyncio.create_task(fake.until(lambda: fake.gateway.connected))
    await asyncio.wait([serving, connecting], return_when=asyncio.FIRST_COMPLETED)
    connecting.cancel()
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving
    return sql(database, "SELECT bot_id FROM owner")


async def give(database, bot_id):
    async with Store(database) as store, store.transaction() as db:
        await db.removed_servers.save_bot_id(bot_id)


async def test_another_bot_is_refused_even_on_the_same_server_until_it_is_named(fake, database):
    fake.rest.channels[2] = Channel(2, SERVER)
    await give(first_format(database), OTHER_BOT)
    before = dump(database)
    with pytest.raises(Failure, match=f"run by bot {OTHER_BOT}.*BACKLOT_BOT_ID={BOT.id}"):
        await start(fake, database, backlot_bot_id=OTHER_BOT)
    assert dump(database) == before
    assert all(line.startswith("GET") for line in fake.requests)
    assert await start(fake, database, backlot_bot_id=BOT.id) == [(BOT.id,)]


async def test_the_first_release_s_database_goes_only_to_a_bot_in_its_servers(fake, database):
    shutil.copy(RELEASED, database)
    fake.rest.channels[2] = Channel(2, SERVER)
    with pytest.raises(Failure, match="in none of the servers"):
        await start(fake, database)
    assert all(line.startswith("GET") for line in fake.requests)
    ((guild_id,),) = sql(database, "SELECT DISTINCT guild_id FROM tables")
    fake.rest.channels[3] = Channel(3, guild_id)
    fake.inject("GET /users/@me/guilds", Refusal(503))
    with pytest.raises(Failure, match="cannot reach Discord"):
        await start(fake, database)
    assert await start(fake, database) == [(BOT.id,)]


@pytest.mark.parametrize("case", ["no server's data", "removed from every server"])
async def test_a_start_that_risks_nobody_s_games_goes_ahead(fake, database, case):
    await (
        give(database, OTHER_BOT)
        if case == "no server's data"
        else give(first_format(database), BOT.id)
    )
    assert await start(fake, database) == [(BOT.id,)]


def test_the_doctor_tells_without_asking_discord(backlot, database, monkeypatch):
    asyncio.run(give(first_format(database), OTHER_BOT))
    for bot_id, fails in ((OTHER_BOT, False), (BOT.id, True)):
        monkeypatch.setenv("DISCORD_TOKEN", f"{base64.b64encode(b'%d' % bot_id).decode()}.a.b")
        assert ("was last run by" in backlot("doctor", fails=fails)) == fails
