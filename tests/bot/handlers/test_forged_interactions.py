"""Every route, called with a `custom_id` that the bot never made or made for another table."""

from dataclasses import replace
from random import Random

import discord
import pytest

from bot import commands
from bot.messages.custom_ids import ControlRef
from bot.registry import GAMES, PACKAGES
from tests.bot import raw_interactions
from tests.bot.sim_server import text_of

# Anybody may erase what is kept about them, wherever they are.
ROUTES = [route for route in commands.all_routes(PACKAGES) if route.name != "privacy.erase"]
OPEN_TO_NEWCOMERS = {"seat.join"}


class RouteFuzzer:
    def __init__(self, server, caplog):
        self.server, self.caplog, self.random = server, caplog, Random(1)

    async def call(self, routes, person, channel, ref):
        """Yield each route and what it answered, having checked that it raised nothing."""
        message, sent = raw_interactions.stored_message(self.server.env, channel.last_message), []
        for route in routes:
            if len(sent) % 20 == 0:
                await self.server.wait(minutes=1)  # to stay under the limit on clicks
            result = await raw_interactions.fuzz_route(
                self.random, person, channel, message, route, ref, sent.append
            )
            assert result.acknowledged, sent[-1]
            assert not self.caplog.records, sent[-1]
            yield route, result

    async def changes_nothing(self, routes, person, channel, ref):
        """Assert that calling the routes changes nothing, and return the private answers."""
        server = self.server
        table, shown = (
            await server.table(),
            [(message.id, message.content) for message in server.public()],
        )
        answers = []
        async for route, result in self.call(routes, person, channel, ref):
            assert await server.table() == table, route.name
            answers += [
                answer
                for answer in (result.response, *result.followups)
                if answer and answer.ephemeral
            ]
        assert [(message.id, message.content) for message in server.public()] == shown
        return answers


@pytest.fixture
def fuzzer(server, caplog):
    return RouteFuzzer(server, caplog)


async def started(server, game):
    await server.start(4, game=game)
    table = await server.table()
    assert table.status == "playing"
    return ControlRef(table.id, table.epoch)


def routes_of(game):
    """The game's own routes, and those that all games share."""
    others = {route.name for other in PACKAGES if other.game.id != game for route in other.routes}
    return [route for route in ROUTES if route.name not in others]


@pytest.mark.parametrize("game", GAMES)
async def test_a_spectator_can_change_nothing(server, fuzzer, game):
    ref = await started(server, game)
    routes = [route for route in routes_of(game) if route.name not in OPEN_TO_NEWCOMERS]
    await fuzzer.changes_nothing(routes, server.member("Eve"), server.channel, ref)


@pytest.mark.parametrize("game", GAMES)
async def test_moderating_another_server_gives_no_power_here(server, fuzzer, game):
    ref = await started(server, game)
    guild = server.env.create_guild()
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    stranger, player = (
        guild.add_member(user, roles=[role])
        for user in (server.member("Eve").user, server.ann.user)
    )
    channel = guild.create_text_channel("x")
    await server.env.settle()
    await stranger.slash(channel, "game new", game=game)
    answers = await fuzzer.changes_nothing(routes_of(game), stranger, channel, ref)
    assert not [answer for answer in answers if "Bob" in text_of(answer)]
    moderation = [route for route in ROUTES if route.name.startswith("mod.")]
    await fuzzer.changes_nothing(moderation, player, channel, ref)


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_cannot_moderate_or_use_another_games_routes(server, fuzzer, game):
    ref = await started(server, game)
    routes = [
        route for route in ROUTES if route not in routes_of(game) or route.name.startswith("mod.")
    ]
    await fuzzer.changes_nothing(routes, server.ann, server.channel, ref)


async def test_a_player_at_one_table_can_change_nothing_at_another(server, fuzzer):
    ref, eve = await started(server, "movie-maker"), server.member("Eve")
    channel = server.guild.create_text_channel("other")
    await server.lobby([eve, server.bob], channel)
    await server.mod.slash(channel, "game start")
    other = await server.table(channel)
    await fuzzer.changes_nothing(routes_of("movie-maker"), eve, channel, ref)
    assert await server.table(channel) == other


async def test_only_its_creator_or_a_moderator_runs_a_lobby(server, fuzzer):
    await server.lobby(server.people[:2])
    table = await server.table()
    routes = [route for route in routes_of("movie-maker") if route.name != "lobby.join"]
    await fuzzer.changes_nothing(
        routes, server.dev, server.channel, ControlRef(table.id, table.epoch)
    )


async def test_a_table_that_does_not_exist_is_not_found(server, fuzzer):
    ref = replace(await started(server, "movie-maker"), table=16**15 - 1)
    await fuzzer.changes_nothing(routes_of("movie-maker"), server.mod, server.channel, ref)


@pytest.mark.parametrize("game", GAMES)
async def test_random_arguments_from_the_player_who_is_awaited_raise_nothing(server, fuzzer, game):
    ref = await started(server, game)
    loaded = await server.loaded()
    user_id = loaded.table.members[(loaded.decisions()[0].seats or [0])[0]].user_id
    person = next(member for member in (*server.people, server.mod) if member.id == user_id)
    routes = [route for package in PACKAGES if package.game.id == game for route in package.routes]
    routes *= 3
    answered = [route async for route, _ in fuzzer.call(routes, person, server.channel, ref)]
    assert answered == routes


async def test_a_custom_id_that_is_unknown_is_refused_privately(server):
    await started(server, "movie-maker")
    message = raw_interactions.stored_message(server.env, server.last())
    for custom_id in ("", "x", "mm.roll", "mm.roll:1:0:::1", "no.such:1:0::", "mm.roll:-1:0::"):
        assert "don't know" in await server.unchanged_by(
            raw_interactions.use_control(server.ann, message, custom_id)
        )
