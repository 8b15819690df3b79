"""`/games`."""

import discord

from tests.bot.sim_server import labels, press, private, private_text, text_of


async def new_table(server, name, channel=None, **options):
    await server.mod.slash(channel or server.channel, "game new", name=name, **options)


async def test_a_lobby_is_joined_and_a_game_watched_from_the_list(server):
    elsewhere = server.guild.create_text_channel("chat")
    assert "no lobbies" in private_text(await server.dev.slash(elsewhere, "games"))
    await new_table(server, "*Stars*", thread=True)
    await server.start(2)
    page = private(await server.dev.slash(elsewhere, "games"))
    assert labels(page) == ["Join", "Watch"]
    assert r"**\*Stars\*:** 🪑 lobby, 6 seats free" in text_of(page)
    assert "Movie Maker, daily · Ann and Bob" in text_of(page)

    assert "You're in!" in private_text(await press(server.dev, page, "Join"))
    assert (await server.table(server.channel.threads[0])).names == ["Dev"]
    page = private(await server.dev.slash(elsewhere, "games"))
    assert labels(page) == ["Open", "Watch"]
    assert "Play waits for" in private_text(await press(server.dev, page, "Watch"))


async def test_a_film_that_has_begun_can_be_joined(server):
    await server.lobby([server.ann], game="lca")
    await server.slash(server.mod, "game start")
    await press(server.bob, private(await server.slash(server.bob, "games")), "Join")
    assert (await server.table()).names == ["Maud", "Ann", "Bob"]


async def test_only_what_the_user_may_see_and_join_is_listed(server):
    shown = discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys([server.mod, server.ann, server.bot.user], shown)
    overwrites[server.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    staff = server.guild.create_text_channel("staff", overwrites=overwrites)
    await new_table(server, "Staffroom", staff)
    await new_table(server, "Archived", staff, thread=True)
    server.env.backend.edit_channel(staff.threads[0].id, {}, thread_metadata={"archived": True})
    await new_table(server, "Party", invite_only=True)
    await server.slash(server.mod, "game options", invite=server.ann)
    backend, private_thread = server.env.backend, discord.ChannelType.private_thread.value
    closet = backend.create_thread(server.channel.id, "x", server.ann.id, type=private_thread)
    with server.bot_scope():
        game = server.bot.services.games["casting"]
        await server.bot.services.lobbies.open(game, server.guild.id, closet.id, name="Closet")

    seen_by_ann = private_text(await server.slash(server.ann, "games"))
    assert all(name in seen_by_ann for name in ("Staffroom", "Archived", "Party", "Closet"))
    assert "no lobbies" in private_text(await server.slash(server.bob, "games"))


async def test_a_long_list_is_paged(server):
    for number in range(9):
        await new_table(server, f"Table {number}", thread=True)
    await server.slash(server.bob, "game find", game="casting")
    first = private(await server.slash(server.ann, "games"))
    assert labels(first).count("Join") == 8
    assert "1 person is looking for a game of Casting" in text_of(first)
    second = private_text(await press(server.ann, first, "Later"))
    assert "Table 0" in second
    assert "Table 1" not in second
    assert private_text(await server.slash(server.ann, "games", page=99)) == second
