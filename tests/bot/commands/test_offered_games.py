"""`BACKLOT_GAMES` and `/setup games:` choose the games that can be begun."""

import asyncio

import pytest

from bot.game.lists import UnknownGame, read_games
from bot.hosting import hosted_games
from bot.registry import GAMES
from bot.settings import Settings
from tests.bot.sim_server import choose, controls, labels, press, private, private_text

NOT_OFFERED = "That game is not on offer here. You can play **Casting** or **1825**."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("movie-maker,casting", "movie-maker casting"),
        ("1825, Movie Maker", "movie-maker 1825"),
        ("MOVIE_MAKER casting;1825", "movie-maker casting 1825"),
        ("MovieMaker and Casting.", "movie-maker casting"),
        ('["movie-maker", "lca"]', "movie-maker lca"),
        ("Lights, Camera, Action!, casting,", "casting lca"),
        ("“Movie\u00a0Maker”，１８２５", "movie-maker 1825"),
        ("casting casting", "casting"),
        ("only Casting", "casting"),
        ("- casting\n- 1825", "casting 1825"),
        ("All games", " ".join(GAMES)),
        ("*", " ".join(GAMES)),
    ],
)
def test_a_list_of_games_is_read_as_people_type_it(typed, meant):
    assert read_games(typed, GAMES) == meant.split()


@pytest.mark.parametrize(
    "typed",
    [
        *("chess", "casting, 1830", ",", "none", "all but lca", "all,-lca", "all !1825", "-lca"),
        *("all - lca", "all-lca", "* / 1825", "\u2013lca", "casting \u22121825", "! lca"),
    ],
)
def test_a_list_that_may_mean_something_else_is_not_guessed_at(typed):
    with pytest.raises(UnknownGame):
        read_games(typed, GAMES)


async def offer(server, games="casting 1825"):
    return private_text(await server.slash(server.mod, "setup", games=games))


async def hosting(server, games):
    settings = Settings(_env_file=None, backlot_db=server.database, backlot_games=games)
    return await hosted_games.checked(settings)


async def finish_a_game(server):
    await server.start(players=2)
    await server.play_one_round()
    await press(server.ann, private(await server.slash(server.ann, "game resign")), "Resign")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("game new", {}),
        ("game find", {}),
        ("season new", {"name": "Spring"}),
        ("help", {}),
    ],
)
async def test_a_game_that_is_not_on_offer_cannot_be_chosen(server, command, options):
    await offer(server)
    answer = await server.slash(server.mod, command, game="movie-maker", **options)
    assert private_text(answer) == NOT_OFFERED


async def test_the_first_game_on_offer_is_the_default(server):
    assert "**Games:** Casting and 1825" in await offer(server)
    help_ = private_text(await server.slash(server.ann, "help"))
    assert "Movie Maker" not in help_
    assert "I also run **1825**:" in help_
    assert private_text(await server.slash(server.ann, "rules")).startswith("### Casting")
    await server.slash(server.mod, "game new")
    assert (await server.table()).game == "casting"


async def test_a_season_needs_a_game_with_a_winner(server):
    await offer(server, "lca")
    answer = private_text(await server.slash(server.mod, "season new", name="Spring"))
    assert "cannot have a season" in answer


async def test_a_mistyped_game_changes_nothing(server):
    await offer(server)
    assert "“castng” is not a game that I run" in await offer(server, "castng")
    assert "**Games:** Casting and 1825" in private_text(await server.slash(server.mod, "setup"))


async def test_every_suggested_list_is_taken_as_it_reads(server):
    everything, *lists = await server.suggestions(server.mod, "setup", "games")
    assert read_games(everything, GAMES) == list(GAMES)
    for typed in lists:
        assert ", ".join(GAMES[one].title for one in read_games(typed, GAMES)) == typed


async def test_dropping_a_game_empties_its_queue_and_no_other(server):
    old_menu = private(await server.slash(server.ann, "game find", game="movie-maker"))
    await server.slash(server.bob, "game find", game="casting")
    assert "I took 1 person off" in await offer(server)
    assert private_text(await choose(server.ann, old_menu, "Wait for", "Movie")) == NOT_OFFERED
    shown = private(await server.slash(server.ann, "game find"))
    assert "Movie Maker" not in f"{shown.content} {controls(shown)}"
    assert "Casting, daily: Bob" in shown.content


