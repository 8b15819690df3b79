"""Try it out: private copies of a game of 1825."""

import sqlite3
from contextlib import closing

import pytest

from bot.clock import DAY
from bot.tables.practice import copies
from engine.core import Refused
from tests.bot.practice.learner import Learner
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_planning import bob_operates, lnwr_then_gwr, queue_reading
from tests.bot.sim_server import labels, press, private, private_text, text_of
from tests.engine.railway_1825.table import Table

BUILD_AT_READING = ("Operate GWR", "V16", "1", "Run the best", "Pay", "Buy a 2-train", "Post")


@pytest.fixture
async def railway(server):
    """Bob's LNWR is to operate, and then Ann's GWR."""
    return await RailwayDriver(server).start_from(lnwr_then_gwr())


async def try_out(server, person):
    trier = await Learner(server, person).type("game status")
    await trier.press("Try it out")
    return trier


async def copy_of(server, person):
    services = server.bot.services
    table = await services.practice.find_copy(person.id, (await server.table()).id)
    return table and await services.loader.load(table)


async def operate_lnwr(trier):
    await trier.press("Operate LNWR", "Go on", "Post")


async def seen_at_the_table(server):
    log = private_text(await server.slash(server.bob, "game log"))
    return [text_of(one) for one in server.public()], log, await server.export()


def stored(server, table_id):
    """Every row that belongs to a table, as text."""
    with closing(sqlite3.connect(server.database)) as db:
        names = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = ?"
        rows = db.execute("SELECT * FROM tables WHERE id = ?", (table_id,)).fetchall()
        for (name,) in db.execute(names, ("table_id",)).fetchall():
            rows += db.execute(f"SELECT * FROM {name} WHERE table_id = ?", (table_id,)).fetchall()
        return repr(rows)


async def test_two_lines_are_tried_and_a_turn_is_played_while_its_player_is_away(server, railway):
    before, table = await seen_at_the_table(server), await server.table()
    ann = await try_out(server, server.ann)
    assert "Everyone stands as they do in the real game" in ann.text
    await ann.press("Operate LNWR", "Go on", "Buy a 2-train", "Post")
    assert "Against the real game now: **Bob** −£" in ann.text
    await ann.press("Back to the start")
    assert (await copy_of(server, server.ann)).state == await railway.position()
    await operate_lnwr(ann)
    await server.restart()
    await ann.press(*BUILD_AT_READING)
    assert await server.table() == table
    line = (await copy_of(server, server.ann)).state

    await ann.press("Carry a turn back", "Queue 1")
    assert "Queued in the real game**\n**GWR:** lay tile" in ann.text
    assert await seen_at_the_table(server) == before
    await bob_operates(railway)
    assert await railway.position() == line


async def test_a_carried_turn_is_held_back_if_the_real_game_goes_another_way(server, railway):
    ann = await try_out(server, server.ann)
    await operate_lnwr(ann)
    await ann.press(*BUILD_AT_READING, "Carry a turn back", "Queue 1")
    await bob_operates(railway, "V16", "4", "1")
    assert "has not gone as it did in your copy" in (await railway.operate()).text


async def test_a_turn_that_has_come_meanwhile_is_filled_in_and_not_played(server, railway):
    ann = await try_out(server, server.ann)
    await operate_lnwr(ann)
    await ann.press(*BUILD_AT_READING, "Carry a turn back")
    await bob_operates(railway)
    before = await railway.position()
    await ann.press("Queue 1")
    assert "The real game has moved on" in ann.text
    await ann.press("Fill in 1")
    assert "This is the real game" in ann.text
    assert await railway.position() == before
    await ann.press("Post")
    assert await railway.position() == (await copy_of(server, server.ann)).state


async def test_a_turn_is_offered_only_while_it_is_to_come_in_the_real_game(server, railway):
    bob = await try_out(server, server.bob)
    await operate_lnwr(bob)
    await bob_operates(railway)
    await bob.press("Carry a turn back")
    assert "No turn of this copy" in bob.text
    await server.slash(server.bob, "game undo")
    await bob.press("Carry a turn back")
    assert "Fill in 1" in bob.labels


async def test_a_stock_turn_is_carried_back(server):
    railway = await RailwayDriver(server).start_from(Table().found("GWR", (60, 20), "2"))
    bob = await try_out(server, server.bob)
    await bob.press("Pass", "Sell…")
    await bob.choose("Sell…", "")
    await bob.press("Post", "Carry a turn back", "Queue 1")
    await railway.slash(server.ann, "pass")
    assert (await railway.position()).players[1].holding("GWR") == 10


async def test_undo_takes_back_the_last_move_whoever_it_was_made_for(server, railway):
    cleo = await try_out(server, server.cleo)
    await operate_lnwr(cleo)
    await cleo.press("Operate GWR")
    assert "You are moving for **Ann**" in cleo.text
    await cleo.press(*BUILD_AT_READING[1:], "Undo")
    assert "**Ann**, operate **GWR**" in cleo.text
    await cleo.press("Undo")
    assert (await copy_of(server, server.cleo)).state == await railway.position()
    assert "Undo" not in cleo.labels


