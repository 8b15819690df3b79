"""Every release's database and exports still open, and its commands and buttons still exist."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.cli import main
from bot.commands import all_routes
from bot.hosting.log_check import check_logs
from bot.messages.controls import Prompt
from bot.registry import GAMES, PACKAGES
from bot.store import files
from bot.store.database import Store
from engine.movie_maker import Edition
from tests.bot.db_files import sql
from tests.bot.lca.screenplay.readers import Page
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import choose, controls, labels, press, private, private_text
from tests.releases.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backlot.db"))
RENAMED = {  # since release 0.2.0
    "keepsakes": "player_records",
    "pulse": "uptime",
    "stoppages": "blocked_channels",
    "timers": "timers_to_upgrade",
}
# These get the answer to an unknown button. No prompt of a stored game has one.
RETIRED_ROUTES = {
    "game.log",
    "lca.wrap",
    "lca.wrap-ask",
    "notify.offset",
    "rail.charter",
    "rail.look-on",
}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


async def in_english(server, person, command):
    """A command's answer, though the release may have stored another language for its user."""
    await server.slash(person, "notify", language="en")
    return private_text(await server.slash(person, command))


@pytest.fixture
def simcord_bot(release, tmp_path):
    return create_bot(shutil.copy(release / "backlot.db", tmp_path))


def test_nothing_was_removed_from_the_public_api(release):
    promised = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    retired = tuple(f"button {name} takes" for name in RETIRED_ROUTES)
    assert {line for line in promised if not line.startswith(retired)} - surface() == set()


def test_every_button_of_a_stored_prompt_has_its_route(release, tmp_path):
    with closing(sqlite3.connect(shutil.copy(release / "backlot.db", tmp_path))) as db:
        stored = db.execute("SELECT prompt FROM posts WHERE prompt NOTNULL").fetchall()
    rows = (row for (prompt,) in stored for row in Prompt.read(prompt).rows)
    used = {control.custom_id.partition(":")[0] for row in rows for control in row}
    assert set() < used <= {route.name for route in all_routes(PACKAGES)}


def test_the_exports_verify_and_are_drawn(release, tmp_path):
    exports = sorted(release.glob("*.json"))
    assert len(exports) >= 8
    for export in exports:
        assert main(["render", str(export), "-o", str(tmp_path / "picture.png")]) == 0
        assert main(["verify", str(export)]) == export.stem.endswith("-playing")


async def move_table_here(server, table_id):
    """Move a table to this simulated server, whose ids differ from the one it was played on."""
    server.channel = server.guild.create_text_channel(f"table-{table_id}")
    async with server.bot.store.transaction() as db:
        table = await db.tables.get(table_id)
        members = (
            replace(member, user_id=new.id)
            for member, new in zip(table.members, server.people, strict=False)
        )
        moved = replace(
            table, guild_id=server.guild.id, channel_id=server.channel.id, members=tuple(members)
        )
        await db.tables.save(moved)
        posts = await db.posts.with_prompts(table_id)
        for post in posts.values():
            await db.posts.mark_lost(post)
        await db.posts.redirect(table_id, server.channel.id)
    await server.env.settle()
    prompts = (Prompt.read(post.prompt) for post in posts.values())
    return moved, {
        control.custom_id for prompt in prompts for row in prompt.rows for control in row
    }


async def test_each_game_in_progress_opens_and_plays_on(release, server):
    faults = await check_logs(server.database, GAMES)
    assert set(faults.values()) == {None}
    games, server.interaction_ids = set(), count(1_000_000)  # the first ones are in the log
    for table_id in faults:
        table, old_buttons = await move_table_here(server, table_id)
        games.add(table.game)
        assert "Page" in private_text(await server.slash(server.ann, "game log"))
        await server.slash(server.ann, "game status")
        shown = {
            control["custom_id"] for message in server.public() for control in controls(message)
        }
        assert set() < old_buttons <= shown
        if table.game == "1825" and table.options["units"] == "3":
            for command, options in (("map", {"round": "SR1"}), ("history", {"of": "worth"})):
                looked = await server.slash(server.ann, f"1825 {command}", **options)
                assert private(looked).attachments
            assert "lays tile" in await in_english(
                server, await server.awaited_player(), "1825 turn"
            )
        await server.play_by_default(4)
        assert (await server.table()).moves > table.moves
    assert games >= {"movie-maker", "casting", "lca", "1825"}
    assert set((await check_logs(server.database, GAMES)).values()) == {None}
    assert "1825" in private_text(await server.slash(server.ann, "mygames"))


async def test_a_film_under_way_gains_posts_and_the_spotlight(release, server):
    ((table_id,),) = sql(
        server.database, "SELECT id FROM tables WHERE game = 'lca' AND status = 'playing'"
    )
    await move_table_here(server, table_id)
    film = (await server.loaded()).state.film
    gm = server.people[film.gm]
    if film.fight:
        await server.slash(gm, "lca fight end")
    assert (await server.loaded()).state.film.spotlight == ()
    await server.slash(gm, "lca narrate", words="Years pass.")
    assert (await server.loaded()).state.film.spotlight == tuple(film.players) != ()
    await server.slash(server.people[film.players[0]], "lca say", words="I am back.")
    assert any("> I am back." in message.content for message in server.public())
    assert set((await check_logs(server.database, GAMES)).values()) == {None}


