import pytest

from bot.cli import main
from bot.game import editions
from bot.registry import GAMES
from engine.core import Unreadable
from tests.bot.sim_server import private_text

GAME = GAMES["movie-maker"]
TEXT = GAME.edition_format.example()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "editions" / GAME.id).mkdir(parents=True)
    return tmp_path / "editions" / GAME.id


async def test_the_lobby_offers_good_editions_and_a_running_game_keeps_its_own(server, folder):
    (folder / "rich.toml").write_text(TEXT.replace("750_000", "2_000_000"), encoding="utf-8")
    (folder / "broken.toml").write_text("name = ")
    await server.restart(editions=folder.parent)
    lobby = await server.lobby(server.people[:2], edition="rich")
    assert await server.suggestions(server.mod, "game options", "choose", "edition") == [
        "edition as bundled",
        "edition rich",
    ]
    assert "**Edition:** rich" in lobby.content
    await server.slash(server.mod, "game start")
    (folder / "rich.toml").unlink()
    await server.restart(editions=folder.parent)
    assert "£2m cash" in private_text(await server.slash(server.ann, "game status"))
    assert "with £2m" in private_text(await server.slash(server.ann, "rules"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_byte_order_marks_crlf_and_other_scripts_are_fine(folder, encoding):
    path = folder / "mine.toml"
    path.write_text(
        TEXT.replace("Turk Logan", "三船 敏郎").replace("Odeon", "Родина"), encoding, newline="\r\n"
    )
    assert editions.read(GAME, path)["stars"][1]["name"] == "三船 敏郎"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (TEXT.replace("Turk Logan", "ᏣᎳᎩ").encode(), "stars.1.name: no font"),
        (TEXT.replace("Turk Logan", "@everyone").encode(), "stars.1.name"),
        (TEXT.replace("Turk Logan", "Rosa Lee").encode(), "Rosa Lee appears twice"),
        (TEXT.replace('"locations"', '"oscar"').encode(), "no film can be made"),
        (TEXT.encode() + b"#" * editions.LARGEST, "larger than 100 KB"),
        (TEXT.replace("Odeon", "Odéon").encode("cp1252"), "save it as UTF-8"),
        (TEXT.encode("utf-16"), "save it as UTF-8"),
        (b"a = " + b"[" * 5000, "edition"),
        (b"", "it is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_edition_is_refused_by_name(folder, content, named):
    (folder / "bad.toml").write_bytes(content)
    with pytest.raises(Unreadable, match=rf"bad\.toml: .*{named}"):
        editions.read(GAME, folder / "bad.toml")


def test_a_host_starts_from_a_copy_and_doctor_checks_it(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.parent.parent)
    monkeypatch.setenv("DISCORD_TOKEN", "MTIz.a.b")
    assert [main(["edition", GAME.id, "mine"]) for _ in range(2)] == [0, 1]
    assert main(["doctor"]) == 0
    assert "mine.toml: ready" in capsys.readouterr().out
    (folder / "mine.toml").write_text(TEXT.replace("oscars = 6", "oscars = -6"), encoding="utf-8")
    assert main(["doctor"]) == 1
    assert "mine.toml: edition: oscars" in capsys.readouterr().err
