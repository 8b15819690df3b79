"""Rematches, `/stats` and `/privacy`."""

import sqlite3
from contextlib import closing

from bot.cli import main
from tests.bot.sim_server import labels, press, private, private_text


async def finish(server, losers):
    for person in losers:
        await server.slash(person, "game resign", confirm=True)


async def test_a_player_calls_a_rematch_with_the_same_options(server):
    await server.start(variant="short", timing="live")
    await finish(server, [server.bob, server.cleo])
    final = server.last()
    assert [file.filename for file in final.attachments] == ["awards.png"]
    assert "not playing" in await server.unchanged_by(press(server.dev, final, "Rematch"))
    await press(server.bob, final, "Rematch")
    table = await server.table()
    assert server.pinged(server.last()) == {server.ann.id, server.cleo.id}
    assert (table.names, table.options["variant"], table.table_options["timing"]) == (
        ["Bob"],
        "short",
        "live",
    )
    assert (labels(server.last())[0], table.creator_id) == ("Join", server.mod.id)
    assert "already a game" in await server.unchanged_by(press(server.ann, final, "Rematch"))


async def test_stats_rate_people_and_not_computers(server):
    assert "has not finished" in private_text(await server.slash(server.ann, "stats"))
    for _ in range(2):
        await server.start(2)
        await server.play_one_round()
        await finish(server, [server.bob])
    await server.lobby([server.cleo])
    await server.slash(server.mod, "game options", computers=1)
    await server.slash(server.mod, "game start")
    await server.play_by_default(8)
    await finish(server, [server.cleo])

    stats = private_text(await server.slash(server.ann, "stats"))
    assert "won 2 of 2" in stats
    assert [line.split()[1] for line in stats.splitlines() if line[:1].isdigit()] == [
        server.ann.mention,
        server.bob.mention,
    ]
    assert "won 0 of 1" in private_text(await server.slash(server.ann, "stats", player=server.cleo))


async def test_privacy_shows_and_erases_everything_while_the_others_games_stay_whole(
    server, tmp_path
):
    server.people[0] = me = server.member("Zebedee")
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(me, "notify", zone="Tokyo", quiet="1-6")
    await server.start(2)
    await server.play_one_round()
    await finish(server, [server.bob])
    lobby = server.guild.create_text_channel("lobby")
    await me.slash(lobby, "game new")
    await me.slash(lobby, "game join")
    await server.start()
    await server.play_by_default(9)
    await server.slash(server.mod, "mod replace", player=me)
    await server.slash(me, "game join")

    shown = private(await server.slash(me, "privacy"))
    for fact in ("3 games, as Zebedee", "Asia/Tokyo", "1 leaderboard", "2 lines"):
        assert fact in shown.content
    await press(me, private(await press(me, shown, "Erase")), "Erase everything")
    assert "nothing about you" in private_text(await server.slash(me, "privacy"))
    with closing(sqlite3.connect(server.database)) as db:
        everything = "\n".join(db.iterdump())
    assert [trace for trace in (str(me.id), "Zebedee", "Tokyo") if trace in everything] == []

    await server.play_by_default(9)
    await finish(server, [server.bob, server.cleo])
    (tmp_path / "game.json").write_bytes(await server.export())
    assert main(["verify", str(tmp_path / "game.json")]) == 0
