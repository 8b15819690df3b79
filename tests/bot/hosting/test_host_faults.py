"""Faults on the host and in our own code: a read-only database, damaged rows, bugs and floods."""

from dataclasses import replace

import pytest

from bot.app import create_bot
from bot.handlers.throttle import BURST
from bot.movie_maker.game import MovieMakerGame
from bot.store import StoreError
from bot.tables.saving import MOST_GAMES
from tests.bot.faults import (
    invite_bot,
    remove_bot,
    roll,
    run_sql,
    take_logged_faults,
    timed_out,
    wait_until_warned,
)
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text


async def read_only(server, on):
    await server.bot.store._connection.execute(f"PRAGMA query_only = {on}")


@pytest.mark.parametrize("hours", [3, 5], ids=["before the deadline", "past it"])
async def test_a_move_at_another_table_does_not_hide_that_the_database_was_read_only(
    server, caplog, hours
):
    other = server.guild.create_text_channel("other")
    await server.start()
    await wait_until_warned(server)
    await server.start(channel=other)
    await read_only(server, True)
    assert "nobody's time is running" in private_text(await roll(server))
    await server.wait(hours=hours)
    await read_only(server, False)
    await roll(server, other)
    await server.wait(minutes=6)
    await server.wait(hours=3)
    assert not timed_out(server)
    take_logged_faults(caplog)


async def test_while_nothing_can_be_saved_players_are_told_and_no_time_runs(server, caplog):
    await server.start()
    await server.wait(hours=11)
    await read_only(server, True)
    assert "cannot save" in await server.unchanged_by(roll(server))
    await server.wait(hours=2)
    await read_only(server, False)
    await server.wait(hours=11)
    assert "reminder" not in server.last().content
    assert_accepted(await roll(server))
    assert "readonly" in caplog.text
    take_logged_faults(caplog)


@pytest.mark.parametrize(
    "damage",
    [
        "substr(snapshot, 1, 99)",
        "NULL",
        "CAST(x'ff' AS TEXT)",
        "replace(snapshot, '\"cash\":', '\"cash\":1')",
    ],
)
async def test_a_damaged_snapshot_is_rebuilt_from_the_log(server, caplog, damage):
    await server.start()
    await server.play_by_default(9)
    intact = await server.loaded()
    run_sql(server, f"UPDATE tables SET snapshot = {damage}")
    await server.slash(server.ann, "game status")
    assert (await server.table()).snapshot == intact.table.snapshot
    assert ("its log is replayed" in caplog.text, intact.state.chance.key in caplog.text) == (
        True,
        False,
    )


async def test_a_game_that_cannot_be_opened_pauses_harms_no_other_and_can_be_ended(server, caplog):
    other = server.guild.create_text_channel("other")
    await server.start()
    await server.play_by_default(3)
    person = await server.awaited_player()
    await server.start(channel=other)
    run_sql(server, "UPDATE tables SET snapshot = '' WHERE id = 1")
    run_sql(server, "UPDATE log SET action = '{}' WHERE table_id = 1 AND action IS NOT NULL")
    apology = private_text(await server.slash(person, "roll"))
    await server.wait(hours=12)
    (_, first), (table, second) = take_logged_faults(caplog)
    assert (first in apology, second in server.last().content, table) == (True, True, "1")
    assert "reminder" in server.last(other).content
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    assert len(take_logged_faults(caplog)) == 3
    assert "lobby is open" in private_text(await server.slash(server.mod, "game new"))


async def test_an_unreadable_row_stops_no_other_tables_clock(server, caplog):
    other = server.guild.create_text_channel("other")
    await server.start()
    await server.start(channel=other)
    run_sql(server, "UPDATE tables SET table_options = '{' WHERE id = 1")
    await server.wait(hours=12)
    assert "reminder" in server.last(other).content
    assert [table for table, _ in take_logged_faults(caplog)] == ["1"]


