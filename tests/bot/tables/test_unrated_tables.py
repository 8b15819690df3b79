"""The table option `rating`."""

from dataclasses import replace

from tests.bot.sim_server import press, private_text


async def test_an_unrated_game_speaks_of_no_rank_and_leaves_no_record(server):
    lobby = await server.lobby(server.people[:3], rating="unrated")
    assert "**Rating:** unrated." in lobby.content
    await server.slash(server.mod, "game start")
    assert "rank" not in private_text(await server.slash(server.bob, "game resign"))
    assert "rank" not in private_text(await server.slash(server.mod, "mod kick", player=server.bob))
    for loser in (server.bob, server.cleo):
        await server.slash(loser, "game resign", confirm=True)
    assert "has not finished" in private_text(await server.slash(server.ann, "stats"))

    await press(server.ann, server.last(), "Rematch")
    assert "**Rating:** unrated." in server.last_with_button("Options").content


async def test_a_lobby_from_before_the_option_is_rated(server):
    await server.lobby(server.people[:2])
    async with server.bot.store.transaction() as db:
        table = await db.tables.latest_in(server.channel.id)
        old = {key: value for key, value in table.table_options.items() if key != "rating"}
        await db.tables.save(replace(table, table_options=old))
    assert "Rating: **rated**" in private_text(await server.slash(server.mod, "game options"))
    await server.slash(server.mod, "game start")
    assert "You rank last" in private_text(await server.slash(server.bob, "game resign"))


async def test_a_game_that_is_never_rated_has_no_such_option(server):
    assert "Rating" not in (await server.lobby(game="lca")).content
    await server.unchanged_by(server.slash(server.mod, "game options", choose="rating unrated"))
