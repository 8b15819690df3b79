"""Buttons whose route is gone, such as some on private messages from release 0.1.0."""

import pytest

from bot.messages.custom_ids import NO_TABLE, write_custom_id
from tests.bot import raw_interactions
from tests.bot.sim_server import labels, press, private


async def click(server, route, ref):
    message = server.env.backend.get_message(server.channel.id, server.last().id)
    custom_id = write_custom_id(route, ref, [0])
    return private(await raw_interactions.use_control(server.ann, message, custom_id, None))


@pytest.mark.parametrize("route", ["game.log", "rail.look-on", "lca.wrap"])
async def test_an_unknown_button_gets_a_private_word_and_my_move(server, route):
    await server.start()
    answer = await click(server, route, (await server.loaded()).ref)
    assert "I don't know that button" in answer.content
    panel = private(await press(server.ann, answer, "My move"))
    assert "My games" in labels(panel)


async def test_an_unknown_button_of_no_table_names_a_command(server):
    await server.start()
    answer = await click(server, "notify.offset", NO_TABLE)
    assert "game status" in answer.content
