import sqlite3
from contextlib import closing

from bot.cli import main
from tests.bot.club import labels, press, private, said


async def finish(club, losers):
    for person in losers:
        await club.slash(person, "game resign", confirm=True)


async def test_a_player_calls_a_rematch_with_the_same_options(club):
    await club.start(variant="short", timing="live")
    await finish(club, [club.bob, club.cleo])
    final = club.last()
    assert [one.filename for one in final.attachments][:2] == ["standings.png", "chart.png"]
    assert "not playing" in await club.unchanged_by(press(club.dev, final, "Rematch"))
    await press(club.bob, final, "Rematch")
    table = await club.table()
    assert club.pinged(club.last()) == {club.ann.id, club.cleo.id}
    assert (table.names, table.options["variant"], table.house["timing"]) == (
        ["Bob"],
        "short",
        "live",
    )
    assert (labels(club.last())[0], table.host_id) == ("Join", club.mod.id)
    assert "already a game" in await club.unchanged_by(press(club.ann, final, "Rematch"))


async def test_stats_rate_people_and_not_computers(club):
    assert "has not finished" in said(await club.slash(club.ann, "stats"))
    for _ in range(2):
        await club.start(2)
        await finish(club, [club.bob])
    await club.lobby([club.cleo])
    await club.slash(club.mod, "game options", computers=1)
    await club.slash(club.mod, "game start")
    await finish(club, [club.cleo])

    stats = said(await club.slash(club.ann, "stats"))
    assert "won 2 of 2" in stats
    assert [line.split()[1] for line in stats.splitlines() if line[:1].isdigit()] == [
        club.ann.mention,
        club.bob.mention,
    ]
    assert "won 0 of 1" in said(await club.slash(club.ann, "stats", player=club.cleo))


async def test_privacy_shows_and_erases_everything_while_the_others_games_stay_whole(
    club, tmp_path
):
    club.people[0] = me = club.member("Zebedee")
    await club.slash(club.mod, "setup", starters="everyone")
    await club.slash(me, "notify", zone="Tokyo", quiet="1-6")
    await club.start(2)
    await finish(club, [club.bob])
    lobby = club.guild.create_text_channel("lobby")
    await me.slash(lobby, "game new")
    await me.slash(lobby, "game join")
    await club.start()
    await club.play_by_default(9)
    await club.slash(club.mod, "mod replace", player=me)
    await club.slash(me, "game join")

    shown = private(await club.slash(me, "privacy"))
    for fact in ("3 games, as Zebedee", "Asia/Tokyo", "1 leaderboard", "2 lines"):
        assert fact in shown.content
    await press(me, private(await press(me, shown, "Erase")), "Erase everything")
    assert "nothing about you" in said(await club.slash(me, "privacy"))
    with closing(sqlite3.connect(club.database)) as db:
        everything = "\n".join(db.iterdump())
    assert [trace for trace in (str(me.id), "Zebedee", "Tokyo") if trace in everything] == []

    await club.play_by_default(9)
    await finish(club, [club.bob, club.cleo])
    (tmp_path / "game.json").write_bytes(await club.export())
    assert main(["verify", str(tmp_path / "game.json")]) == 0
