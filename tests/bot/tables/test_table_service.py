"""Running tables with no interaction, and the hook for a game's end."""

import pytest

from bot.registry import GAMES
from bot.store import Member, Status
from bot.tables.lobbies import lobby
from engine.core import Refused
from tests.bot.faults import roll, run_sql, take_logged_faults
from tests.bot.sim_server import assert_accepted, press, private


@pytest.fixture
def endings(server):
    """What the end hook has been told."""
    told = []

    async def hook(db, ending):
        told.append(ending)

    server.bot.services.tables.on_game_end(hook)
    return told


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_table_is_opened_filled_and_started_with_no_interaction(server, game):
    services = server.bot.services
    with server.bot_scope():
        table = await services.lobbies.open(game, server.guild.id, server.channel.id)
        async with services.tables.change(table.id) as change:
            await services.lobbies.set_option(change, "timing", "relaxed")
            for person in server.people:
                lobby.add_member(change, Member(person.id, person.name))
            await lobby.start(change, "a salt")
    await server.env.settle(timeout=60)
    loaded = await server.loaded()
    assert loaded.table.status is Status.PLAYING
    assert loaded.table.table_options["timing"] == "relaxed"
    awaited = {server.people[seat].id for seat in loaded.decisions()[0].seats}
    assert server.pinged(server.last()) == awaited
    assert server.last().components
    assert not server.env.backend.interactions


async def test_a_game_that_has_started_cannot_be_dealt_again(server):
    await server.start()
    with pytest.raises(Refused, match="has started"):
        async with server.bot.services.tables.change((await server.table()).id) as change:
            await lobby.start(change, "another salt")
    assert_accepted(await roll(server))


async def test_the_end_hook_is_told_once_of_a_finished_game(server, endings):
    await server.start(players=2)
    await roll(server)
    assert endings == []
    await server.slash(server.ann, "game resign", confirm=True)
    await server.slash(server.bob, "game status")
    (ending,) = endings
    assert [winner.seat for winner in ending.result.winners] == [1]


async def test_the_end_hook_is_told_of_a_lobby_that_closes(server, endings):
    await server.lobby()
    await server.wait(days=8)
    assert [(ending.status, ending.result) for ending in endings] == [("stopped", None)]


async def test_the_end_hook_is_told_of_a_game_too_broken_to_load(server, endings, caplog):
    await server.start()
    await roll(server)
    run_sql(server, "UPDATE tables SET snapshot = ''")
    run_sql(server, "UPDATE log SET action = '{}' WHERE action IS NOT NULL")
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    assert [(ending.status, ending.result) for ending in endings] == [("stopped", None)]
    assert take_logged_faults(caplog)


async def test_a_hook_that_fails_leaves_the_game_as_it_was(server, caplog):
    async def hook(db, ending):
        raise ZeroDivisionError

    server.bot.services.tables.on_game_end(hook)
    await server.start(players=2)
    answer = await server.unchanged_by(server.slash(server.ann, "game resign", confirm=True))
    assert "went wrong" in answer
    assert take_logged_faults(caplog)
