from dataclasses import replace

import pytest

from engine.core.export import Export, verify
from engine.movie_maker import Greedy
from engine.movie_maker.orders import routine
from tests.bot.club import choose, labels, press, private, said
from tests.engine.movie_maker.studio import ANN, BOB, EDITION, about_to_land


async def test_presets_are_offered_in_the_lobby_and_on_a_first_turn(club):
    lobby = await club.lobby(club.people[:2])
    assert "Join it first" in await club.unchanged_by(press(club.dev, lobby, "Routine"))
    assert "is on" in said(await press(club.ann, lobby, "Auto-roll"))
    await club.slash(club.mod, "game start")
    assert labels(club.last())[-2:] == ["Auto-roll", "Routine"]
    await club.play_by_default(8)
    assert "Routine" not in labels(club.last())
    assert any("⚙️ 🔴 **Ann** rolls" in message.content for message in club.public())


async def test_the_panel_sets_secret_orders_that_take_effect_at_once(club, lot):
    prompt = await lot.auction()
    panel = private(await club.slash(club.bob, "orders"))
    panel = private(await choose(club.bob, panel, "Locations", "Buy locations until I hold 3"))
    panel = private(await choose(club.bob, panel, "Companies", "Never"))
    sums = {"MALE_STAR": "370k", "STORY": "Pass", "floor": "500k"}
    panel = private(await club.bob.submit_modal(await press(club.bob, panel, "Bids"), sums))
    assert "story pass and male star £370k" in panel.content
    assert (club.last().id, club.bob.mention in club.last().content) == (prompt.id, False)
    assert (await club.session()).stage(BOB).view.maximums[0].amount == 250_000
    assert b"370000" not in await club.export()
    assert "orders of your own" in said(await press(club.bob, club.last(), "Auto-roll"))
    await club.slash(club.cleo, "pass")
    await lot.land("ABC")
    assert "⚙️ **Bob** does not buy **ABC**" in club.last().content


@pytest.mark.parametrize(
    ("lot", "messages"),
    [({"automatic": "separate"}, None), ({"automatic": "gathered"}, 1)],
    indirect=["lot"],
)
async def test_each_automatic_roll_keeps_its_picture(club, lot, messages):
    await club.slash(club.bob, "orders", preset="routine")
    await club.slash(club.cleo, "orders", preset="routine")
    await club.arrange(lambda state: about_to_land(state, "Publicity Break"))
    before = club.last().id
    await club.slash(club.ann, "roll")
    posted = [message for message in club.public() if message.id > before]
    rolls = sum(message.content.count(" rolls ") for message in posted)
    assert rolls == sum(one.filename == "board.png" for m in posted for one in m.attachments) > 1
    assert sum(" rolls " in message.content for message in posted) == (messages or rolls)
    assert not any(club.pinged(message) or message.components for message in posted[:-1])


async def test_a_run_stops_after_three_rounds_with_nobody_acting(club):
    await club.start(2)
    everything = replace(routine(EDITION), companies=False)
    with club.backstage():
        async with club.bot.tables.changing((await club.table()).id) as change:
            change.update(attended=-2.5)  # so half a round is left
            for seat in (0, 1):
                change.amend(seat, orders=change.session.game.orders.dump_json(everything).decode())
    await club.env.settle()
    assert (await club.session()).state.position.turn_number == 2
    assert "standing orders wait" in club.last().content
    await club.slash(await club.awaited(), "roll")
    assert (await club.session()).state.position.turn_number > 2


async def test_automation_waits_for_a_person_after_an_undo(club):
    await club.lobby([club.ann])
    await club.slash(club.mod, "game options", computers=1)
    await club.slash(club.mod, "game start")
    await club.slash(club.ann, "orders", preset="auto-roll")
    await club.play_by_default(4)
    await club.slash(club.ann, "game undo")
    table = await club.table()
    await club.slash(club.ann, "orders")
    assert (table.held, await club.table()) == (True, table)

    while (await club.session()).decisions()[0].seats != (1,):
        await press(club.mod, private(await club.slash(club.mod, "mod rewind")), "Rewind")
    moves = (await club.table()).moves
    await press(club.ann, club.last(), "Carry on")
    assert (await club.table()).moves > moves


async def test_one_person_finishes_a_game_against_three_computers(club):
    lobby = await club.lobby([club.ann])
    for _ in range(3):
        await press(club.mod, lobby, "Add a computer")
    await press(club.mod, lobby, "Start")
    await club.play_as(Greedy().choose, 1000)
    session = await club.session()
    names = [one.filename for one in club.last().attachments]
    assert ({"standings.png", "chart.png"} <= set(names), names[-1].startswith("poster")) == (
        True,
        True,
    )
    export = Export.read((await club.export()).decode())
    verify(export, session.rules)
    kinds = {move.action["type"] for move in export.moves if move.seat != ANN}
    assert {"buy", "bid", "make-film", "propose"} <= kinds
