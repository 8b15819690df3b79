"""Where the finder runs, and that its benchmark works. Times are never asserted."""

import sys
from contextlib import contextmanager

import pytest

from bot.bench.railway_1825.finder_speed import long_train_figures
from bot.bench.railway_1825.late_maps import cases
from bot.bench.seeding import ComputerGame
from bot.railway_1825 import suggestions
from bot.registry import GAMES
from engine.railway_1825 import finder
from engine.railway_1825.survey import surveyed
from tests.bot.network_harness import pool_occupied, seeded_harness
from tests.bot.sim_server import assert_accepted, private_text
from tests.engine.railway_1825.table import Table


def before_the_turn(percents=(0, 60), **figures):
    """Ann is about to end LNWR's turn. GWR's is next."""
    table = Table().found("LNWR", (60,), "2").found("GWR", percents, "2", **figures)
    return table.track("V12:9:1").operate("LNWR", "trains", then=("GWR",))


@contextmanager
def calls_to_the_finder():
    """Those made in this thread, which under `asyncio` is the event loop's."""
    calls = []

    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_filename == finder.__file__:
            calls.append(frame.f_code.co_name)

    sys.setprofile(watch)
    try:
        yield calls
    finally:
        sys.setprofile(None)


async def test_a_receivers_turn_never_searches_on_the_event_loop(server, railway):
    await railway.start_from(before_the_turn((), pool=60, cash=0))
    with calls_to_the_finder() as calls:
        assert_accepted(await railway.slash(server.ann, "done"))
        await (await railway.operate()).choose("Lease", "A 2")
        await server.wait(hours=20)
        await server.wait(hours=4)
        assert calls == []
        view = await railway.view()
        finder.search(surveyed(view), "GWR", view.setup.trains, [])
    assert "search" in calls
    assert view.position.companies["GWR"].last_revenue > 0


def test_the_benchmark_takes_every_company_with_a_director_and_without():
    late = list(cases("small", before_the_turn().view()))
    figures, slowest = long_train_figures(late)
    assert (figures["long_trains_positions"], figures["receivership_positions"]) == (4, 2)
    assert slowest in late


async def test_autocomplete_that_runs_out_of_time_still_offers_all_that_is_legal(
    server, railway, monkeypatch
):
    await railway.start_from(before_the_turn().operate("GWR"))

    async def offered():
        asked = [
            ("lay", "tile", {"hex": "V16"}),
            ("lay", "rotation", {"hex": "V16", "tile": "3 (best run £40)"}),
            ("run", "routes", {}),
        ]
        return [
            await server.bob.autocomplete(server.channel, f"1825 {name}", option, "", **filled)
            for name, option, filled in asked
        ]

    *weighed, _ = await offered()
    monkeypatch.setattr(suggestions, "LONGEST_WAIT", 0)
    *unweighed, runs = await offered()
    for full, quick in zip(weighed, unweighed, strict=True):
        assert len(full) > 1
        assert {one["value"] for one in full} == {one["value"] for one in quick}
        assert all("best run £" in one["name"] for one in full)
        assert not any("£" in one["name"] for one in quick)
    ran = await railway.slash(server.bob, "run", routes=runs[0]["value"])
    assert "runs for £40" in private_text(ran)


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("turn", {}, "**Build.**"),
        ("lay", {"hex": "V16"}, "Pick a number"),
        ("pay", {}, "Not posted"),
        ("run", {"routes": "V14 V16"}, "No track joins"),
    ],
)
async def test_a_long_search_waits_its_turn_while_another_table_of_1825_moves(
    tmp_path, command, options, answer
):
    games = []
    for trains in ("7 7", "2"):
        games.append(game := ComputerGame(GAMES["1825"], 3, "searches", {}, moves=0))
        game.states = [Table().found("GWR", (60,), trains).track("V12:9:1").operate("GWR").state]
    async with seeded_harness(tmp_path, [(game, 0) for game in games]) as harness:
        slow, quick = harness.tables
        send = harness.discord.command
        async with harness.running_bot():
            async with pool_occupied(harness.bot):
                asked = await send(slow.awaited[0], slow.channel, "1825", command, **options)
                paid = await send(quick.awaited[0], quick.channel, "1825", "pay")
                await harness.until(lambda: paid.replies)
                await send(quick.awaited[0], quick.channel, "1825", "done")
                await harness.until(lambda: quick.channel.updates)
                assert not asked.replies
            await harness.until(lambda: asked.replies)
    assert answer in asked.replies[0].content
