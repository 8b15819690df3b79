"""A long turn that 0.2.0 left half told, with a board stored for each of its rolls."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from bot.app import create_bot
from tests.bot.sim_server import private
from tests.releases.test_releases import move_table_here

LONG_TURNS = 9  # the table at which Ann has just landed on ABC
LAST_ROLL = "Movie Maker board. Ann rolled 12: ABC."


@pytest.fixture
def simcord_bot(tmp_path):
    """The bot on a copy of the stored database, in which that turn's message is yet to be sent."""
    database = shutil.copy(Path(__file__).parent / "0.2.0" / "backlot.db", tmp_path)
    with closing(sqlite3.connect(database)) as db, db:
        where = f"WHERE table_id = {LONG_TURNS} AND pictures_shown NOTNULL"
        boards = json.loads(db.execute(f"SELECT scene FROM posts {where}").fetchone()[0])
        film = {"story": "the-crypt-creaks", "director": "sultan-spokes"}
        film |= {"male_star": "count-vampire", "female_star": "hermione-hyde"}
        poster = {**boards[0], "events": [{"seat": 0, "film": film, "type": "made-film"}]}
        boards.insert(1, {**poster, "stays": True})
        db.execute(f"UPDATE posts SET scene = ?, pictures_shown = 0 {where}", (json.dumps(boards),))
    return create_bot(database)


@pytest.fixture
async def turn(server):
    server.interaction_ids = count(1_000_000)  # the first ones are in the log
    await move_table_here(server, LONG_TURNS)
    await server.slash(server.ann, "game status")
    return server.last_with_button("Buy for")


async def test_the_message_goes_out_with_its_last_board_and_its_poster(turn):
    board, poster = turn.attachments
    assert board.description.startswith(LAST_ROLL)
    assert poster.filename == "poster-the-crypt-creaks.png"


async def test_the_turn_goes_on_in_that_message_and_on_that_board(server, turn):
    await server.slash(server.ann, "buy")
    (grown,) = (message for message in server.public() if message.id == turn.id)
    board, _ = grown.attachments
    assert board.description.startswith(f"{LAST_ROLL} Buys it for £300k.")


async def test_its_rolls_can_be_opened(server, turn):
    latest, *_ = await server.suggestions(server.ann, "board", "roll")
    (board,) = private(await server.slash(server.ann, "board", roll=latest)).attachments
    assert board.description.startswith(LAST_ROLL)
