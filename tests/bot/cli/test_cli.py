import base64
import json
import re
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route
from PIL import Image

from bot.hosting.failure import Failure
from bot.hosting.serving import serve
from bot.settings import Settings
from data.movie_maker import default_edition
from engine.core import Match
from engine.core.export import Export
from engine.movie_maker import Greedy, MovieMaker


@pytest.fixture
def export(backlot, tmp_path):
    backlot("simulate movie-maker --games 1 --out .")
    return (tmp_path / "movie-maker-0001.json").rename(tmp_path / "game.json")


def test_simulate_reports_the_same_games_for_the_same_seed(backlot, tmp_path):
    line = (
        "simulate movie-maker --players 3 --games 4 --seed 7 --option players=greedy,random --json"
    )
    first, second = (
        json.loads(backlot(f"{line} --option variant=short --out out")) for _ in range(2)
    )
    assert first | {"cpu_seconds": 0} == second | {"cpu_seconds": 0}
    assert (first["games"], first["finished"], len(first["wins"])) == (4, 4, 3)
    assert set(first["mean"]) == {
        *("rolls", "auctions", "trades", "films", "bankruptcies", "waits"),
        *("days", "empty_looks", "decisions_per_sitting", "minimum_sales", "filmless"),
    }
    exports = list((tmp_path / "out").glob("*.json"))
    assert ["Verified" in backlot(f"verify {path}") for path in exports] == [True] * 4


def alter_a_roll(game):
    game["moves"][0]["events"][0]["dice"] = [7, 7]


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (alter_a_roll, "move 1:"),
        (lambda game: game["moves"][4].update(seat=9), "move 5 breaks the rules"),
        (lambda game: game["moves"][4].update(action={"type": "cheat"}), "move 5"),
        (lambda game: game["moves"].pop(), "result"),
        (lambda game: game.update(seed="other"), "fingerprint"),
        (lambda game: game["outcome"]["scores"].reverse(), "result"),
        (lambda game: game["position"].update(oscars_left=60), "position"),
        (lambda game: game.update(players=["Solo"]), "2 to 6"),
        (lambda game: game.update(format=2), "newer version"),
        (lambda game: game.update(game="chess"), "cannot play"),
        (lambda game: game["edition"].pop("board"), "board"),
    ],
)
def test_verify_names_what_was_altered(backlot, export, tamper, named):
    game = json.loads(export.read_text())
    tamper(game)
    export.write_text(json.dumps(game))
    assert named in backlot("verify game.json", fails=True)


def test_an_export_in_utf_16_is_explained(backlot, export):
    export.write_text(export.read_text(), "utf-16")
    assert "saved as UTF-8" in backlot("verify game.json", fails=True)


def test_an_export_saved_again_on_windows_still_verifies(backlot, export):
    export.write_text(
        json.dumps(json.loads(export.read_text()), indent=1), "utf-8-sig", newline="\r\n"
    )
    assert "Verified" in backlot("verify game.json")


def test_a_game_in_progress_can_be_drawn_but_not_checked(backlot, tmp_path):
    match = Match(MovieMaker(default_edition()), 2, "secret")
    match.play_out([Greedy()] * 2, limit=30)
    text = Export.of(match, ["Ann", "Bob"]).model_dump_json()
    assert "secret" not in text
    (tmp_path / "game.json").write_text(text)
    assert "cannot be checked yet" in backlot("verify game.json", fails=True)
    assert "Ann" in backlot("render game.json -o board.png")
    assert "as it stands" in backlot("render game.json -o board.png --move 3", fails=True)