@pytest.fixture
async def healthy_channel(server):
    """Start two games, corrupt the first, and return the channel of the second."""
    await server.start()
    await server.play_by_default(3)
    await server.start(channel=(other := server.guild.create_text_channel("other")))
    run_sql(server, "UPDATE tables SET snapshot = '' WHERE id = 1")
    run_sql(server, "UPDATE log SET action = '{}' WHERE table_id = 1 AND action IS NOT NULL")
    return other


async def test_a_broken_game_does_not_stop_an_erasure(server, healthy_channel, caplog):
    asked = private(
        await press(server.ann, private(await server.slash(server.ann, "privacy")), "Erase")
    )
    assert "is erased" in private_text(await press(server.ann, asked, "Erase everything"))
    assert "nothing about you" in private_text(await server.slash(server.ann, "privacy"))
    assert (await server.table(healthy_channel)).members[0].open
    assert take_logged_faults(caplog)


async def test_a_broken_game_does_not_stop_the_others_coming_back(server, healthy_channel, caplog):
    remove_bot(server)
    await server.env.settle()
    await invite_bot(server)
    assert "I am back" in server.last(healthy_channel).content
    assert take_logged_faults(caplog)


class BuggyGame(MovieMakerGame):
    """A game with a bug in its pictures and another in its computer player."""

    def __init__(self):
        super().__init__()
        self.computers = replace(self.computers, players={"strong": lambda rules, random: self})
        self.pictures = replace(self.pictures, for_move=self.draw)

    def choose(self, view, decision):
        raise ZeroDivisionError

    def draw(self, view, words, events):
        raise ZeroDivisionError


async def test_a_picture_that_fails_is_replaced_by_text(server, caplog):
    await server.start()
    server.bot.services.loader.games = {"movie-maker": BuggyGame()}
    await roll(server)
    ((_, reference),) = take_logged_faults(caplog)
    assert all(part in server.last().content for part in ("rolls", "cards left", reference))
    assert (server.last().attachments, bool(labels(server.last()))) == ([], True)


async def test_a_computer_that_fails_keeps_the_persons_move_and_pauses_the_game(server, caplog):
    await server.lobby([server.ann])
    await server.slash(server.mod, "game options", computers=1)
    await server.slash(server.mod, "game start")
    games, server.bot.services.loader.games = (
        server.bot.services.loader.games,
        {"movie-maker": BuggyGame()},
    )
    while not (table := await server.table()).halt:
        await server.play_by_default(1)
    assert table.members[0].last_move == table.moves - 1
    assert any(reference in server.last().content for _, reference in take_logged_faults(caplog))
    server.bot.services.loader.games = games
    await server.slash(server.mod, "mod resume")
    assert await server.awaited_player() is server.ann


async def test_a_flood_of_clicks_is_refused_for_a_moment_and_for_that_person_alone(server):
    answers = [private_text(await server.slash(server.ann, "mygames")) for _ in range(BURST + 1)]
    assert ["a lot of clicks" in answer for answer in answers[-2:]] == [False, True]
    assert "no games" in private_text(await server.slash(server.bob, "mygames"))
    await server.env.advance_time(2)
    assert "no games" in private_text(await server.slash(server.ann, "mygames"))


async def test_a_server_that_is_full_of_games_is_refused_another(server):
    await server.lobby()
    table = await server.table()
    async with server.bot.store.transaction() as db:
        for channel_id in range(1, MOST_GAMES):
            await db.tables.add(replace(table, channel_id=channel_id))
    assert "500 games at once" in private_text(
        await server.slash(server.mod, "game new", thread=True)
    )
    assert not server.channel.threads


async def test_commands_are_synced_only_when_they_differ(server):
    def sent():
        return sum(request.method == "PUT" for request in server.env.http_requests)

    await server.restart()
    assert sent() == 1
    next(iter(server.env.backend.commands[None].values()))["description"] = "An older one"
    await server.restart()
    assert sent() == 2


async def test_a_bot_that_never_connected_closes(tmp_path):
    bot = create_bot(tmp_path / "idle.db")
    await bot.store.open()
    await bot.close()
    with pytest.raises(StoreError, match="closed"):
        await bot.outbox.catch_up()
