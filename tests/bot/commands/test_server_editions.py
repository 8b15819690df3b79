import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.clock import seconds
from bot.game import editions
from bot.hosting import retention
from bot.registry import GAMES
from bot.tables.lobbies.editions import MOST_UPLOADS
from data.movie_maker import read_edition
from engine.movie_maker import Greedy
from tests.bot.sim_server import choose, controls, press, private, private_text
from tests.edition_files import PRICED_ODEON, RICH, TEXT, with_squares
from tests.made_up_language import in_english

GAME = GAMES["movie-maker"]
QUESTIONS = GAMES["casting"].edition_format.example()


async def run(server, command, game=GAME.id, **options):
    return private(await server.slash(server.mod, f"mod edition {command}", game=game, **options))


async def upload(server, text=RICH, filename="Rich.toml", **options):
    saved = text.encode() if isinstance(text, str) else text
    return await run(server, "upload", file=(filename, saved), **options)


async def names(server, game=GAME.id):
    return await server.suggestions(server.mod, "mod edition default", "name", game=game)


async def starting_cash(server):
    return (await server.loaded()).rules.edition.prices.starting_cash


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "editions" / GAME.id).mkdir(parents=True)
    return tmp_path / "editions" / GAME.id


async def test_from_download_to_a_game_on_a_smaller_board(server):
    (file,) = (await run(server, "download")).attachments
    assert (await file.read()).decode() == TEXT
    changed = with_squares(28, RICH)
    answer = await upload(server, changed, file.filename)
    assert "**Our Movie Maker** is ready" in answer.content
    assert [picture.filename for picture in answer.attachments] == ["board.png"]
    answer = private(await choose(server.mod, answer, "Change the default", "Our"))
    assert "**Our Movie Maker**: the default" in answer.content
    await server.restart()

    (file,) = (await run(server, "download")).attachments
    assert (await file.read()).decode() == changed
    assert "with £2m" in private_text(await server.slash(server.ann, "rules"))
    squares = private_text(await server.slash(server.ann, "rules", topic="Squares"))
    assert "Retake" in squares
    assert "Flop" not in squares
    assert "**Edition:** Our Movie Maker" in (await server.lobby(server.people[:2])).content
    await server.slash(server.mod, "game start")

    removal = await run(server, "remove", name="our movie maker")
    assert (await removal.attachments[0].read()).decode() == changed
    assert "**as bundled**: the default" in removal.content
    await server.restart()
    await server.play_by_default(6)
    await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    assert (await server.table()).epoch == 1
    assert len(json.loads(await server.export())["edition"]["board"]) == 28


async def test_a_lobby_that_code_opens_has_the_default_or_the_edition_named(server):
    await upload(server)
    await run(server, "default", name="Rich")
    opened = []
    for number, chosen in enumerate([{}, {"edition": "as bundled"}, {"edition": "Gone"}]):
        channel = server.guild.create_text_channel(f"table-{number}")
        with server.bot_scope():
            await server.bot.services.lobbies.open(GAME, server.guild.id, channel.id, chosen=chosen)
        await server.env.settle()
        opened.append((await server.loaded(channel)).rules.edition.prices.starting_cash)
    assert opened == [2_000_000, 750_000, 750_000]
    assert "**Gone** is not on offer" in server.public(channel)[0].content


async def test_replacing_gives_the_old_file_back_and_an_open_lobby_may_take_the_new(server):
    await upload(server, filename="House_rules.toml")
    lobby = await server.lobby(edition="house rules")
    answer = await upload(server, TEXT.replace("750_000", "900_000"), "house-rules.TOML.txt")
    assert (await answer.attachments[-1].read()).decode() == RICH
    assert await names(server) == ["as bundled", "House rules"]
    assert await starting_cash(server) == 2_000_000
    panel = private(await press(server.mod, lobby, "Options"))
    await choose(server.mod, panel, "Change the edition", "House rules")
    assert await starting_cash(server) == 900_000
    await run(server, "remove", name="House rules")
    await server.slash(server.mod, "game options", choose="edition as bundled")
    assert await starting_cash(server) == 750_000


async def test_an_upload_is_for_its_own_server_and_game(server):
    await upload(server)
    await run(server, "default", name="Rich")
    assert await names(server, "casting") == ["as bundled"]

    other = server.env.create_guild()
    channel = other.create_text_channel("elsewhere")
    role = other.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    stranger = other.add_member(server.env.create_user("Olga"), roles=[role])
    await server.env.settle()
    for command in ("download", "default", "remove"):
        answer = await stranger.slash(channel, f"mod edition {command}", game=GAME.id, name="Rich")
        assert "is not an edition" in private_text(answer)
    await stranger.slash(channel, "game new", game=GAME.id)
    answer = await stranger.slash(channel, "game options", choose="edition Rich")
    assert "is not an option" in private_text(answer)
    assert (await server.loaded(channel)).rules.edition.prices.starting_cash == 750_000


async def test_moderating_one_channel_is_not_enough(server):
    await upload(server)
    corner = server.guild.create_text_channel(
        "corner", overwrites={server.dev: discord.PermissionOverwrite(manage_messages=True)}
    )
    rich, file = {"name": "Rich"}, {"file": ("Rich.toml", TEXT.encode())}
    asked = {"list": {}, "download": rich, "default": rich, "remove": rich, "upload": file}
    for command, options in asked.items():
        answer = await server.dev.slash(corner, f"mod edition {command}", game=GAME.id, **options)
        assert "That is for moderators" in private_text(answer)
    assert not await server.dev.autocomplete(corner, "mod edition remove", "name", "", game=GAME.id)


