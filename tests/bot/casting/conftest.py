import pytest

from tests.bot.casting.driver import CastingDriver


@pytest.fixture
async def casting(server):
    """Ann directs Bob, Cleo and Dev, and has yet to pick a question."""
    return await CastingDriver(server).start()
