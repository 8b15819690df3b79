"""Results and ratings that release 0.2.0 stored are worked out again at the first start.

`0.2.0-results.db` was made by that release. Its tables are:

1. Casting, which Ann, Bob and Cleo won together after Dev resigned.
2. Movie Maker, which Bob resigned to Ann before any roll.
3. A season's only table. Ann won it, and a moderator then corrected Bob to first.
4. Movie Maker, still going, in which Dev has replaced Ann and Bob has been kicked.
5. Casting, still going, from which Bob has been kicked.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import create_bot
from tests.bot.sim_server import private_text
from tests.bot.tables.results.test_one_result import whole_log
from tests.bot.tables.results.views import in_history, ratings, record, standings_in
from tests.releases.test_releases import move_server_here

STORED = Path(__file__).parent / "0.2.0-results.db"


@pytest.fixture
def simcord_bot(tmp_path, request):
    """Parametrize it indirectly with the ids of tables that retention has deleted."""
    database = shutil.copy(STORED, tmp_path / "backlot.db")
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        for table_id in getattr(request, "param", ()):
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    return create_bot(database)


async def test_a_tie_is_rated_again(server):
    await move_server_here(server)
    assert await ratings(server, "casting") == {"Ann": 1073, "Bob": 1073, "Cleo": 1073, "Dev": 868}


async def test_a_game_with_no_play_no_longer_counts_and_a_correction_does(server):
    await move_server_here(server)
    assert await record(server, server.ann, "movie-maker") == (0, 1)
    assert await record(server, server.bob, "movie-maker") == (1, 1)
    past = await in_history(server, season="Spring Cup")
    assert [name for _, name, _ in standings_in(past.content)] == ["Bob", "Ann", "Cleo"]


@pytest.mark.parametrize("simcord_bot", [[2]], indirect=True)
async def test_a_rating_that_rests_on_a_deleted_game_is_kept(server):
    await move_server_here(server)
    points = await ratings(server, "movie-maker")
    assert (points["Ann"], points["Bob"]) == (1253, 917)


async def test_old_moves_go_back_to_those_who_made_them(server):
    channels = await move_server_here(server)
    server.channel = channels[4]
    before_any_left = (await whole_log(server)).partition("🔁")[0]
    assert [name in before_any_left for name in ("Ann", "Bob", "Dev", "Computer")] == [1, 1, 0, 0]
    server.channel = channels[5]
    assert "Player 2" not in await whole_log(server)


async def test_a_kick_still_bars_its_player(server):
    server.channel = (await move_server_here(server))[4]
    table = await server.table()
    assert [gone.user_hash for gone in table.former] == ["9e77439251fd48ca", "b15d18607379bdc8"]
    assert "Dev" in private_text(await server.slash(server.dev, "game status"))
