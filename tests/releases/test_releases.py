"""Every release's database and exports open whole, and its commands and buttons still exist."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.cli import main
from bot.hosting.audit import audit
from bot.registry import GAMES
from bot.ui.controls import Prompt
from tests.bot.club import controls, said
from tests.releases.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backlot.db"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def simcord_bot(release, tmp_path):
    return create_bot(shutil.copy(release / "backlot.db", tmp_path))


def test_nothing_has_left_the_public_surface(release):
    promised = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert set(promised) - surface() == set()


def test_the_exports_verify_and_are_drawn(release, tmp_path):
    exports = sorted(release.glob("*.json"))
    assert len(exports) >= 8
    for export in exports:
        assert main(["render", str(export), "-o", str(tmp_path / "picture.png")]) == 0
        assert main(["verify", str(export)]) == export.stem.endswith("-playing")


async def adopt(club, table_id):
    """Carry a table to this simulated server, whose ids differ from the one it was played on."""
    club.channel = club.guild.create_text_channel(f"table-{table_id}")
    async with club.bot.store.transaction() as db:
        table = await db.tables.get(table_id)
        members = (
            replace(one, user_id=new.id)
            for one, new in zip(table.members, club.people, strict=False)
        )
        moved = replace(
            table, guild_id=club.guild.id, channel_id=club.channel.id, members=tuple(members)
        )
        await db.tables.save(moved)
        homes = await db.posts.prompting(table_id)
        for home in homes.values():
            await db.posts.mark_lost(home)
        await db.posts.readdress(table_id, club.channel.id)
    await club.env.settle()
    prompts = (Prompt.read(home.prompt) for home in homes.values())
    return moved, {control.custom_id for one in prompts for row in one.rows for control in row}


async def test_each_game_in_progress_opens_and_plays_on(release, club):
    faults = await audit(club.database, GAMES)
    assert set(faults.values()) == {None}
    games, club.interaction_ids = set(), count(1_000_000)  # the first ones are in the log
    for table_id in faults:
        table, old_buttons = await adopt(club, table_id)
        games.add(table.game)
        assert "Page" in said(await club.slash(club.ann, "game log"))
        await club.slash(club.ann, "game status")
        shown = {one["custom_id"] for message in club.public() for one in controls(message)}
        assert set() < old_buttons <= shown
        if table.game == "1825":
            assert "lays tile" in said(await club.slash(await club.awaited(), "1825 turn"))
        await club.play_by_default(4)
        assert (await club.table()).moves > table.moves
    assert games >= {"movie-maker", "casting", "lca", "1825"}
    assert set((await audit(club.database, GAMES)).values()) == {None}
    assert "1825" in said(await club.slash(club.ann, "mygames"))