async def test_a_live_game_plays_on_with_its_rules_but_gets_no_rematch(server):
    await server.start(players=2)
    await offer(server)
    assert private_text(await server.slash(server.ann, "rules")).startswith("### Movie Maker")
    await press(server.ann, private(await server.slash(server.ann, "game resign")), "Resign")
    rematch = await press(server.mod, server.last_with_button("Rematch"), "Rematch")
    assert private_text(rematch) == NOT_OFFERED


async def test_a_season_s_entrants_can_read_the_rules_of_a_game_that_is_no_longer_offered(server):
    await server.slash(server.mod, "season new", name="Spring")
    await offer(server)
    rules = private(await server.slash(server.ann, "rules", game="movie-maker"))
    squares = await choose(server.ann, rules, "Another topic", "Squares")
    assert private_text(squares).startswith("### Movie Maker: Squares")


async def test_help_at_a_live_table_offers_no_practice_that_would_be_refused(server):
    await server.start(players=2)
    assert labels(private(await server.slash(server.ann, "help"))) == ["Learn to play"]
    await offer(server)
    assert labels(private(await server.slash(server.ann, "help"))) == []


async def test_a_game_that_the_host_drops_loses_its_commands_and_keeps_its_past(server):
    await finish_a_game(server)
    await server.slash(server.cleo, "game find", game="movie-maker")
    await offer(server, "movie-maker")
    await server.restart(games=await hosting(server, "Casting"))
    synced = await server.bot.http.get_global_commands(server.bot.application_id)
    assert {"roll", "lca", "1825", "casting"} & {one["name"] for one in synced} == {"casting"}
    assert "</casting face:" in private_text(await server.slash(server.ann, "help"))
    assert "Nobody is looking" in private_text(await server.slash(server.cleo, "game find"))
    assert "Movie Maker" in private_text(await server.slash(server.bob, "game history"))
    stats = private_text(await server.slash(server.bob, "stats"))
    assert ("Movie Maker" in stats, "1825" in stats) == (True, False)
    assert b'"Ann"' in await server.export()
    asked = private(
        await press(server.ann, private(await server.slash(server.ann, "privacy")), "Erase")
    )
    await press(server.ann, asked, "Erase")
    assert b'"Ann"' not in await server.export()


async def test_a_game_in_play_cannot_be_dropped(server, backlot, monkeypatch):
    await server.start(players=2)
    await server.slash(server.mod, "season new", name="Spring", game="1825")
    await server.bot.close()
    monkeypatch.setenv("BACKLOT_GAMES", "casting")
    said = (
        "still being played: movie-maker (1 live table) and 1825 (1 season). "
        "For now, set BACKLOT_GAMES=casting,movie-maker,1825."
    )
    assert said in await asyncio.to_thread(backlot, "doctor", fails=True)


async def test_a_table_on_a_server_that_removed_the_bot_keeps_no_game(server):
    await server.start(players=2)
    async with server.bot.store.transaction() as db:
        await db.removed_servers.add([server.guild.id], 0)
    assert await hosting(server, "casting") == ["casting"]


async def test_a_first_start_on_an_empty_file_can_leave_games_out(tmp_path):
    (database := tmp_path / "backlot.db").touch()
    settings = Settings(_env_file=None, backlot_db=database, backlot_games="casting")
    assert await hosted_games.checked(settings) == ["casting"]


def test_doctor_names_the_games_that_are_left_out_and_a_word_that_is_no_game(backlot, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "MTIz.the-secret.token")
    monkeypatch.setenv("BACKLOT_GAMES", "Movie Maker")
    assert "Casting: left out by BACKLOT_GAMES" in backlot("doctor")
    monkeypatch.setenv("BACKLOT_GAMES", "movie-maker, castng")
    assert "'castng' is not a game. Write all, or any of movie-maker," in backlot(
        "doctor", fails=True
    )


async def test_help_begins_with_three_steps(server):
    _, *steps = private_text(await server.slash(server.ann, "help")).splitlines()[:4]
    assert [step.split("**")[1] for step in steps] == ["Learn.", "Join.", "Play."]
