"""Automatic moves that go on in the background: play-outs, and replies that are slow to come."""

import os
import re
import shutil
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.bench.bot_process import BotProcess
from bot.bench.seeding import ComputerGame, leave_one_person
from bot.privacy.eraser import ERASED
from bot.registry import GAMES
from bot.store import Status
from bot.store.database import Store
from bot.thinking import worker
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.network_harness import MODERATOR, first_roll, pool_occupied, seeded_harness
from tests.bot.sim_server import labels, press

NOTICE = "Nobody is left at the table, so the computers play the game out."


@asynccontextmanager
async def solo_game(folder, game="movie-maker"):
    """A harness whose first table is of one person and computers. The second is of people."""
    folder.mkdir(exist_ok=True)
    start = ComputerGame(GAMES[game], 3, "solo", {}, moves=0), 0
    async with seeded_harness(folder, [start, first_roll()]) as harness:
        await leave_one_person(harness.database, harness.tables[:1])
        yield harness


async def said(harness, words):
    messages = harness.tables[0].channel.messages
    assert await harness.discord.until(
        lambda: any(words in message.text for message in messages.values()), 120
    )


async def resign(harness):
    table = harness.tables[0]
    await harness.discord.command(table.awaited[0], table.channel, "game", "resign", confirm=True)
    await said(harness, NOTICE)


async def stored(harness):
    """The solo table, and its log."""
    async with Store(harness.database) as store, store.transaction() as db:
        table_id = harness.tables[0].id
        return await db.tables.get(table_id), await db.log.entries(table_id)


async def moves_when_over(harness):
    await said(harness, "The seed of")
    _, entries = await stored(harness)
    return [(entry.seat, entry.action) for entry in entries if entry.action]


async def undisturbed_moves(folder):
    async with solo_game(folder) as harness, harness.running_bot():
        await resign(harness)
        return await moves_when_over(harness)


@pytest.mark.parametrize("game", ["movie-maker", "1825"])
async def test_a_resignation_is_posted_before_any_computer_has_thought(tmp_path, game):
    async with solo_game(tmp_path, game) as harness, harness.running_bot():
        async with pool_occupied(harness.bot):
            await resign(harness)
            _, entries = await stored(harness)
        assert [entry.made_by for entry in entries[1:]] == ["person"]


