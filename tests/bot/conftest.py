import logging

import pytest
from simcord import Env

from bot.app import create_bot
from tests.bot import limits
from tests.bot.log_capture import LogCapture
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import SimServer


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(tmp_path / "backlot.db", seeds=lambda: "a fixed seed")


@pytest.fixture
async def server(simcord_env, tmp_path, caplog, monkeypatch):
    """A `SimServer`. The test fails if the bot logs an error or a seed, or breaks a limit."""
    # SimCord otherwise polls every 50 ms for the database thread.
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)
    simcord_env.settle_timeout = 60  # a busy machine must not fail a game that computers play out
    server = SimServer(simcord_env, tmp_path / "backlot.db")
    await simcord_env.settle()
    with LogCapture().capturing() as log_capture:
        yield server
        await server.bot.close()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, faults[0].exc_info or faults[0].getMessage()
    assert limits.violations(simcord_env) == []
    assert log_capture.leaks(server.database) == []


@pytest.fixture
async def movie_maker(server, request):
    """A started game of Movie Maker. Parametrize it indirectly to pass lobby options."""
    return await MovieMakerDriver(server).start(**getattr(request, "param", {}))
