"""What release 0.2.0 stored in English still shows, and can still be erased."""

import json
import shutil
from pathlib import Path

import pytest

from bot.app import create_bot
from tests.bot.db_files import sql
from tests.bot.privacy.test_privacy import dump
from tests.bot.sim_server import press, private_text
from tests.releases.test_releases import move_table_here

STOPPED_FILM, MOVIE_MAKER, CASTING = 3, 5, 6


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(shutil.copy(Path(__file__).with_name("0.2.0") / "backlot.db", tmp_path))


async def test_a_note_shows_and_its_person_can_be_erased(server):
    ((user_id, name),) = sql(server.database, "SELECT user_id, name FROM noted")

    async def log():
        table = await server.bot.services.lookup.get(STOPPED_FILM)
        loaded = await server.bot.services.loader.load(table)
        return (await server.bot.services.history.page_before(loaded)).text

    assert f"🛑 **{name}** ended the game as a moderator." in await log()
    await server.bot.services.erasure.erase(user_id, name)
    assert "🛑 **A former player** ended the game as a moderator." in await log()


async def test_a_stored_post_loses_an_erased_name_and_answer(server):
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    sql(server.database, "UPDATE posts SET message_id = NULL, delivered = 0")
    ((bob,),) = sql(server.database, "SELECT user_id FROM texts WHERE table_id = ?", CASTING)
    await server.bot.services.erasure.erase(bob, "Bob")
    stories = sql(server.database, "SELECT story FROM posts WHERE table_id = ?", CASTING)
    assert ("💬 **A former player**: “Erased 0”",) in stories
    assert "Tuesdays" not in dump(server.database)
    assert "Bob" not in str(sql(server.database, "SELECT * FROM posts"))


async def test_an_open_vote_shows_its_summary_and_can_be_carried(server):
    table, _ = await move_table_here(server, MOVIE_MAKER)
    vote = {"seat": 0, "asked_at": 1, "back_to": table.moves - 1, "what": "this move:\n> A roll."}
    sql(server.database, "UPDATE tables SET vote = ? WHERE id = ?", json.dumps(vote), table.id)
    panel = private_text(await server.slash(server.bob, "game status"))
    assert "That takes back this move:\n> A roll." in panel
    await press(server.mod, server.last_with_button("Allow"), "Allow")
    assert "undid a move" in private_text(await server.slash(server.ann, "game log"))
