"""Faults on a Discord server: deleted channels, lost permissions, locked threads and so on."""

import re
from unittest.mock import patch

import pytest

from bot.tables.clocks import storage
from data.languages import languages
from tests.bot.faults import (
    channel_requests,
    invite_bot,
    remove_bot,
    roll,
    set_bot_permissions,
    start_in_thread,
    timed_out,
    wait_until_warned,
)
from tests.bot.language_check import PRIVATE
from tests.bot.sim_server import assert_accepted, labels, press, private_text


@pytest.mark.parametrize("thread", [False, True])
async def test_a_deleted_channel_is_given_up_and_its_starter_is_told_how_to_go_on(server, thread):
    deleted = (
        await start_in_thread(server) if thread else server.guild.create_text_channel("doomed")
    )
    if not thread:
        await server.start(channel=deleted)
    table = await server.table(deleted)
    server.env.backend.delete_channel(deleted.id)
    await server.env.settle()
    (told,) = server.dms(server.mod)
    assert "was deleted. Nothing is lost, and nobody's time is running" in told
    assert re.search(rf"</mod move:\d+> `table:{table.id}", told)

    tried = len(channel_requests(server))
    await server.wait(days=2)
    await server.restart()
    assert len(channel_requests(server)) == tried
    assert "was deleted" in private_text(await server.slash(server.ann, "mygames"))
    await server.slash(server.mod, "mod move", table=str(table.id), channel=server.channel)
    assert (await server.table()).snapshot == table.snapshot
    assert_accepted(await roll(server))
    assert "rolls" in server.last().content


async def test_a_reminder_finds_that_its_prompt_was_deleted(server):
    await server.start()
    await server.mod.delete(server.last())
    await server.wait(hours=12)
    assert labels(server.last())[0] == "Roll"


async def test_a_prompt_that_cannot_be_edited_in_an_archived_thread_is_sent_anew(server):
    thread = await start_in_thread(server)
    old = thread.last_message
    server.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083)
    await server.slash(server.mod, "mod pause", table="1")
    await server.slash(server.mod, "mod resume", table="1")
    assert (thread.last_message.id > old.id, labels(thread.last_message)[0]) == (True, "Roll")
    assert not server.dms(server.mod)


async def test_a_block_is_explained_in_the_language_of_whoever_is_told(server):
    with patch.dict(languages(), {PRIVATE.code: PRIVATE}):
        server.set_locale(server.mod, PRIVATE.code)
        thread = await start_in_thread(server)
        server.env.inject_error(
            "*", f"/channels/{thread.id}/*", status=403, code=160005, times=None
        )
        await server.wait(hours=12)
    assert PRIVATE("Its thread is locked.") in server.dms(server.mod)[0]


async def test_a_locked_thread_waits_until_it_is_unlocked(server):
    thread = await start_in_thread(server)
    server.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await server.wait(hours=12)
    assert "Its thread is locked" in server.dms(server.mod)[0]
    moves = (await server.table(thread)).moves
    await server.wait(days=2)
    assert ((await server.table(thread)).moves, len(server.dms(server.mod))) == (moves, 1)
    server.env.backend.faults.clear()
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": False})
    await server.env.settle()
    assert "reminder" in thread.last_message.content


async def test_a_permission_taken_away_is_named_and_the_channel_catches_up_when_it_is_back(server):
    await server.start()
    set_bot_permissions(server, send_messages=False)
    assert "**Send Messages**" in private_text(await roll(server))
    assert "I may not post there" in private_text(await server.slash(server.mod, "mod games"))
    set_bot_permissions(server, send_messages=True)
    await server.env.settle()
    assert "rolls" in server.last().content
    assert "held up" not in private_text(await server.slash(server.mod, "mod games"))


async def test_without_attach_files_the_game_goes_on_without_pictures(server):
    await server.start()
    set_bot_permissions(server, attach_files=False)
    await roll(server)
    assert ("rolls" in server.last().content, server.last().attachments) == (True, [])
    assert "Attach Files" in server.last().content


@pytest.mark.parametrize(("times", "buttons"), [(1, True), (2, False)])
async def test_a_message_blocked_by_automod_still_pings_the_player(server, times, buttons):
    await server.lobby(server.people[:2])
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=403, code=200000, times=times)
    await server.slash(server.mod, "game start")
    assert server.pinged(server.last()) == {(await server.awaited_player()).id}
    assert ("/game status" in server.last().content, bool(labels(server.last()))) == (True, buttons)


