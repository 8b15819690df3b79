"""An answer that is typed is never lost."""

from tests.bot.casting.driver import CastingDriver
from tests.bot.sim_server import press, private


async def test_a_pause_keeps_the_form_shut_and_gives_an_answer_back(server):
    await (await CastingDriver(server).start()).ask(server.ann)
    form = await press(server.bob, server.last(), "Answer")
    face = private(await server.slash(server.cleo, "casting face"))
    await server.slash(server.mod, "mod pause")
    assert "paused" in await server.unchanged_by(press(server.cleo, face, "Answer"))
    refusal = await server.unchanged_by(server.bob.submit_modal(form, {"answer": "Tea, always"}))
    assert refusal.endswith("You typed:\n> Tea, always")
