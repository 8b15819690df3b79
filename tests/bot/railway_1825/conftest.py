import pytest

from tests.bot.railway_1825.line import Line


@pytest.fixture
def line(club):
    return Line(club)
