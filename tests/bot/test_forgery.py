"""Every route, called with a `custom_id` that the bot never made or made for another table."""

from dataclasses import replace
from random import Random

import discord
import pytest

from bot import commands
from bot.registry import GAMES
from bot.ui.anchor import Anchor
from tests.bot import forgery

# Anybody may erase what is kept about them, wherever they are.
ROUTES = [route for route in commands.routes(GAMES) if route.name != "privacy.erase"]
OPEN_TO_NEWCOMERS = {"seat.join"}


class Forger:
    def __init__(self, club, caplog):
        self.club, self.caplog, self.random = club, caplog, Random(1)

    async def call(self, routes, person, channel, anchor):
        """Yield each route and what it answered, having checked that it raised nothing."""
        message, sent = forgery.stored(self.club.env, channel.last_message), []
        for route in routes:
            if len(sent) % 20 == 0:
                await self.club.wait(minutes=1)  # to stay under the limit on clicks
            result = await forgery.forge(
                self.random, person, channel, message, route, anchor, sent.append
            )
            assert result.acknowledged, sent[-1]
            assert not self.caplog.records, sent[-1]
            yield route, result

    async def changes_nothing(self, routes, person, channel, anchor):
        club = self.club
        table, shown = await club.table(), [(one.id, one.content) for one in club.public()]
        answers = []
        async for route, result in self.call(routes, person, channel, anchor):
            assert await club.table() == table, route.name
            answers += [
                one for one in (result.response, *result.followups) if one and one.ephemeral
            ]
        assert [(one.id, one.content) for one in club.public()] == shown
        return answers


@pytest.fixture
def forger(club, caplog):
    return Forger(club, caplog)


async def started(club, game):
    await club.start(4, game=game)
    table = await club.table()
    assert table.status == "playing"
    return Anchor(table.id, table.epoch)


def of_game(game):
    """Its own routes, and those that all games share."""
    others = {route.name for one in GAMES.values() if one.id != game for route in one.routes}
    return [route for route in ROUTES if route.name not in others]


@pytest.mark.parametrize("game", GAMES)
async def test_a_spectator_can_change_nothing(club, forger, game):
    anchor = await started(club, game)
    routes = [route for route in of_game(game) if route.name not in OPEN_TO_NEWCOMERS]
    await forger.changes_nothing(routes, club.member("Eve"), club.channel, anchor)


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_who_moderates_another_server_cannot_reach_in_from_it(club, forger, game):
    anchor = await started(club, game)
    guild = club.env.create_guild()
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    person, channel = guild.add_member(club.ann.user, roles=[role]), guild.create_text_channel("x")
    await club.env.settle()
    await person.slash(channel, "game new", game=game)
    answers = await forger.changes_nothing(of_game(game), person, channel, anchor)
    assert not [one.content for one in answers if "Bob" in one.content]


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_cannot_moderate_or_use_another_games_routes(club, forger, game):
    anchor = await started(club, game)
    routes = [one for one in ROUTES if one not in of_game(game) or one.name.startswith("mod.")]
    await forger.changes_nothing(routes, club.ann, club.channel, anchor)


async def test_a_player_at_one_table_can_change_nothing_at_another(club, forger):
    anchor, eve = await started(club, "movie-maker"), club.member("Eve")
    channel = club.guild.create_text_channel("other")
    await club.lobby([eve, club.bob], channel)
    await club.mod.slash(channel, "game start")
    other = await club.table(channel)
    await forger.changes_nothing(of_game("movie-maker"), eve, channel, anchor)
    assert await club.table(channel) == other


async def test_only_its_creator_or_a_moderator_runs_a_lobby(club, forger):
    await club.lobby(club.people[:2])
    table = await club.table()
    routes = [one for one in of_game("movie-maker") if one.name != "lobby.join"]
    await forger.changes_nothing(routes, club.dev, club.channel, Anchor(table.id, table.epoch))


async def test_a_table_that_does_not_exist_is_not_found(club, forger):
    anchor = replace(await started(club, "movie-maker"), table=16**15 - 1)
    await forger.changes_nothing(of_game("movie-maker"), club.mod, club.channel, anchor)


@pytest.mark.parametrize("game", GAMES)
async def test_wild_arguments_from_the_player_who_is_awaited_raise_nothing(club, forger, game):
    anchor = await started(club, game)
    session = await club.session()
    user_id = session.table.members[(session.decisions()[0].seats or [0])[0]].user_id
    person = next(one for one in (*club.people, club.mod) if one.id == user_id)
    routes = [*GAMES[game].routes] * 3
    answered = [route async for route, _ in forger.call(routes, person, club.channel, anchor)]
    assert answered == routes


async def test_a_custom_id_that_is_not_ours_gets_a_private_word(club):
    await started(club, "movie-maker")
    message = forgery.stored(club.env, club.last())
    for custom_id in ("", "x", "mm.roll", "mm.roll:1:0:::1", "no.such:1:0::", "mm.roll:-1:0::"):
        assert "don't know" in await club.unchanged_by(forgery.use(club.ann, message, custom_id))