async def test_games_that_were_over_are_in_the_history(release, server):
    await move_server_here(server)
    page = private(await server.slash(server.ann, "game history"))
    assert (page.content.count(", won by **"), page.content.count(" players · ")) == (3, 4)
    casting = private(await server.slash(server.ann, "game history", game="casting"))
    game = private(await choose(server.ann, casting, "Open a game", ""))
    assert game.content.count(" · $") == 4
    assert private(await press(server.ann, game, "Replay")).attachments[0].filename.endswith(".gif")
    compared = private_text(await server.slash(server.ann, "stats", versus=server.bob))
    assert compared.count("1 game together") == 3


async def test_a_film_that_was_over_has_a_screenplay(release, server):
    await move_server_here(server)
    films = private(await server.slash(server.ann, "game history", game="lca"))
    film = private(await choose(server.ann, films, "Open a game", ""))
    _, page, _ = private(await press(server.ann, film, "Export")).attachments
    html = (await page.read()).decode()
    assert ("<title>Harbour Lights</title>" in html, html.count("<img")) == (True, 1)
    assert Page(html).story == ["A fight breaks out between Captain Storm, Thug 1 and Thug 2."]


def rows_in(database):
    with closing(sqlite3.connect(f"file:{database}?mode=ro&immutable=1", uri=True)) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in names}


async def test_an_upgrade_keeps_every_row_and_a_copy_to_go_back_to(release, tmp_path):
    database = Path(shutil.copy(release / "backlot.db", tmp_path))
    before, old_format = rows_in(database), files.format_of(database)
    async with Store(database):
        pass
    assert files.format_of(database) == files.FORMAT
    renamed = RENAMED if old_format <= 14 else {}
    kept = {renamed.get(name, name): rows for name, rows in before.items() if name != "downtimes"}
    assert kept.items() <= rows_in(database).items()
    copies = {copy.name: rows_in(copy) for copy in tmp_path.glob("*.format-*.db")}
    assert copies == (
        {f"backlot.format-{old_format}.db": before} if old_format < files.FORMAT else {}
    )


async def move_server_here(server):
    """Give the stored server, its people and its channels this simulated one's ids.

    Returns the channels, by the id of their table.
    """
    with closing(sqlite3.connect(server.database)) as db, db:
        people = {person.name: person.id for person in (*server.people, server.mod)}
        seated = db.execute("SELECT user_id, name FROM seats WHERE user_id")
        ids = {"user_id": {old: people[name] for old, name in seated}, "channel_id": {}}
        ids["guild_id"] = {db.execute("SELECT guild_id FROM tables").fetchone()[0]: server.guild.id}
        channels = {}
        for table_id, old in db.execute("SELECT id, channel_id FROM tables").fetchall():
            channels[table_id] = server.guild.create_text_channel(f"table-{table_id}")
            ids["channel_id"][old] = channels[table_id].id
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        for name, column in db.execute(columns).fetchall():
            # By way of negatives, since an old id may be another's new one.
            for old, new in ids.get(column, {}).items():
                db.execute(f"UPDATE {name} SET {column} = ? WHERE {column} = ?", (-new, old))
            if column in ids:
                db.execute(f"UPDATE {name} SET {column} = abs({column})")
    await server.restart()
    return channels


async def test_what_hangs_on_games_is_kept(release, server):
    channels = await move_server_here(server)
    server.channel = channels[5]
    assert "roll" in private_text(await server.slash(server.cleo, "orders")).lower()
    assert (await server.table()).members[2].orders
    assert "Europe/London" in private_text(await server.slash(server.cleo, "notify"))
    if release.name == "0.1.0":
        return

    server.channel = channels[9]
    rich = json.loads((release / "movie-maker-over.json").read_bytes())["edition"]
    rich["prices"]["starting_cash"] = 2_000_000
    assert (await server.loaded()).rules.edition == Edition.read(rich)
    editions = await server.slash(server.mod, "mod edition list", game="movie-maker")
    assert "Rich" in private_text(editions)

    server.channel = channels[10]
    assert "Watch Bob's trains" in private_text(await server.slash(server.ann, "game notes"))
    plans = [await in_english(server, one, "1825 plan") for one in server.people[:3]]
    assert sum("is queued for stock round 2" in text for text in plans) == 1

    assert "Spring Cup" in private_text(await server.slash(server.ann, "season standings"))
    assert "Casting" in private_text(await server.slash(server.dev, "game find"))


async def test_a_season_in_progress_plays_on_to_its_champion(release, server):
    if release.name == "0.1.0":
        pytest.skip("0.1.0 had no seasons")
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute("UPDATE seasons SET channel_id = ?", (server.channel.id,))
    cup = Cup(server)
    cup.people = server.people[:4]
    await cup.finish((await move_server_here(server))[11])
    for round_ in ("round 2", "round 3", "final"):
        (thread,) = cup.threads(round_)
        await cup.finish(thread)
    assert await cup.points() == {"Ann": 0, "Bob": 60, "Cleo": 120, "Dev": 180}
    assert "champion" in private_text(await server.slash(server.ann, "season standings"))


async def test_what_each_person_has_of_their_own_is_kept(release, server):
    if release.name in ("0.1.0", "0.2.0"):
        pytest.skip("0.3.0 was the first to store these")
    channels = await move_server_here(server)
    assert "Deutsch" in private_text(await server.slash(server.bob, "notify"))
    assert sql(server.database, "SELECT user_id FROM followers") == [(server.dev.id,)]
    assert labels(private(await server.slash(server.cleo, "practice"))) == ["Roll"]
    server.channel = channels[12]
    assert (await server.table()).vote
    assert (await server.loaded()).say.code == "fr"
