"""A game of Movie Maker that an earlier release finished has a review."""

import shutil

import pytest

from bot.app import create_bot
from tests.bot.movie_maker.test_game_review import assert_adds_up, read
from tests.releases.test_releases import RELEASES, move_table_here

FINISHED = 1  # the table's id


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def simcord_bot(request, tmp_path):
    return create_bot(shutil.copy(request.param / "backlot.db", tmp_path))


async def test_its_luck_and_choices_add_up(server):
    table, _ = await move_table_here(server, FINISHED)
    assert_adds_up(await read(server, server.ann, "Luck"), len(table.members))
