"""Choosing how fast a game goes: the lobby's estimates and `/mod timing`."""

import json
import re
from statistics import median

import pytest

from bot.game.simulation import MANUAL, simulate
from bot.registry import GAMES
from tests.bot.faults import run_sql, timed_out
from tests.bot.sim_server import press, private

DAYS = {"hours": 1 / 24, "days": 1, "weeks": 7}


def estimate(text):
    number, unit = re.search(r"about ([\d½]+) (\w+)", text).groups()
    return float(number.replace("½", ".5")) * DAYS[unit]


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("movie-maker", 4, {}),
        ("movie-maker", 6, {"format": "days"}),
        ("movie-maker", 2, {"turns": "long", "variant": "short"}),
        ("casting", 4, {}),
        ("1825", 2, {"units": "3"}),
    ],
)
async def test_an_estimate_is_within_a_quarter_of_the_calendars_median(
    server, name, players, options
):
    lobby = await server.lobby(server.people[:players], game=name, **options)
    game, rules = GAMES[name], (await server.loaded()).rules
    kinds, paces = [next(iter(game.computers.players))] * players, [MANUAL] * players
    days = median(simulate(game, rules, kinds, paces, f"test:{n}")[1].days for n in range(15))
    assert estimate(lobby.content) == pytest.approx(days, rel=0.25)


async def test_routine_gathers_automatic_moves(server):
    welcome = private(await press(server.ann, await server.lobby(), "Join"))
    await press(server.ann, welcome, "Routine")
    assert (await server.table()).table_options["automatic"] == "gathered"


async def test_a_lobby_from_before_long_turns_can_choose_them(server):
    await server.lobby(server.people)
    options = {"variant": "standard", "auction": "sealed"}
    run_sql(server, f"UPDATE tables SET options = '{json.dumps(options)}'")
    await server.slash(server.mod, "game options", choose="turns long")
    await server.slash(server.mod, "game start")
    assert "you have 6 rolls" in server.last().content


async def test_a_moderator_speeds_a_game_up_and_the_awaited_are_told(server, movie_maker):
    await server.wait(hours=3)
    await server.slash(server.mod, "mod timing", timing="live")
    assert "set the timing to **live**" in server.last().content
    assert server.pinged(server.last()) == {server.ann.id}
    await server.wait(minutes=4)
    assert not timed_out(server)
    await server.wait(minutes=2)
    assert timed_out(server)


async def test_relaxing_a_game_stops_its_deadline(server, movie_maker):
    await server.wait(hours=23)
    await server.slash(server.mod, "mod timing", timing="relaxed")
    await server.restart()
    await server.wait(days=3)
    assert not timed_out(server)


async def test_a_moderator_cannot_renew_their_own_clock_by_timing(server, movie_maker):
    same = server.slash(server.mod, "mod timing", timing="daily")
    assert "already daily" in await server.unchanged_by(same)
    await server.slash(server.mod, "mod timing", timing="relaxed")
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.mod, confirm=True
    )
    own = server.slash(server.mod, "mod timing", timing="daily")
    assert "your own clock" in await server.unchanged_by(own)
