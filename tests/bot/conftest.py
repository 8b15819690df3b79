import asyncio
import logging
import shutil

import pytest
from simcord import Env

from bot.app import create_bot
from bot.cli import main
from bot.store.database import Store
from tests.bot import limits, openapi
from tests.bot.language_check import in_made_up_languages
from tests.bot.log_capture import LogCapture
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import SimServer


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """To be copied, since running every migration takes longer than many a test."""
    store = Store(tmp_path_factory.mktemp("empty") / "backlot.db")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(store.open())
        runner.run(store.close())
    return store.path


@pytest.fixture
def simcord_bot(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path / "backlot.db")
    return create_bot(tmp_path / "backlot.db", seeds=lambda: "a fixed seed")


@pytest.fixture
async def server(simcord_env, tmp_path, caplog, monkeypatch):
    """A `SimServer`. The test fails if the bot logs an error or a seed, or breaks a limit.

    Its default format is As printed, whose single rolls are the easiest to arrange.
    """
    # SimCord otherwise polls every 50 ms for the database thread.
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)
    simcord_env.settle_timeout = 60  # a busy machine must not fail a game that computers play out
    server = SimServer(simcord_env, tmp_path / "backlot.db")
    await simcord_env.settle()
    await server.set_default_format("printed")
    with LogCapture().capturing() as log_capture:
        yield server
        await server.bot.close()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, faults[0].exc_info or faults[0].getMessage()
    assert limits.violations(simcord_env) == []
    assert openapi.violations(simcord_env) == []
    assert log_capture.leaks(server.database) == []


@pytest.fixture
async def made_up(server):
    """Puts the server into made-up languages. The test fails on any word that is not in its own."""
    async with in_made_up_languages(server) as check:
        yield check
    faults = check.faults()
    assert not faults, "\n".join(faults)


@pytest.fixture
async def movie_maker(server, request):
    """A started game of Movie Maker. Parametrize it indirectly to pass lobby options."""
    return await MovieMakerDriver(server).start(**getattr(request, "param", {}))


@pytest.fixture
def backlot(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and returns its output or its one-line error."""
    monkeypatch.chdir(tmp_path)
    for variable in ("DISCORD_TOKEN", "BACKLOT_DB"):
        monkeypatch.delenv(variable, raising=False)

    def run(line, fails=False):
        try:
            code = main(line.split())
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert bool(code) == fails, err
        if fails:
            assert err.count("\n") == 1
        return err if fails else out

    return run