async def test_a_private_answer_that_is_blocked_is_replaced(server):
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    assert "would not take my answer" in private_text(await server.slash(server.ann, "help"))


async def test_a_game_goes_on_without_a_player_and_a_starter_who_have_left_the_server(server):
    await server.start(2)
    gone = await server.awaited_player()
    (other,) = set(server.people[:2]) - {gone}
    await server.slash(gone, "notify", by="dm")
    await server.slash(other, "orders", preset="routine")
    for member in (gone, server.mod):
        server.guild.remove_member(member)
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50278, times=None)
    await server.wait(days=2)
    assert_accepted(
        await press(other, server.last_with_button("Let the computer stand in"), "Let the computer")
    )
    assert (await server.table()).members[server.people.index(gone)].computer


async def test_games_wait_while_the_bot_is_removed_and_go_on_when_it_is_invited_back(server):
    await server.start()
    await wait_until_warned(server)
    tried, before = len(channel_requests(server)), await server.table()
    remove_bot(server)
    await server.env.settle()
    elsewhere = server.env.create_guild()
    ann_elsewhere = elsewhere.add_member(server.ann.user)
    await ann_elsewhere.slash(elsewhere.create_text_channel("chat"), "notify", zone="Europe/London")
    await server.wait(days=2)
    assert (len(channel_requests(server)), (await server.table()).moves) == (tried, before.moves)
    await invite_bot(server)
    await server.wait(hours=3)
    assert ("I am back" in server.last().content, labels(server.last())[0]) == (True, "Roll")
    assert (await server.table()).moves == before.moves


@pytest.mark.parametrize("locked", [False, True])
async def test_a_channel_blocked_just_before_a_deadline_costs_nobody_their_turn(server, locked):
    place = await start_in_thread(server) if locked else server.channel
    if not locked:
        await server.start()
    await wait_until_warned(server)

    async def set_blocked(on):
        server.env.backend.faults.clear()
        if locked and on:
            server.env.inject_error(
                "*", f"/channels/{place.id}/*", status=403, code=160005, times=None
            )
        if locked:
            server.env.backend.edit_channel(place.id, {}, thread_metadata={"locked": on})
        else:
            set_bot_permissions(server, view_channel=not on)
        await server.env.settle()

    await set_blocked(True)
    assert "nobody's time is running" in server.dms(server.mod)[0]
    await server.wait(hours=5)
    await set_blocked(False)
    await server.wait(hours=3)
    assert not timed_out(server, place)
    await server.wait(hours=1)
    assert timed_out(server, place)


async def test_changes_that_cannot_unblock_a_channel_cause_no_retry(server):
    chat = server.guild.create_text_channel("chat")
    await server.start()
    set_bot_permissions(server, send_messages=False)
    await roll(server)
    tried = len(channel_requests(server))
    server.env.backend.edit_channel(chat.id, {"topic": "News"})
    set_bot_permissions(server, send_messages=False, add_reactions=False)
    await server.env.settle()
    assert len(channel_requests(server)) == tried


async def test_a_blocked_channel_is_retried_at_a_table_with_no_timers(server):
    await server.start()
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=403, code=50013
    )
    await server.slash(server.mod, "mod pause")
    await server.wait(hours=1)
    assert any("paused the game" in message.content for message in server.public())


async def test_the_dm_about_a_blocked_channel_is_retried_after_a_server_error(server):
    await server.start()
    server.env.inject_error("POST", "/users/@me/channels", status=503, code=0)
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    await server.wait(days=2)
    assert len(server.dms(server.mod)) == 1


async def test_a_postponed_notification_does_not_stay_due_while_the_channel_is_blocked(server):
    for person in server.people:
        await server.slash(person, "notify", away=1)
    await server.start()
    set_bot_permissions(server, view_channel=False)
    await server.env.settle()
    await server.wait(days=1, minutes=1)  # it would never settle if the timer stayed due
    async with server.bot.store.transaction() as db:
        assert await storage.earliest(db) > server.bot.services.clock.now().timestamp()


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_prompt_that_cannot_be_edited_neither_repeats_its_move_nor_pings_again(
    server, code
):
    await server.start()
    await roll(server)
    old = server.last()
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/*", status=400, code=code)
    await server.slash(server.dev, "game status")
    (new,) = server.since(old)
    assert (labels(new), " rolls " in new.content, server.pinged(new)) == (
        labels(old),
        False,
        set(),
    )
