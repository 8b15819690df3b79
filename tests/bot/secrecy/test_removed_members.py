"""Somebody whom the server has removed can do no more from a DM, from that moment."""

import pytest

from tests.bot.sim_server import controls, press, private


@pytest.mark.parametrize("game", ["movie-maker", "casting", "1825"])
async def test_no_button_of_an_open_panel_works_after_a_removal(server, game):
    await server.start(4, game=game)
    player = (await server.awaited_player()).user
    panel = private(await player.slash("mygames"))
    await press(player, panel, "My move")
    server.env.backend.remove_member(server.guild.id, player.id)
    await server.env.settle()
    labels = [one["label"] for one in controls(panel) if one.get("label", "My games") != "My games"]
    refusals = {await server.unchanged_by(press(player, panel, label)) for label in labels}
    assert refusals == {
        "You cannot play at that table from here while you cannot in its own channel."
    }
