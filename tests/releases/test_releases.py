"""Every release's database and exports still open, and its commands and buttons still exist."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.cli import main
from bot.hosting.log_check import check_logs
from bot.messages.controls import Prompt
from bot.registry import GAMES
from tests.bot.sim_server import choose, controls, press, private, private_text
from tests.releases.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backlot.db"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def simcord_bot(release, tmp_path):
    return create_bot(shutil.copy(release / "backlot.db", tmp_path))


def test_nothing_was_removed_from_the_public_api(release):
    promised = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert set(promised) - surface() == set()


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
        if table.game == "1825":
            for command, options in (("map", {"round": "SR1"}), ("history", {"of": "worth"})):
                looked = await server.slash(server.ann, f"1825 {command}", **options)
                assert private(looked).attachments
            assert "lays tile" in private_text(
                await server.slash(await server.awaited_player(), "1825 turn")
            )
        await server.play_by_default(4)
        assert (await server.table()).moves > table.moves
    assert games >= {"movie-maker", "casting", "lca", "1825"}
    assert set((await check_logs(server.database, GAMES)).values()) == {None}
    assert "1825" in private_text(await server.slash(server.ann, "mygames"))


async def test_games_that_were_over_are_in_the_history(release, server):
    for table_id in (1, 2, 3, 4):
        await move_table_here(server, table_id)
    page = private(await server.slash(server.ann, "game history"))
    assert (page.content.count(", won by **"), page.content.count(" players · ")) == (3, 4)
    casting = private(await server.slash(server.ann, "game history", game="casting"))
    game = private(await choose(server.ann, casting, "Open a game", ""))
    assert game.content.count(" · $") == 4
    assert private(await press(server.ann, game, "Replay")).attachments[0].filename.endswith(".gif")
    compared = private_text(await server.slash(server.ann, "stats", versus=server.bob))
    assert compared.count("1 game together") == 3
