"""What keeps a long game cheap: checkpoints, the log's pages, and reading only some texts."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.hosting.log_check import check_logs
from bot.messages.text import pages
from bot.registry import GAMES
from bot.store import Entry, files
from bot.store.database import Store
from bot.tables.log import narration, replay
from bot.tables.log.log_size import LOG_PAGE
from engine.movie_maker import Greedy
from tests.bot.db_files import sql
from tests.bot.faults import run_sql
from tests.bot.sim_server import controls, press, private, private_text

RELEASED = Path(__file__).parents[3] / "releases" / "0.1.0" / "backlot.db"


@pytest.fixture
async def long_game(server):
    """Movie Maker after 90 moves. Returns the state after each, by log number."""
    await server.start()
    await server.play_as(Greedy().choose, 90)
    loaded = await server.loaded()
    moves = replay.standing(await server.bot.services.history.entries(loaded.table))
    states = list(replay.states(loaded, moves))[1:]
    return {move.number: state for move, state in zip(moves, states, strict=True)}


async def rewind(server, moves):
    """Returns the log number that the game went back to."""
    asked = private(await server.slash(server.mod, "mod rewind", moves=moves))
    await press(server.mod, asked, "Rewind")
    return sql(server.database, "SELECT back_to FROM log ORDER BY number DESC LIMIT 1")[0][0]


def checkpoints(server):
    return [number for (number,) in sql(server.database, "SELECT number FROM checkpoints")]


async def test_a_rewind_reads_nothing_before_its_checkpoint(server, long_game):
    assert checkpoints(server) == [20, 40, 60, 80]
    run_sql(server, "UPDATE log SET action = 'unreadable' WHERE number BETWEEN 2 AND 80")
    back_to = await rewind(server, 1)
    assert (await server.loaded()).state == long_game[back_to]


async def test_checkpoints_of_moves_that_were_taken_back_are_not_used(server, long_game):
    back_to = await rewind(server, 25)
    assert max(checkpoints(server)) <= back_to
    await server.play_by_default(3)
    await rewind(server, 1)
    assert await check_logs(server.database, GAMES) == {1: None}


@pytest.mark.parametrize(
    "damage", ["DELETE FROM checkpoints", "UPDATE checkpoints SET state = x'00'"]
)
async def test_missing_or_damaged_checkpoints_are_made_again(server, long_game, damage):
    run_sql(server, damage)
    back_to = await rewind(server, 1)
    assert (await server.loaded()).state == long_game[back_to]
    run_sql(server, "UPDATE log SET action = 'unreadable' WHERE number BETWEEN 2 AND 60")
    back_to = await rewind(server, 1)
    assert (await server.loaded()).state == long_game[back_to]


async def test_checkpoints_go_when_the_game_ends(server, long_game):
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    assert checkpoints(server) == []


@pytest.mark.parametrize("seed", range(5))
async def test_reading_backwards_finds_the_moves_that_stand(tmp_path, seed):
    random, entries = Random(seed), []
    for number in range(1, 400):
        kind = random.choices(["move", "note", "undo"], [8, 1, 1])[0]
        undone = replay.standing(entries)[-random.choice([1, 1, 1, 2, 30]) :]
        back_to = undone[0].number - 1 if undone and kind == "undo" else None
        action = "{}" if kind == "move" else None
        entries.append(Entry(1, number, 0, action=action, back_to=back_to, named=[]))
    async with Store(Path(shutil.copy(RELEASED, tmp_path)), "scratch") as store:
        sql(store.path, "DELETE FROM log")
        async with store.transaction() as db:
            await db.log.append(entries)
        found = [move async for move in replay.standing_backwards(store, 1, len(entries))]
    assert found[::-1] == replay.standing(entries) != []


async def whole_log(server):
    """The pages that narrating every entry gives, oldest first."""
    loaded = await server.loaded()
    entries = await server.bot.services.history.entries(loaded.table)
    lines = [line for entry in entries for line in narration.entry_lines(loaded, entry)]
    return pages(lines, LOG_PAGE)


async def turn_pages(server, page, label):
    """This page's text and those that follow, pressing a button until it is disabled."""
    texts = [page.content]
    while not next(c for c in controls(page) if c["label"] == label).get("disabled"):
        page = private(await press(server.ann, page, label))
        texts.append(page.content)
    return texts, page


@pytest.mark.parametrize("history", ["plain", "from an older release", "with a longer name"])
async def test_paging_back_gives_every_page_with_its_number(server, long_game, history):
    if history == "with a longer name":
        newcomer = server.member("*" * 32)
        await server.slash(
            server.mod, "mod replace", player=server.bob, newcomer=newcomer, confirm=True
        )
    if history == "from an older release":
        run_sql(server, "UPDATE tables SET log_size = 'null'")
    book = await whole_log(server)
    newest = private(await server.slash(server.ann, "game log"))
    texts, _ = await turn_pages(server, newest, "Earlier")
    assert len(book) >= 4
    assert texts[::-1] == [
        f"{text}\n-# Page {number} of {len(book)}" for number, text in enumerate(book, 1)
    ]


async def test_paging_on_from_the_first_page_misses_no_line(server, long_game):
    book = await whole_log(server)
    newest = private(await server.slash(server.ann, "game log"))
    _, first = await turn_pages(server, newest, "Earlier")
    texts, _ = await turn_pages(server, first, "Later")
    shown = iter(line for text in texts for line in text.splitlines())
    assert all(line in shown for line in "\n".join(book).splitlines())
    numbers = [int(re.search(r"Page (\d+) of", text)[1]) for text in texts]
    assert numbers == list(range(1, len(book) + 1))


async def test_a_film_reads_only_the_texts_that_it_shows(server):
    await server.start(game="lca")
    for command, options in [
        ("title", {"title": "Harbour Lights"}),
        ("scene", {"name": "The docks"}),
        ("support", {"name": "Thug", "occupation": "docker"}),
        ("narrate", {"words": "Fog rolls in."}),
        ("call", {"character": "Thug", "attribute": "Body", "reason": "to jump"}),
        ("answer", {}),
        ("fight start", {"fighters": "Thug"}),
        ("scene", {"name": "The ship"}),
    ]:
        await server.slash(server.mod, f"lca {command}", **options)
    loaded = await server.loaded()
    assert set(loaded.texts.values()) == {"Harbour Lights", "The ship", "Thug", "docker"}
    log = private_text(await server.slash(server.ann, "game log"))
    assert [text for text in ("The docks", "Fog rolls in.", "to jump") if text not in log] == []


async def test_an_upgrade_keeps_which_undo_a_player_has_had(tmp_path):
    """Format 3 counted the moves that stood. Format 4 names the last of them."""
    path = Path(shutil.copy(RELEASED, tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM log")
        log = [(1, None, None), (2, "{}", None), (3, "{}", None), (4, None, 2), (5, "{}", None)]
        db.executemany(
            "INSERT INTO log (table_id, at, number, action, back_to) VALUES (1, 0, ?, ?, ?)", log
        )
        db.execute("UPDATE seats SET undid = CASE seat WHEN 0 THEN 2 WHEN 1 THEN 0 ELSE -1 END")
    async with Store(path) as store, store.transaction() as db:
        table = await db.tables.get(1)
    assert files.format_of(path) > 3
    assert [member.undid_to for member in table.members[:3]] == [5, 0, -1]
