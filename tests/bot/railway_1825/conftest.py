import pytest

from tests.bot.railway_1825.driver import RailwayDriver


@pytest.fixture
def railway(server):
    return RailwayDriver(server)