async def test_seats_are_handed_to_the_computer_and_taken_back(server, railway):
    ann = await try_out(server, server.ann)
    await ann.press("Computer…")
    await ann.choose("The computer plays", "Ann", "Bob", "Cleo")
    assert "at least one seat" in ann.said
    await ann.choose("The computer plays", "Bob")
    assert "🤖" in ann.text
    assert "**Ann**, operate **GWR**" in ann.text
    await ann.press("Computer…")
    await ann.choose("The computer plays")
    await ann.press("Back to the start")
    assert "**Bob**, operate **LNWR**" in ann.text


async def test_a_game_without_hints_has_no_computer_in_its_copies_until_it_is_over(server):
    await server.start(3, game="1825", hints="off")
    ann = await try_out(server, server.ann)
    assert not {"Hint", "Computer…"} & {*ann.labels}
    ref = (await copy_of(server, server.ann)).ref
    with pytest.raises(Refused, match="without hints"):
        async with server.bot.services.tables.change(ref.table) as change:
            copies.hand_to_computer(change, [0])
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")
    assert {"Hint", "Computer…"} <= {*(await try_out(server, server.ann)).labels}


async def test_a_copy_stores_nothing_of_the_players_and_follows_an_erasure(server, railway):
    await queue_reading(railway)
    await server.slash(server.ann, "game notes", add="dump it")
    await server.restart(seeds=lambda: "the copy's seed")
    bob = await try_out(server, server.bob)
    await operate_lnwr(bob)
    assert "Operate GWR" in bob.labels  # so Ann's plan has not been followed
    await bob.press(*BUILD_AT_READING, "Undo")
    rows = stored(server, (await copy_of(server, server.bob)).table.id)
    assert "LNWR" in rows
    for secret in ("Ann", "Cleo", "dump it", str(server.ann.id), (await server.table()).seed):
        assert secret not in rows

    await try_out(server, server.ann)
    page = private(await server.slash(server.ann, "privacy"))
    await press(server.ann, page, "Erase it all")
    await press(server.ann, page, "Erase everything")
    await bob.press("More…", "Log")
    assert "Ann" not in bob.text
    await bob.press("Back to the copy")
    assert "Ann" not in bob.text
    assert await copy_of(server, server.ann) is None


async def test_a_copy_and_a_practice_game_leave_each_other_alone(server, railway):
    learner = await Learner(server, server.ann).type(game="1825", start="game")
    first = await learner.table()
    await try_out(server, server.ann)
    assert await learner.table() == first
    await learner.type(game="1825", start="game")
    assert await copy_of(server, server.ann)


async def test_a_line_is_not_replaced_without_asking(server, railway):
    await operate_lnwr(await try_out(server, server.ann))
    assert "Undo" in (await try_out(server, server.ann)).labels
    await bob_operates(railway)
    ann = await try_out(server, server.ann)
    await ann.press("Open that copy")
    assert "Undo" in ann.labels
    await ann.press("Real game", "Try it out", "Replace it")
    assert (await copy_of(server, server.ann)).state == await railway.position()


async def test_a_spectator_tries_an_earlier_round_of_a_finished_game(server):
    await server.start(3, game="1825")
    while (await server.loaded()).state.round == "SR1":
        await server.play_by_default(1)
    second_round = (await server.loaded()).state
    await server.play_by_default(2)
    for player in (server.bob, server.cleo):
        await server.slash(player, "game resign", confirm=True)
    assert not (await server.table()).live
    page = private(await server.slash(server.mod, "1825 shares", round="SR1"))
    watcher = await Learner(server, server.mod).open_from(page, "Try it out")
    assert (await copy_of(server, server.mod)).state == second_round
    await watcher.press("Pass")
    assert "Carry a turn back…" not in watcher.labels
    await watcher.press("History", "Worth", "Bank", "Shares", "Earlier")
    assert watcher.said == ""
    assert "Try it out" not in watcher.labels

    await watcher.press("Back to the copy", "Real game", "Try it out", "Replace it")
    assert (await copy_of(server, server.mod)).decisions()


async def test_a_copy_is_shut_to_somebody_who_has_left_the_server(server, railway):
    await (await try_out(server, server.ann)).press("More…", "Move to DMs")
    user = server.ann.user
    await press(user, user.dm_channel.last_message, "Operate LNWR")
    (message,) = user.dm_channel.history()
    server.env.backend.remove_member(server.guild.id, user.id)
    await server.env.settle()
    assert "You cannot play" in private_text(await press(user, message, "Back to the copy"))


async def test_a_quiet_week_deletes_a_copy(server):
    await server.start(3, game="1825", timing="relaxed")
    await try_out(server, server.ann)
    await server.restart(down_for=6 * DAY)
    assert await copy_of(server, server.ann)
    await server.wait(days=1, hours=1)
    assert await copy_of(server, server.ann) is None


async def test_a_copy_goes_with_the_real_table(server, railway):
    ann = await try_out(server, server.ann)
    await server.bot.services.tables.delete((await server.table()).id)
    await ann.press("Operate LNWR")
    assert "deleted or replaced" in ann.said


async def test_there_are_no_copies_with_practice_off(server, railway):
    status = await Learner(server, server.ann).type("game status")
    await server.restart(practice=False)
    await status.press("Try it out")
    assert "turned practice off" in status.said
    for command in ("game status", "1825 shares"):
        assert "Try it out" not in labels(private(await server.slash(server.ann, command)))


async def test_a_game_with_secrets_does_not_offer_it(server):
    await server.start(3)
    assert "Try it out" not in labels(private(await server.slash(server.ann, "game status")))