async def test_a_play_out_posts_only_its_notice_and_its_end(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot():
        await resign(harness)
        assert len(await moves_when_over(harness)) > 100
    *_, notice, end = harness.tables[0].channel.messages.values()
    assert notice.text.endswith(NOTICE)
    assert "The seed of" in end.text


async def test_another_table_moves_while_a_play_out_waits_to_think(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot(), pool_occupied(harness.bot):
        await resign(harness)
        await harness.roll(1)
        await harness.until(lambda: harness.pictures(1))


async def test_a_pause_does_not_wait_for_a_play_out_and_changes_none_of_its_moves(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot():
        async with pool_occupied(harness.bot):
            await resign(harness)
            await harness.moderate("pause")
            await said(harness, "paused the game")
        await harness.discord.until_quiet(0.2)
        _, entries = await stored(harness)
        assert "computer" not in [entry.made_by for entry in entries]
        await harness.moderate("resume")
        assert await moves_when_over(harness) == await undisturbed_moves(tmp_path / "other")


async def test_a_moderator_stops_a_play_out_at_once(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot(), pool_occupied(harness.bot):
        await resign(harness)
        asked = await harness.moderate("end")
        await harness.until(lambda: asked.replies)
        await harness.discord.press(MODERATOR, asked.replies[0], asked.replies[0].controls[0])
        await said(harness, "The seed of")
        table, _ = await stored(harness)
    assert table.status is Status.STOPPED
    assert not table.thinking


async def test_an_erasure_does_not_wait_for_a_play_out_which_brings_no_name_back(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot():
        person = harness.tables[0].awaited[0]
        async with pool_occupied(harness.bot):
            await resign(harness)
            assert await harness.bot.services.erasure.erase(person.id, ERASED)
        await moves_when_over(harness)
    assert person.name not in repr(await stored(harness))


def children(pid, module):
    """The processes of a module that a process has started."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    started = (child for task in tasks for child in (task / "children").read_text().split())
    return [int(one) for one in started if module in Path(f"/proc/{one}/cmdline").read_text()]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_killing_the_bot_and_then_its_thinking_process_changes_no_move(tmp_path):
    async with solo_game(tmp_path) as harness:
        async with BotProcess(harness.discord, harness.database, cold=True) as bot:
            (thinker,) = children(bot.pid, worker.__name__)
            os.kill(thinker, signal.SIGSTOP)  # so that the kill falls in mid-thought
            try:
                await resign(harness)
                await bot.kill()
            finally:
                os.kill(thinker, signal.SIGCONT)
        assert (await stored(harness))[0].live
        async with BotProcess(harness.discord, harness.database, cold=True) as bot:
            os.kill(*children(bot.pid, worker.__name__), signal.SIGKILL)
            moves = await moves_when_over(harness)
    assert moves == await undisturbed_moves(tmp_path / "other")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs the program `false`")
async def test_a_table_whose_thinking_always_dies_is_paused_and_can_be_resumed(tmp_path):
    async with solo_game(tmp_path) as harness, harness.running_bot():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "executable", shutil.which("false"))
            await harness.bot.services.thinking_pool.start_processes(1)
            await resign(harness)
            await said(harness, "I hit a fault, so the game is paused")
        await harness.moderate("resume")
        await said(harness, "The seed of")


async def against_slow_computers(server):
    """Ann plays 1825 with two computers, whose replies no move of hers waits for."""
    server.bot.services.tables.patience = 0
    await server.lobby([server.ann], game="1825")
    await server.slash(server.mod, "game options", computers=2)
    await server.slash(server.mod, "game start")


async def test_slow_replies_follow_a_move_and_only_then_is_there_a_prompt(server):
    await against_slow_computers(server)
    before = len(server.sent())
    await server.slash(server.ann, "1825 pass")
    own, *replies = server.sent()[before:]
    assert "**Ann** passes" in own["content"]
    assert not own.get("components")
    assert "Computer" in replies[0]["content"]
    assert "Pass" in labels(server.last())


async def test_somebody_who_has_just_moved_is_not_pinged_by_slow_replies(server):
    await against_slow_computers(server)
    await server.slash(server.ann, "1825 pass")
    assert server.pinged(server.last()) == set()


async def test_an_undo_comes_between_a_move_and_its_slow_replies(server):
    await against_slow_computers(server)
    state = (await server.loaded()).state
    await server.bot.services.tables.background_moves.close()
    await server.slash(server.ann, "1825 pass")
    await server.slash(server.ann, "game undo")
    await server.restart()
    assert (await server.loaded()).state == state
    assert "Pass" in labels(server.last())


async def test_after_a_restart_slow_replies_are_made_and_their_player_is_pinged(server):
    await against_slow_computers(server)
    await server.bot.services.tables.background_moves.close()
    await server.slash(server.ann, "1825 pass")
    await server.restart()
    assert server.pinged(server.last()) == {server.ann.id}


async def test_somebody_who_comes_back_ends_a_play_out_and_is_shown_the_game(server):
    await server.start(2)
    await server.slash(server.mod, "mod replace", player=server.bob, confirm=True)
    await server.bot.services.tables.background_moves.close()
    await server.slash(server.mod, "mod replace", player=server.ann, confirm=True)
    before = server.last()
    await press(server.ann, server.last_with_button("I'm back"), "I'm back")
    await server.restart()
    assert await server.awaited_player() is server.ann
    assert any(message.attachments for message in server.since(before))


async def test_slow_replies_within_a_long_turn_give_its_player_no_more_time(server):
    game = await MovieMakerDriver(server).start(2, turns="long")
    await server.slash(server.mod, "mod replace", player=server.bob, confirm=True)
    await game.land("Production Card", "turk-logan")
    server.bot.services.tables.patience = 0
    (deadline,) = re.findall(r"<t:\d+:R>", server.last().content)
    await server.wait(hours=1)
    await press(server.ann, server.last(), "Auction it")
    assert deadline in server.last().content
