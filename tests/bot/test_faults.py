"""What can go wrong on the host and in our own code."""

from dataclasses import replace

import pytest

from bot.app import create_bot
from bot.movie_maker import MovieMakerGame
from bot.store import StoreError
from bot.tables.service import MOST_GAMES
from bot.ui.throttle import BURST
from tests.bot.club import labels, press, private, quiet, said
from tests.bot.mishaps import (
    invite_bot,
    references,
    remove_bot,
    roll,
    tamper,
    timed_out,
    until_warned,
)


async def read_only(club, on):
    await club.bot.store._connection.execute(f"PRAGMA query_only = {on}")


@pytest.mark.parametrize("hours", [3, 5], ids=["before the deadline", "past it"])
async def test_a_move_at_another_table_does_not_hide_a_spell_of_no_saving(club, caplog, hours):
    other = club.guild.create_text_channel("other")
    await club.start()
    await until_warned(club)
    await club.start(channel=other)
    await read_only(club, True)
    assert "nobody's time is running" in said(await roll(club))
    await club.wait(hours=hours)
    await read_only(club, False)
    await roll(club, other)
    await club.wait(minutes=6)
    await club.wait(hours=3)
    assert not timed_out(club)
    references(caplog)


async def test_while_nothing_can_be_saved_players_are_told_and_no_time_runs(club, caplog):
    await club.start()
    await club.wait(hours=11)
    await read_only(club, True)
    assert "cannot save" in await club.unchanged_by(roll(club))
    await club.wait(hours=2)
    await read_only(club, False)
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


async def test_an_unreadable_row_stops_no_other_tables_clock(club, caplog):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start(channel=other)
    tamper(club, "UPDATE tables SET house = '{' WHERE id = 1")
    await club.wait(hours=12)
    assert "reminder" in club.last(other).content
    assert [table for table, _ in references(caplog)] == ["1"]


@pytest.fixture
async def sound(club):
    """The channel of a second game. The first cannot be opened."""
    await club.start()
    await club.play_by_default(3)
    await club.start(channel=(other := club.guild.create_text_channel("other")))
    tamper(club, "UPDATE tables SET snapshot = '' WHERE id = 1")
    tamper(club, "UPDATE log SET action = '{}' WHERE table_id = 1 AND action IS NOT NULL")
    return other


async def test_a_broken_game_does_not_stop_an_erasure(club, sound, caplog):
    asked = private(await press(club.ann, private(await club.slash(club.ann, "privacy")), "Erase"))
    assert "all erased" in said(await press(club.ann, asked, "Erase everything"))
    assert "nothing about you" in said(await club.slash(club.ann, "privacy"))
    assert (await club.table(sound)).members[0].open
    assert references(caplog)


async def test_a_broken_game_does_not_stop_the_others_coming_back(club, sound, caplog):
    remove_bot(club)
    await club.env.settle()
    await invite_bot(club)
    assert "I am back" in club.last(sound).content
    assert references(caplog)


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
