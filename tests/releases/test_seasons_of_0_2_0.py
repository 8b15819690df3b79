"""A season's table of release 0.2.0 keeps its places, and no correction is made up for it.

That release made each `0.2.0-season-NAME.db`, in which one season's table is over:

- `substitutes`: 1825, which all the others resigned to Ann. Two entries then went to substitutes.
- `stopped`: Movie Maker, stopped while the computer stood in for one of its three players.
- `timed-out`: Movie Maker, placed by its scores when the round's time ran out.
"""

import shutil
from pathlib import Path

import pytest

from bot.app import create_bot
from tests.bot.movie_maker.test_game_review import accounts, assert_adds_up
from tests.bot.sim_server import press, private
from tests.bot.tables.results.views import in_history, record, standings_in
from tests.releases.test_releases import move_server_here


@pytest.fixture
def simcord_bot(tmp_path, request):
    stored = Path(__file__).parent / f"0.2.0-season-{request.param}.db"
    return create_bot(shutil.copy(stored, tmp_path / "backlot.db"))


@pytest.mark.parametrize(
    ("simcord_bot", "outcome", "places", "wins"),
    [
        ("substitutes", "won by **Ann**", [1, 2, 2, 2], 1),
        ("stopped", "stopped", [1, 1, 1], 0),
        ("timed-out", "won by **Bob**", [1, 2, 3], 1),
    ],
    indirect=["simcord_bot"],
)
async def test_a_table_that_nobody_corrected_keeps_its_places(server, outcome, places, wins):
    server.people += [server.member(name) for name in ("NewAnn", "NewCleo")]
    await move_server_here(server)
    past = (await in_history(server)).content
    assert outcome in past
    assert "corrected" not in past
    assert [place for place, _, _ in standings_in(past)] == places
    drawn = (await server.bot.services.seasons.get(1)).tables[0]
    assert sorted(drawn.places) == places
    assert len(drawn.winners) == wins


@pytest.mark.parametrize("simcord_bot", ["timed-out"], indirect=True)
async def test_a_timed_out_game_is_rated_on_a_server_that_had_no_ratings(server):
    await move_server_here(server)
    assert await record(server, server.bob, "movie-maker") == (1, 1)


@pytest.mark.parametrize("simcord_bot", ["timed-out"], indirect=True)
async def test_a_timed_out_games_review_puts_its_ending_outside_play(server):
    await move_server_here(server)
    chart = private(await press(server.mod, await in_history(server), "Review"))
    assert "ended early" in chart.content
    text = private(await press(server.mod, chart, "Luck")).content
    assert_adds_up(text, 3)
    assert accounts(text)["Bob"][1]["outside play"] > 0
