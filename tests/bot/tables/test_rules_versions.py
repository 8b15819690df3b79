"""A game keeps the version of the rules that it began with."""

import json
from dataclasses import replace

import pytest

from bot import movie_maker
from bot.app import Backlot
from bot.cli import main
from bot.clock import SystemClock
from bot.hosting.log_check import check_logs
from bot.movie_maker.game import MovieMakerGame
from bot.registry import GAMES
from bot.wiring import random_seed
from engine.movie_maker import MovieMaker
from tests.bot.faults import roll
from tests.bot.sim_server import assert_accepted, press, private, private_text
from tests.engine.movie_maker.table import with_producer

REFUSAL = (
    "This game began under version 3 of the rules of Movie Maker, "
    "so the bot's host must upgrade Backlot before it can go on."
)


class NextRules(MovieMaker):
    """Pays £1 for every move. Every sum in the real rules is in thousands."""

    version = 3

    def apply(self, state, seat, action):
        step = super().apply(state, seat, action)
        cash = step.state.position.producers[seat].cash
        return step._replace(state=with_producer(step.state, seat, cash=cash + 1))


class GameWithTwoVersions(MovieMakerGame):
    rules = NextRules
    older_rules = (MovieMaker,)


@pytest.fixture
async def channels(server):
    """Start a game, upgrade the bot and start another. Returns each version's channel."""
    first, second = server.channel, server.guild.create_text_channel("second")
    await server.start(channel=first)
    package = replace(movie_maker.PACKAGE, game=GameWithTwoVersions())
    await server.restart(bot=Backlot(server.database, SystemClock(), random_seed, None, [package]))
    await server.start(channel=second)
    return {2: first, 3: second}


async def odd_pounds(server):
    producers = (await server.loaded()).state.position.producers
    return sum(producer.cash % 1000 for producer in producers)


async def test_two_games_are_played_side_by_side_each_under_its_own_version(server, channels):
    for moves in range(1, 7):
        for version, server.channel in channels.items():
            await server.play_by_default(1)
            assert await odd_pounds(server) == (moves if version == 3 else 0)


async def test_a_rewind_a_check_and_an_export_use_the_pinned_version(server, channels):
    for version, server.channel in channels.items():
        await roll(server)
        await server.play_by_default(1)
        await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
        assert await odd_pounds(server) == (1 if version == 3 else 0)
        assert server.last().attachments
        assert json.loads(await server.export())["rules_version"] == version
    assert await check_logs(server.database, server.bot.services.games) == {1: None, 2: None}


async def test_an_older_release_refuses_the_newer_game_and_plays_the_other(server, channels):
    await server.restart()
    assert private_text(await server.ann.slash(channels[3], "roll")) == REFUSAL
    assert private_text(await server.ann.slash(channels[3], "game status")) == REFUSAL
    assert_accepted(await roll(server, channels[2]))
    assert "newer rules" in (await check_logs(server.database, GAMES))[2]


async def test_a_newer_game_is_paused_at_its_next_timer_and_can_be_ended(server, channels):
    await server.restart()
    server.channel = channels[3]
    await server.wait(hours=13)
    assert REFUSAL in server.last().content
    assert (await server.table()).halt == "paused"
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    assert not (await server.table()).live


async def test_an_export_under_newer_rules_is_refused(server, channels, tmp_path, capsys):
    server.channel = channels[3]
    (path := tmp_path / "newer.json").write_bytes(await server.export())
    assert main(["verify", str(path)]) == 1
    assert capsys.readouterr().err == "backlot: this Backlot cannot play 'movie-maker' version 3\n"


async def test_a_newer_lobby_closes_when_it_has_been_idle(server, channels):
    server.channel = server.guild.create_text_channel("lobby")
    await server.lobby()
    await server.restart()
    await server.wait(days=7)
    assert "lobby has closed" in server.last().content
    assert await server.table() is None
