"""Finding a game and setting it up, for people who read another language than their server's."""

from tests.bot.sim_server import private_text
from tests.made_up_language import in_english


async def test_the_queue_and_the_lobby_that_it_opens(server, made_up):
    await server.change_settings(games=("movie-maker", "casting"))
    await server.slash(server.dev, "game find")
    for person in server.people[:3]:
        answer = await server.slash(person, "game find", game="movie-maker")
    assert "That makes a table!" in in_english(private_text(answer))
    await server.slash(server.dev, "game find", game="casting", pace="live")
    listing = private_text(await server.slash(server.dev, "games"))
    assert "1 person is looking for a game of Casting" in in_english(listing)


async def test_a_suggested_option_of_a_lobby_can_be_typed_as_it_is_shown(server, made_up):
    await server.lobby(server.people[:2])
    (offered,) = await server.mod.autocomplete(
        server.channel, "game options", "choose", "timing liv"
    )
    assert in_english(offered["name"]).startswith("Timing live (")
    await server.slash(server.mod, "game options", choose=offered["name"])
    assert (await server.table()).table_options["timing"] == "live"