async def test_a_bad_file_changes_nothing(server):
    await upload(server)
    for saved, cause in (
        (PRICED_ODEON, "board.4.amount"),
        (TEXT + "#" * editions.LARGEST, "larger than 100 KB"),
        (b"\x89PNG\r\n\x1a\n", "plain text editor"),
        (b"\n", "it is empty"),
        ("@everyone **", "@\u200beveryone \\*\\*"),
    ):
        answer = await upload(server, saved)
        assert "nothing has changed" in answer.content
        assert cause in answer.content
    assert "`name` of its own" in (await upload(server, name="As Bundled")).content
    assert "was not uploaded here" in (await run(server, "remove", name="as bundled")).content
    (file,) = (await run(server, "download", name="Rich")).attachments
    assert (await file.read()).decode() == RICH


async def test_casting_takes_a_file_however_it_was_saved(server):
    text = QUESTIONS.replace("What did your school report always say?", "Où étiez-vous?")
    for encoding, end in (("utf-8-sig", "\r\n"), ("utf-8", "\r")):
        await upload(server, text.replace("\n", end).encode(encoding), "Ours.txt", game="casting")
        (file,) = (await run(server, "download", "casting", name="Ours")).attachments
        assert (await file.read()).decode() == text
        await run(server, "remove", "casting", name="Ours")


async def test_the_most_editions_that_there_can_be_all_fit_the_lobby(server, folder):
    (folder := folder.with_name("casting")).mkdir()
    for number in range(editions.MOST_OFFERED):
        (folder / f"host-{number}.toml").write_text(QUESTIONS, encoding="utf-8")
    await server.restart(editions=folder.parent)
    for number in range(MOST_UPLOADS + 1):
        answer = await upload(server, QUESTIONS, game="casting", name=f"{number} @everyone **")
    assert "Make room" in answer.content
    await server.lobby(server.people[:1], game="casting")
    panel = private(await server.slash(server.mod, "game options", invite=server.bob))
    (menu,) = (one for one in controls(panel) if "edition" in one.get("placeholder", ""))
    assert len(menu["options"]) == 25
    assert controls(panel)[-1]["label"].startswith("Cancel")
    assert "@everyone" not in (await run(server, "list", "casting")).content


async def test_a_hosts_file_that_is_now_refused_is_reported_and_its_game_plays_on(server, folder):
    (folder / "ours.toml").write_text(TEXT, encoding="utf-8")
    await server.restart(editions=folder.parent)
    await run(server, "default", name="ours")
    (folder / "ours.toml").write_text(PRICED_ODEON, encoding="utf-8")
    await server.lobby(server.people[:2])
    assert "**ours** is not on offer" in server.public()[0].content
    for answer in (
        await run(server, "list"),
        private(await server.slash(server.mod, "game options")),
        private(await server.slash(server.mod, "game options", choose="edition ours")),
    ):
        assert "**ours** cannot be played" in answer.content
        assert "board.4.amount" in answer.content
        assert folder.parent.parent.name not in answer.content.replace("\\", "")

    services, pinned = server.bot.services, read_edition(PRICED_ODEON).model_dump(mode="json")
    with server.bot_scope():  # as a release without the check would have
        async with services.tables.change((await server.table()).id) as change:
            await services.lobbies.set_edition(change, "ours", pinned)
    await server.slash(server.mod, "game start")
    await server.restart(editions=folder.parent)
    await server.play_as(Greedy().choose, 3)
    loaded = await server.loaded()
    assert loaded.table.moves >= 3
    assert loaded.rules.edition.board[4].amount == 400_000


async def test_retention_deletes_an_edition_with_its_last_game(server):
    def kept():
        with closing(sqlite3.connect(server.database)) as db:
            rows = db.execute("SELECT content FROM editions").fetchall()
        return sorted(json.loads(content)["prices"]["starting_cash"] for (content,) in rows)

    await upload(server)
    await server.lobby(edition="Rich")
    now = seconds(server.bot.services.clock)
    await retention.prune(server.bot.store, now - 60)
    assert kept() == [750_000, 2_000_000]
    await retention.prune(server.bot.store, now + 60)
    assert kept() == [2_000_000]
    await server.slash(server.mod, "game cancel")
    await retention.prune(server.bot.store, now + 60)
    assert kept() == []
    assert await names(server) == ["as bundled", "Rich"]


@pytest.mark.parametrize("title", ["Наш фильм", "Наш фильм.toml"])
async def test_an_upload_is_named_by_the_title_that_discord_keeps(server, monkeypatch, title):
    cdn = server.env.backend.cdn
    store = cdn.store_attachment
    monkeypatch.setattr(
        cdn, "store_attachment", lambda *args, **named: store(*args, **named) | {"title": title}
    )
    answer = await upload(server, filename="8f3a1c.toml")
    assert "**Наш фильм** is ready" in answer.content


async def test_an_upload_is_refused_in_the_moderators_language(server, made_up):
    made_up.allow("Rich.toml", "oscars")
    refusal = await upload(server, TEXT.replace("oscars = 6", "oscars = 0"))
    assert "oscars\\: it must be 1 or more." in in_english(refusal.content)
