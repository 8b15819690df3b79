import pytest

from tests.bot.casting.crew import Crew


@pytest.fixture
async def crew(club):
    """Ann directs Bob, Cleo and Dev, and has yet to pick a question."""
    return await Crew(club).start()
