"""What can go wrong on a Discord server."""

import pytest

from tests.bot.club import labels, press, quiet, said
from tests.bot.mishaps import (
    allow,
    in_a_thread,
    invite_bot,
    remove_bot,
    requests,
    roll,
    timed_out,
    until_warned,
)


@pytest.mark.parametrize("thread", [False, True])
async def test_a_deleted_channel_is_given_up_and_its_starter_is_told_how_to_go_on(club, thread):
    doomed = await in_a_thread(club) if thread else club.guild.create_text_channel("doomed")
    if not thread:
        await club.start(channel=doomed)
    table = await club.table(doomed)
    club.env.backend.delete_channel(doomed.id)
    await club.env.settle()
    (told,) = club.dms(club.mod)
    assert "was deleted. Nothing is lost, and nobody's time is running" in told
    assert f"/mod move table:{table.id}" in told

    tried = len(requests(club))
    await club.wait(days=2)
    await club.restart()
    assert len(requests(club)) == tried
    assert "was deleted" in said(await club.slash(club.ann, "mygames"))
    await club.slash(club.mod, "mod move", table=str(table.id), channel=club.channel)
    assert (await club.table()).snapshot == table.snapshot
    quiet(await roll(club))
    assert "rolls" in club.last().content


async def test_a_reminder_finds_that_its_prompt_was_deleted(club):
    await club.start()
    await club.mod.delete(club.last())
    await club.wait(hours=12)
    assert labels(club.last())[0] == "Roll"


async def test_a_prompt_that_cannot_be_edited_in_an_archived_thread_is_sent_anew(club):
    thread = await in_a_thread(club)
    old = thread.last_message
    club.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083)
    await club.slash(club.mod, "mod pause", table="1")
    await club.slash(club.mod, "mod resume", table="1")
    assert (thread.last_message.id > old.id, labels(thread.last_message)[0]) == (True, "Roll")
    assert not club.dms(club.mod)


async def test_a_locked_thread_waits_until_it_is_unlocked(club):
    thread = await in_a_thread(club)
    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await club.wait(hours=12)
    assert "its thread is locked" in club.dms(club.mod)[0]
    moves = (await club.table(thread)).moves
    await club.wait(days=2)
    assert ((await club.table(thread)).moves, len(club.dms(club.mod))) == (moves, 1)
    club.env.backend.faults.clear()
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": False})
    await club.env.settle()
    assert "reminder" in thread.last_message.content


async def test_a_permission_taken_away_is_named_and_the_channel_catches_up_when_it_is_back(club):
    await club.start()
    allow(club, send_messages=False)
    assert "**Send Messages**" in said(await roll(club))
    assert "I may not post there" in said(await club.slash(club.mod, "mod games"))
    allow(club, send_messages=True)
    await club.env.settle()
    assert "rolls" in club.last().content
    assert "held up" not in said(await club.slash(club.mod, "mod games"))


async def test_without_attach_files_the_game_goes_on_in_words(club):
    await club.start()
    allow(club, attach_files=False)
    await roll(club)
    assert ("rolls" in club.last().content, club.last().attachments) == (True, [])
    assert "Attach Files" in club.last().content


@pytest.mark.parametrize(("times", "buttons"), [(1, True), (2, False)])
async def test_a_message_blocked_by_automod_still_calls_the_player(club, times, buttons):
    await club.lobby(club.people[:2])
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=200000, times=times)
    await club.slash(club.mod, "game start")
    assert club.pinged(club.last()) == {(await club.awaited()).id}
    assert ("/game status" in club.last().content, bool(labels(club.last()))) == (True, buttons)


async def test_a_private_answer_that_is_blocked_is_replaced(club):
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    assert "would not take my answer" in said(await club.slash(club.ann, "help"))