@pytest.mark.parametrize(
    ("options", "shows"),
    [
        ("-o out.png", "The End"),
        ("-o out.png --move 0", "Curtain Up"),
        ("-o out.jpg --move 1", "rolled"),
        ("-o out.png --picture standings", "Final standings"),
        ("-o out.png --picture awards", "Awards night."),
        ("-o out.png --picture poster", "directed by"),
        ("-o out.png --picture hand", "hand"),
    ],
)
def test_render_draws_any_move(backlot, export, options, shows):
    assert shows in backlot(f"render game.json {options}")
    with Image.open(options.split()[1]) as image:
        assert image.width >= 800


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "required"),
        ("simulate chess", "movie-maker"),
        ("simulate movie-maker --players 7", "2 to 6"),
        ("simulate movie-maker --games 0", "above 0"),
        ("simulate movie-maker --option variant=long", "short or extended"),
        ("simulate movie-maker --option colour", "the keys are"),
        ("simulate movie-maker --option players=clever", "greedy"),
        ("simulate movie-maker --out game.json", "game.json"),
        ("verify missing.json", "No such file"),
        ("verify junk.json", "not a Backlot export"),
        ("verify .", "directory"),
        ("render game.json -o out.png --move 9999", "--move can be 0 to"),
        ("render game.json -o out.txt", ".png"),
        ("render game.json -o nowhere/out.png", "No such file"),
        ("bench nothing", "render"),
        ("run", "DISCORD_TOKEN is not set"),
        ("doctor", "DISCORD_TOKEN is not set"),
        ("health", "no bot is running"),
        ("backup copy.db", "no such file"),
        ("restore missing.db", "no such file"),
        ("restore junk.json", "not a Backlot backup"),
        ("backup backups/", "add a name"),
        ("simulate movie-maker --seed \udcff", "not text"),
        ("restore backlot.db", "live database itself"),
    ],
)
def test_a_bad_argument_or_file_gets_one_line(backlot, export, tmp_path, line, named):
    (tmp_path / "junk.json").write_bytes(b"\xff\x00\x9c{")
    assert named in backlot(line, fails=True)


def test_doctor_reads_dot_env_and_prints_the_invite_link(backlot, tmp_path):
    token = base64.b64encode(b"123456789012345678").decode() + ".abc.def"
    (tmp_path / ".env").write_text(
        f"DISCORD_TOKEN={token}\r\nBACKLOT_DB=games/my.db\r\n", "utf-8-sig"
    )
    out = backlot("doctor")
    assert "client_id=123456789012345678" in out
    assert token not in out
    (tmp_path / "games" / "my.db").write_text("This is not a database. " * 20)
    assert "cannot use the database" in backlot("doctor", fails=True)


def test_version_names_the_release_and_the_database_format(backlot):
    assert re.fullmatch(r"Backlot \d+\.\d+\.\d+ \(database format \d+\)\n", backlot("--version"))


def test_every_command_in_the_help_can_be_asked_for_alone(backlot):
    commands = re.findall(r"^    (\w+)", backlot("--help"), re.MULTILINE)
    assert {"run", "backup", "restore", "health", "verify"} <= set(commands)
    for command in commands:
        assert f"backlot {command}" in backlot(f"{command} --help")


@pytest.mark.parametrize(
    "setting", ["BACKLOT_LOG_LEVEL=loud", "BACKLOT_KEEP_BACKUPS=-1", "BACKLOT_KEEP_GAMES_DAYS=0"]
)
def test_a_bad_setting_is_named(backlot, tmp_path, setting):
    (tmp_path / ".env").write_text(setting)
    assert setting.split("=")[0] in backlot("doctor", fails=True)


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_settings_in_another_encoding_are_explained(backlot, tmp_path, encoding):
    (tmp_path / ".env").write_text("# Café\nDISCORD_TOKEN=a.b.c", encoding)
    assert "save it as UTF-8" in backlot("health", fails=True)


@pytest.mark.parametrize("name", ["backups", "editions"])
def test_the_doctor_notices_a_file_where_a_folder_should_be(backlot, tmp_path, name):
    (tmp_path / name).touch()
    assert name in backlot("doctor", fails=True)


def test_a_tilde_in_a_setting_is_the_home_folder():
    assert Settings(backlot_db="~/games.db").backlot_db == Path.home() / "games.db"


@pytest.fixture
def log_in(tmp_path, monkeypatch):
    """Starts the bot with a token, against a Discord that gives this answer to the login."""

    async def start(token, status, answer):
        async def current_user(request):
            body = json.dumps(answer).encode()  # discord.py reads no JSON that names a charset
            return web.Response(body=body, status=status, content_type="application/json")

        discord = web.Application()
        discord.router.add_get("/users/@me", current_user)
        async with TestServer(discord, host="127.0.0.1") as http_server:
            monkeypatch.setattr(Route, "BASE", str(http_server.make_url("")))
            await serve(Settings(_env_file=None, backlot_db=tmp_path / "backlot.db"), token)

    return start


@pytest.mark.parametrize("token", ["a.b.c", "a.b\n.c"])
async def test_a_refused_token_gets_advice(log_in, token):
    with pytest.raises(Failure, match="refused DISCORD_TOKEN: reset it"):
        await log_in(token, 401, {"message": "401: Unauthorized", "code": 0})


async def test_another_fault_at_the_start_is_not_blamed_on_the_token(log_in):
    with pytest.raises(ValueError, match="no number"):
        await log_in("a.b.c", 200, {"id": "no number", "username": "Backlot"})
