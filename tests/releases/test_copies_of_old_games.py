"""A game of 1825 that an earlier release stored can be tried out."""

import shutil

import pytest

from bot.app import create_bot
from tests.bot.practice.test_copies import copy_of, try_out
from tests.releases.test_releases import RELEASES, move_table_here

PLAYING = 8  # the table's id


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def simcord_bot(request, tmp_path):
    return create_bot(shutil.copy(request.param / "backlot.db", tmp_path))


async def test_its_copy_is_played_under_the_same_rules(server):
    await move_table_here(server, PLAYING)
    real, ann = await server.loaded(), await try_out(server, server.ann)
    await ann.press("Hint", "Do it")
    copy = await copy_of(server, server.ann)
    assert copy.rules is real.rules
    assert copy.state != real.state
    await ann.press("Back to the start")
    assert (await copy_of(server, server.ann)).state == real.state
