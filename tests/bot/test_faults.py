"""What can go wrong on a server, on the host and in our own code. The network has its own file."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.app import create_bot
from bot.movie_maker import MovieMakerGame
from bot.store import StoreError
from bot.tables.service import MOST_GAMES
from bot.ui.throttle import BURST
from tests.bot.club import labels, press, private, quiet, said


def requests(club, method=None):
    mine = (one for one in club.env.http_requests if one.path.startswith("/channels/"))
    return [one for one in mine if method in (None, one.method)]


def allow(club, **permissions):
    granted, denied = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(club.bot.user.id, 1, granted.value, denied.value)
    club.env.backend.set_overwrite(club.channel.id, overwrite)


def tamper(club, sql):
    with closing(sqlite3.connect(club.database)) as db, db:
        db.execute(sql)


def references(caplog):
    """The faults that have been logged, by table and reference. They are then forgiven."""
    found = re.findall(r"Table (\d+): Fault (\w+)", caplog.text)
    caplog.get_records("call").clear()
    return found


async def roll(club, channel=None):
    return await (await club.awaited(channel)).slash(channel or club.channel, "roll")


async def in_a_thread(club):
    await club.slash(club.mod, "game new", thread=True)
    (thread,) = club.channel.threads
    for person in club.people[:2]:
        await person.slash(thread, "game join")
    await club.mod.slash(thread, "game start")
    return thread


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
    await club.wait(hours=12)
    await club.wait(hours=8)
    backend, tried, before = club.env.backend, len(requests(club)), await club.table()
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(days=2)
    assert (len(requests(club)), (await club.table()).moves) == (tried, before.moves)
    guild = backend.get_guild(club.guild.id)
    joined = serializers.guild_create_payload(backend, guild)
    del joined["unavailable"]  # which Discord sends only after an outage
    backend.emit("GUILD_CREATE", joined)
    await club.env.settle()
    await club.wait(hours=11)
    assert ("I am back" in club.last().content, labels(club.last())[0]) == (True, "Roll")
    assert (await club.table()).moves == before.moves


async def test_while_nothing_can_be_saved_players_are_told_and_no_time_runs(club, caplog):
    async def read_only(on):
        await club.bot.store._connection.execute(f"PRAGMA query_only = {on}")

    await club.start()
    await club.wait(hours=11)
    await read_only(True)
    assert "cannot save" in await club.unchanged_by(roll(club))
    await club.wait(hours=2)
    await read_only(False)
    await club.wait(hours=11)
    assert "reminder" not in club.last().content
    quiet(await roll(club))
    assert "readonly" in caplog.text
    references(caplog)


@pytest.mark.parametrize(
    "damage",
    [
        "substr(snapshot, 1, 99)",
        "NULL",
        "CAST(x'ff' AS TEXT)",
        "replace(snapshot, '\"cash\":', '\"cash\":1')",
    ],
)
async def test_a_damaged_snapshot_is_rebuilt_from_the_log(club, caplog, damage):
    await club.start()
    await club.play_by_default(9)
    sound = await club.session()
    tamper(club, f"UPDATE tables SET snapshot = {damage}")
    await club.slash(club.ann, "game status")
    assert (await club.table()).snapshot == sound.table.snapshot
    assert ("its log is replayed" in caplog.text, sound.state.chance.key in caplog.text) == (
        True,
        False,
    )


async def test_a_game_that_cannot_be_opened_pauses_harms_no_other_and_can_be_ended(club, caplog):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.play_by_default(3)
    person = await club.awaited()
    await club.start(channel=other)
    tamper(club, "UPDATE tables SET snapshot = '' WHERE id = 1")
    tamper(club, "UPDATE log SET action = '{}' WHERE table_id = 1 AND action IS NOT NULL")
    apology = said(await club.slash(person, "roll"))
    await club.wait(hours=12)
    (_, first), (table, second) = references(caplog)
    assert (first in apology, second in club.last().content, table) == (True, True, "1")
    assert "reminder" in club.last(other).content
    await press(club.mod, private(await club.slash(club.mod, "mod end")), "End the game")
    assert len(references(caplog)) == 3
    assert "lobby is open" in said(await club.slash(club.mod, "game new"))


class Faulty(MovieMakerGame):
    """A game with a bug in its pictures and another in its computer player."""

    def __init__(self):
        super().__init__()
        self.players = {"strong": lambda rules, random: self}

    def choose(self, view, decision):
        raise ZeroDivisionError

    def illustrate(self, view, words, events):
        raise ZeroDivisionError


async def test_a_picture_that_fails_is_replaced_by_text(club, caplog):
    await club.start()
    club.bot.shelf.games = {"movie-maker": Faulty()}
    await roll(club)
    ((_, reference),) = references(caplog)
    assert all(part in club.last().content for part in ("rolls", "cards left", reference))
    assert (club.last().attachments, bool(labels(club.last()))) == ([], True)


async def test_a_computer_that_fails_keeps_the_persons_move_and_pauses_the_game(club, caplog):
    await club.lobby([club.ann])
    await club.slash(club.mod, "game options", computers=1)
    await club.slash(club.mod, "game start")
    games, club.bot.shelf.games = club.bot.shelf.games, {"movie-maker": Faulty()}
    while not (table := await club.table()).halt:
        await club.play_by_default(1)
    assert table.members[0].last_move == table.moves - 1
    assert any(one in club.last().content for _, one in references(caplog))
    club.bot.shelf.games = games
    await club.slash(club.mod, "mod resume")
    assert await club.awaited() is club.ann


async def test_a_flood_of_clicks_is_refused_for_a_moment_and_for_that_person_alone(club):
    answers = [said(await club.slash(club.ann, "mygames")) for _ in range(BURST + 1)]
    assert ["a lot of clicks" in one for one in answers[-2:]] == [False, True]
    assert "no games" in said(await club.slash(club.bob, "mygames"))
    await club.env.advance_time(2)
    assert "no games" in said(await club.slash(club.ann, "mygames"))


async def test_a_server_that_is_full_of_games_is_refused_another(club):
    await club.lobby()
    table = await club.table()
    async with club.bot.store.transaction() as db:
        for channel_id in range(1, MOST_GAMES):
            await db.tables.add(replace(table, channel_id=channel_id))
    assert "500 games at once" in said(await club.slash(club.mod, "game new", thread=True))
    assert not club.channel.threads


async def test_commands_are_sent_only_when_they_differ(club):
    def sent():
        return sum(one.method == "PUT" for one in club.env.http_requests)

    await club.restart()
    assert sent() == 1
    next(iter(club.env.backend.commands[None].values()))["description"] = "An older one"
    await club.restart()
    assert sent() == 2


async def test_a_bot_that_never_connected_closes(tmp_path):
    bot = create_bot(tmp_path / "idle.db")
    await bot.store.open()
    await bot.close()
    with pytest.raises(StoreError, match="closed"):
        await bot.outbox.catch_up()
