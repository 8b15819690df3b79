import logging

import pytest
from simcord import Env

from bot.app import create_bot
from tests.bot import limits
from tests.bot.club import Club
from tests.bot.logbook import Logbook
from tests.bot.lot import Lot


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(tmp_path / "backlot.db", seeds=lambda: "a fixed seed")


@pytest.fixture
async def club(simcord_env, tmp_path, caplog, monkeypatch):
    # SimCord otherwise polls every 50 ms for the database thread.
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)
    club = Club(simcord_env, tmp_path / "backlot.db")
    await simcord_env.settle()
    with Logbook().listening() as logbook:
        yield club
        await club.bot.close()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, faults[0].exc_info or faults[0].getMessage()
    assert limits.breaches(simcord_env) == []
    assert logbook.leaks(club.database) == []


@pytest.fixture
async def lot(club, request):
    return await Lot(club).open(**getattr(request, "param", {}))
