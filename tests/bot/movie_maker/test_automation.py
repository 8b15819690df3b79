from dataclasses import replace

import pytest

from engine.core.export import Export, verify
from engine.movie_maker import Greedy
from engine.movie_maker.orders import routine
from tests.bot.faults import run_sql
from tests.bot.sim_server import choose, labels, press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, EDITION, about_to_land


async def test_presets_are_offered_on_joining_and_on_a_first_turn(server):
    lobby = await server.lobby()
    welcome = private(await press(server.ann, lobby, "Join"))
    assert "is on" in private_text(await press(server.ann, welcome, "Auto-roll"))
    left = private(await press(server.dev, lobby, "Join"))
    await press(server.dev, lobby, "Leave")
    assert "Join it first" in await server.unchanged_by(press(server.dev, left, "Routine"))
    await press(server.bob, lobby, "Join")
    await server.slash(server.mod, "game start")
    assert labels(server.last())[-3:] == ["Auto-roll", "Routine", "My move"]
    await server.play_by_default(8)
    assert "Routine" not in labels(server.last())
    assert any("⚙️ 🔴 **Ann** rolls" in message.content for message in server.public())


async def test_the_panel_sets_secret_orders_that_take_effect_at_once(server, movie_maker):
    prompt = await movie_maker.auction()
    panel = private(await server.slash(server.bob, "orders"))
    panel = private(await choose(server.bob, panel, "Locations", "Buy locations until I hold 3"))
    panel = private(await choose(server.bob, panel, "Companies", "Never"))
    sums = {"MALE_STAR": "370k", "STORY": "Pass", "floor": "500k"}
    panel = private(await server.bob.submit_modal(await press(server.bob, panel, "Bids"), sums))
    assert "story pass and male star £370k" in panel.content
    assert (server.last().id, server.bob.mention in server.last().content) == (prompt.id, False)
    assert (await server.loaded()).view(BOB).maximums[0].amount == 250_000
    assert b"370000" not in await server.export()
    assert "orders of your own" in private_text(await press(server.bob, server.last(), "Auto-roll"))
    await server.slash(server.cleo, "pass")
    await movie_maker.land("ABC")
    assert "⚙️ **Bob** does not buy **ABC**" in server.last().content


@pytest.mark.parametrize(
    ("movie_maker", "gathered"),
    [({"automatic": "separate"}, False), ({"automatic": "gathered"}, True)],
    indirect=["movie_maker"],
)
async def test_each_message_of_automatic_rolls_has_one_board_uploaded_once(
    server, movie_maker, gathered
):
    await server.slash(server.bob, "orders", preset="routine")
    await server.slash(server.cleo, "orders", preset="routine")
    await server.arrange(lambda state: about_to_land(state, "Publicity Break"))
    before, drawn = server.last().id, len(server.env.http_requests)
    await server.slash(server.ann, "roll")
    posted = [message for message in server.public() if message.id > before]
    rolls = sum(message.content.count(" rolls ") for message in posted)
    bodies = (request.json or {} for request in server.env.http_requests[drawn:])
    files = [file.get("filename") for body in bodies for file in body.get("attachments", ())]
    told = [message for message in posted if " rolls " in message.content]
    assert rolls > 1
    assert files.count("board.png") == len(told)
    assert (len(told) < rolls) == gathered
    for message in told:
        assert [file.filename for file in message.attachments].count("board.png") == 1
    assert not any(server.pinged(message) or message.components for message in posted[:-1])


async def test_the_panel_lists_every_order_in_words(server, movie_maker):
    await server.slash(server.bob, "orders", preset="routine")
    text = private(await server.slash(server.bob, "orders")).content
    for order in ("roll for you", "worth to your films", "until you hold 6", "your last £100k"):
        assert order in text


async def test_the_first_releases_routine_is_kept_until_its_player_picks_the_new_one(server):
    lobby = await server.lobby(server.people)
    old = """{"roll": true, "locations": 4, "buy_lacking": true, "bid_only_lacking": true,
        "bids": {"story": 200000, "director": 140000, "male star": 140000, "female star": 140000},
        "pay_retake": true}"""
    run_sql(server, f"UPDATE seats SET orders = '{old}'")
    await press(server.mod, lobby, "Start")
    await server.slash(server.ann, "orders", preset="routine")
    ann, bob = [private(await server.slash(one, "orders")).content for one in server.people[:2]]
    assert ("worth to your films" in ann, "worth to your films" in bob) == (True, False)
    assert "I bid only for kinds of card that you lack." in bob


async def test_a_run_stops_after_three_rounds_with_nobody_acting(server):
    await server.start(2)
    everything = replace(routine(EDITION), companies=False)
    with server.bot_scope():
        async with server.bot.services.tables.change((await server.table()).id) as change:
            change.table = replace(change.table, last_active_round=-2.5)  # so half a round is left
            for seat in (0, 1):
                change.set_member(
                    seat,
                    replace(
                        change.table.members[seat],
                        orders=change.loaded.game.orders.stored.dump_json(everything).decode(),
                    ),
                )
    await server.env.settle()
    assert (await server.loaded()).state.position.turn_number == 2
    assert "standing orders wait" in server.last().content
    await server.slash(await server.awaited_player(), "roll")
    assert (await server.loaded()).state.position.turn_number > 2


async def test_automation_waits_for_a_person_after_an_undo(server):
    await server.lobby([server.ann])
    await server.slash(server.mod, "game options", computers=1)
    await server.slash(server.mod, "game start")
    await server.slash(server.ann, "orders", preset="auto-roll")
    await server.play_by_default(4)
    await server.slash(server.ann, "game undo")
    table = await server.table()
    await server.slash(server.ann, "orders")
    assert (table.held, await server.table()) == (True, table)

    while (await server.loaded()).decisions()[0].seats != (1,):
        await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    moves = (await server.table()).moves
    await press(server.ann, server.last(), "Carry on")
    assert (await server.table()).moves > moves


async def test_one_person_finishes_a_game_against_three_computers(server):
    lobby = await server.lobby([server.ann])
    for _ in range(3):
        await press(server.mod, lobby, "Add a computer")
    await press(server.mod, lobby, "Start")
    await server.play_as(Greedy().choose, 1000)
    loaded = await server.loaded()
    names = [file.filename for file in server.last().attachments]
    assert names[0] == "awards.png"
    export = Export.read((await server.export()).decode())
    verify(export, loaded.rules)
    kinds = {move.action["type"] for move in export.moves if move.seat != ANN}
    assert {"buy", "bid", "make-film", "propose"} <= kinds