async def test_a_game_goes_on_without_a_player_and_a_starter_who_have_left_the_server(club):
    await club.start(2)
    gone = await club.awaited()
    (other,) = set(club.people[:2]) - {gone}
    await club.slash(gone, "notify", by="dm")
    await club.slash(other, "orders", preset="routine")
    for member in (gone, club.mod):
        club.guild.remove_member(member)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50278, times=None)
    await club.wait(days=2)
    quiet(await press(other, club.showing("Let the computer stand in"), "Let the computer"))
    assert (await club.table()).members[club.people.index(gone)].computer


async def test_games_wait_while_the_bot_is_removed_and_go_on_when_it_is_invited_back(club):
    await club.start()
    await until_warned(club)
    tried, before = len(requests(club)), await club.table()
    remove_bot(club)
    await club.env.settle()
    elsewhere = club.env.create_guild()
    traveller = elsewhere.add_member(club.ann.user)
    await traveller.slash(elsewhere.create_text_channel("chat"), "notify", zone="Europe/London")
    await club.wait(days=2)
    assert (len(requests(club)), (await club.table()).moves) == (tried, before.moves)
    await invite_bot(club)
    await club.wait(hours=11)
    assert ("I am back" in club.last().content, labels(club.last())[0]) == (True, "Roll")
    assert (await club.table()).moves == before.moves


@pytest.mark.parametrize("locked", [False, True])
async def test_being_shut_out_just_before_a_deadline_costs_nobody_their_turn(club, locked):
    place = await in_a_thread(club) if locked else club.channel
    if not locked:
        await club.start()
    await until_warned(club)

    async def shut(on):
        club.env.backend.faults.clear()
        if locked and on:
            club.env.inject_error(
                "*", f"/channels/{place.id}/*", status=403, code=160005, times=None
            )
        if locked:
            club.env.backend.edit_channel(place.id, {}, thread_metadata={"locked": on})
        else:
            allow(club, view_channel=not on)
        await club.env.settle()

    await shut(True)
    assert "nobody's time is running" in club.dms(club.mod)[0]
    await club.wait(hours=5)
    await shut(False)
    await until_warned(club)
    await club.wait(hours=3)
    assert not timed_out(club, place)
    await club.wait(hours=1)
    assert timed_out(club, place)


async def test_changes_that_cannot_mend_a_channel_cost_no_refusal(club):
    chat = club.guild.create_text_channel("chat")
    await club.start()
    allow(club, send_messages=False)
    await roll(club)
    tried = len(requests(club))
    club.env.backend.edit_channel(chat.id, {"topic": "News"})
    allow(club, send_messages=False, add_reactions=False)
    await club.env.settle()
    assert len(requests(club)) == tried


async def test_a_stoppage_is_tried_again_at_a_table_with_no_timers(club):
    await club.start()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await club.slash(club.mod, "mod pause")
    await club.wait(hours=1)
    assert any("paused the game" in message.content for message in club.public())


async def test_word_of_a_stoppage_outlasts_a_server_error(club):
    await club.start()
    club.env.inject_error("POST", "/users/@me/channels", status=503, code=0)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    await club.wait(days=2)
    assert len(club.dms(club.mod)) == 1


async def test_a_call_that_was_put_off_waits_quietly_at_a_stopped_table(club):
    for person in club.people:
        await club.slash(person, "notify", away=1)
    await club.start()
    allow(club, view_channel=False)
    await club.env.settle()
    await club.wait(days=1, minutes=1)  # it would never settle if the timer stayed due
    async with club.bot.store.transaction() as db:
        assert await db.timers.earliest() > club.bot.clock.now().timestamp()


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_prompt_that_cannot_be_edited_neither_retells_its_move_nor_pings_again(club, code):
    await club.start()
    await roll(club)
    old = club.last()
    club.env.inject_error("PATCH", f"/channels/{club.channel.id}/*", status=400, code=code)
    await club.slash(club.dev, "game status")
    (new,) = club.since(old)
    assert (labels(new), " rolls " in new.content, club.pinged(new)) == (labels(old), False, set())
