import sqlite3
from contextlib import closing

import pytest

from tests.bot.railway_1825.driver import Panel
from tests.bot.sim_server import assert_accepted, press, private, private_text, text_of
from tests.engine.railway_1825.table import ANN, BO, CY, Table


def lnwr_then_gwr():
    """Bob's LNWR operates, and then Ann's GWR. Both can build on V16."""
    table = Table().found("GWR", (60, 20), "2").found("LNWR", (0, 60), "2 2", tokens="V20.c1")
    return table.track("V12:9:1 V18:9:1").operate("LNWR", then=("GWR",))


async def plan(railway, person, **options):
    return Panel(person, private(await railway.slash(person, "plan", **options)))


async def queue_reading(railway):
    """Ann plans to build at Reading, run, pay and buy a train."""
    panel = await (await plan(railway, railway.server.ann)).press("GWR")
    for label in ("V16", "1", "Run the best", "Pay", "Buy a 2-train", "Queue the turn"):
        await panel.press(label)
    return panel


async def bob_operates(railway, *lay):
    if lay:
        await railway.slash(
            railway.server.bob, "lay", **dict(zip(("hex", "tile", "rotation"), lay, strict=True))
        )
    await railway.slash(railway.server.bob, "withhold")
    assert_accepted(await railway.slash(railway.server.bob, "done"))


def private_rows(server):
    with closing(sqlite3.connect(server.database)) as db:
        return db.execute("SELECT * FROM private_notes").fetchall()


async def test_a_queued_turn_is_played_while_its_director_is_away(server, railway):
    await railway.start_from(lnwr_then_gwr())
    before = server.last()
    panel = await queue_reading(railway)
    assert "Queued for GWR's turn:** lay tile" in panel.text
    assert server.since(before) == []
    await server.restart()
    await bob_operates(railway)
    position = await railway.position()
    assert (position.round, position.companies["GWR"].trains) == ("SR3", ("2", "2"))
    assert any("⚙️" in one.content and "V16" in one.content for one in server.since(before))
    assert "Nothing is queued" in (await plan(railway, server.ann)).text


async def test_a_turn_is_held_back_when_its_hex_is_built_on_and_the_draft_is_kept(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await bob_operates(railway, "V16", "4", "1")
    prompt = server.last()
    assert "queued turn was held back" in prompt.content
    assert "built on" not in prompt.content
    assert server.pinged(prompt) == {server.ann.id}
    panel = await railway.operate()
    assert "V16 has been built on." in panel.text
    await (await panel.press("Use what still works")).press("Run the best")
    await (await panel.press("Use what still works")).post()
    assert (await railway.position()).companies["GWR"].trains == ("2", "2")


async def test_nobody_else_sees_a_plan_or_a_note(server, railway):
    await railway.start_from(lnwr_then_gwr())

    async def all_that_bob_sees():
        asked = ("game status", "game log", "game notes", "1825 map", "1825 plan", "1825 orders")
        answers = [private(await server.slash(server.bob, name)) for name in asked]
        answers.append(private(await railway.slash(server.bob, "plan", company="GWR")))
        messages = [*server.public(), *answers]
        files = [await file.read() for one in messages for file in one.attachments]
        return [text_of(one) for one in messages], files, await server.export()

    before = await all_that_bob_sees()
    await queue_reading(railway)
    await (await plan(railway, server.ann)).press("My stock turn")
    await server.slash(server.ann, "game notes", add="dump GWR on Bob")
    assert await all_that_bob_sees() == before


async def test_any_company_can_be_tried_with_any_trains_and_not_queued(server, railway):
    await railway.start_from(lnwr_then_gwr())
    position = await railway.position()
    panel = await plan(railway, server.cleo)
    await panel.choose("Try another", "GWR")
    await (await (await panel.press("V16")).press("1")).press("Try trains")
    await panel.choose("Trains to try", "A 4-train")
    assert "With a 4-train, the best run earns £100" in panel.text
    await panel.press("Back")
    await railway.slash(server.cleo, "pay")
    assert "only for a company of yours" in private_text(await railway.slash(server.cleo, "done"))
    assert await railway.position() == position


async def test_typed_steps_go_to_an_open_plan_only(server, railway):
    await railway.start_from(lnwr_then_gwr())
    assert "lets you prepare" in private_text(await railway.slash(server.ann, "pay"))
    await plan(railway, server.ann, company="great western")
    assert "Plan: GWR" in private_text(await railway.slash(server.ann, "pay"))
    assert "Queued" in private_text(await railway.slash(server.ann, "done"))
    assert "lets you prepare" in private_text(await railway.slash(server.ann, "done"))


async def test_a_queued_turn_can_be_changed_or_dropped(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    panel = await (await plan(railway, server.ann, company="GWR")).press("Change it")
    await (await panel.press("Take back")).press("Queue")
    assert panel.text.startswith("✅")
    assert "2-train" not in panel.text
    await (await (await panel.press("All plans")).press("GWR")).press("Drop it")
    await bob_operates(railway)
    assert "held back" not in server.last().content
    assert (await railway.position()).turn.company == "GWR"


async def test_what_is_queued_is_what_was_shown(server, railway):
    table = Table().found("LNWR", (0, 60)).trade(BO)
    await railway.start_from(table)
    panel = await (await plan(railway, server.ann)).press("My stock turn")
    await railway.slash(server.bob, "sell", what="LNWR")
    await railway.slash(server.bob, "done")
    assert "has changed" in await server.unchanged_by(press(server.ann, panel.message, "Queue"))


async def test_a_plan_that_was_never_queued_is_offered_and_never_played(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await (await (await plan(railway, server.ann, company="GWR")).press("V16")).press("1")
    await bob_operates(railway)
    assert "Your plan was: lay tile" in (await railway.operate()).text
    await server.wait(hours=25)
    assert "V16" not in [laid.hex for laid in (await railway.position()).board.tiles]


@pytest.mark.parametrize("sold", [False, True])
async def test_a_stock_turn_is_queued(server, railway, sold):
    await railway.start_from(Table().found("LNWR", (0, 50, 10)).trade(CY))
    panel = await (await plan(railway, server.ann)).press("My stock turn")
    await panel.choose("Buy", "LNWR")
    if sold:
        await railway.slash(server.cleo, "sell", what="LNWR")
    await railway.slash(server.cleo, "done")
    assert (await railway.position()).players[ANN].holding("LNWR") == (0 if sold else 10)
    if sold:
        why = private_text(await press(server.ann, server.last(), "See why"))
        assert "Somebody sold LNWR." in why


async def test_an_undo_holds_back_what_is_queued(server, railway):
    await railway.start_from(Table().found("LNWR", (0, 50, 10)).trade(BO))
    await railway.slash(server.bob, "pass")
    await (await (await plan(railway, server.ann)).press("My stock turn")).choose("Buy", "LNWR")
    await server.slash(server.bob, "game undo")
    assert "Held back: A move was taken back." in (await plan(railway, server.ann)).text


async def test_a_pass_that_outlives_its_round_does_not_stand_in_the_way_of_orders(server, railway):
    await railway.start_from(Table().found("LNWR", (0, 60), "2").trade(ANN))
    await railway.slash(server.ann, "pass")
    panel = await (await (await plan(railway, server.ann)).press("My stock")).press("Queue a pass")
    assert "lapses if this stock round ends first" in panel.text
    assert "queued for stock round 2" in (await panel.press("All plans")).text
    for person in (server.bob, server.cleo):
        await railway.slash(person, "pass")
    assert "Nothing is queued" in (await plan(railway, server.ann)).text
    await railway.slash(server.ann, "orders", buy="LNWR", until=10)
    await bob_operates(railway)
    assert (await railway.position()).players[ANN].holding("LNWR") == 10


async def test_a_plan_for_a_later_turn_is_kept_out_of_one_that_is_undone(server, railway):
    await railway.start_from(lnwr_then_gwr().operate("GWR"))
    for command in ("pay", "done"):
        await railway.slash(server.ann, command)
    await queue_reading(railway)
    await server.slash(server.ann, "game undo")
    assert "held back" not in server.last().content
    assert "planned" not in (await railway.operate()).text
    for command in ("pay", "done"):
        await railway.slash(server.ann, command)
    assert "V16" in (await (await plan(railway, server.ann, company="GWR")).press("Change")).text


async def test_changing_a_plan_after_a_rewind_keeps_its_steps(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await server.play_by_default(2)
    await queue_reading(railway)
    await press(server.mod, private(await server.slash(server.mod, "mod rewind", moves=2)), "Rew")
    panel = await (await plan(railway, server.ann, company="GWR")).press("Change")
    assert "Operating round 2.1" in panel.text
    assert "lays tile 4 on V16" in panel.text


@pytest.mark.parametrize("still_legal", [False, True])
async def test_a_deadline_never_plays_a_plan_that_was_held_back(server, railway, still_legal):
    await railway.start_from(Table().found("LNWR", (0, 50, 30), pool=10).trade(CY))
    panel = await (await plan(railway, server.ann)).press("My stock turn")
    await panel.choose("Buy", "LNWR: 10% from the pool")
    if still_legal:
        await railway.slash(server.cleo, "sell", what="LNWR")
        await railway.slash(server.cleo, "done")
    else:
        await railway.slash(server.cleo, "buy", what="LNWR", source="pool")
    assert "will not be played for you" in (await railway.panel(server.ann)).text
    await server.wait(hours=20)
    await server.wait(hours=5)
    assert (await railway.position()).players[ANN].holding("LNWR") == 0


async def test_a_turn_that_comes_between_typed_steps_is_not_posted_without_them(server, railway):
    await railway.start_from(Table().found("LNWR", (20, 50, 10)).trade(CY))
    await (await plan(railway, server.ann)).press("My stock turn")
    await railway.slash(server.ann, "sell", what="LNWR")
    await railway.slash(server.cleo, "pass")
    assert "nothing was posted" in await server.unchanged_by(railway.slash(server.ann, "done"))
    assert "plan was: sell 10% of LNWR" in (await railway.panel(server.ann)).text
    assert "Use the buttons" in (await plan(railway, server.ann, company="LNWR")).text
    assert_accepted(await railway.slash(server.ann, "done"))


async def test_a_player_with_a_stand_in_is_told_that_plans_and_orders_wait(server, railway):
    await railway.start_from(Table().found("GWR", (60,), "2").track("V12:9:1").operate("GWR"))
    for _ in range(2):
        await server.wait(hours=21)
        await server.wait(hours=4)
    await press(server.bob, server.last_with_button("Let the computer"), "Let the computer")
    for command in ("plan", "orders"):
        assert "follows no plan or order" in private_text(await railway.slash(server.ann, command))


async def test_an_order_runs_and_pays(server, railway):
    await railway.start_from(lnwr_then_gwr())
    panel = Panel(server.ann, private(await railway.slash(server.ann, "orders")))
    await (await panel.choose("Run and pay", "GWR")).choose("Until", "Until a new phase")
    assert "Run **GWR** and pay, until a new phase begins." in panel.text
    await bob_operates(railway)
    assert (await railway.position()).players[ANN].cash == 1024
    assert "that you direct" in private_text(await railway.slash(server.ann, "orders", run="LNWR"))


async def test_orders_offer_only_shares_in_reach_and_say_when_they_are_done(server, railway):
    await railway.start_from(Table().found("LNWR", (10, 50, 20)).trade(BO))
    panel = Panel(server.ann, private(await railway.slash(server.ann, "orders")))
    await panel.choose("Buy a company", "LNWR")
    assert [option["label"][-3:] for option in panel.menu("Until")] == ["20%", "30%"]
    assert "You have none" in (await panel.press("Back")).text
    assert "hold 30%" in private_text(
        await railway.slash(server.ann, "orders", buy="LNWR", until=60)
    )
    for person in (server.bob, server.cleo):
        await railway.slash(person, "pass")
    assert "have been carried out" in (await panel.press("Pass for me")).text


async def test_notes_last_for_the_game_and_go_with_it_or_with_an_erasure(server, railway):
    await railway.start_from(lnwr_then_gwr())
    for person in (server.ann, server.bob):
        await server.slash(person, "game notes", add="@everyone **buy** GWR")
    await server.restart()
    notes = private(await server.slash(server.ann, "game notes", add="then LNWR"))
    assert "@\u200beveryone \\*\\*buy\\*\\* GWR\nthen LNWR" in notes.content
    assert "900" in private_text(await server.slash(server.ann, "game notes", add="x" * 890))
    form = await press(server.ann, notes, "Edit")
    assert "anew" in private_text(await server.ann.submit_modal(form, {"notes": "anew"}))
    privacy = private(await server.slash(server.ann, "privacy"))
    assert "private notes" in privacy.content
    await press(server.ann, private(await press(server.ann, privacy, "Erase")), "Erase everything")
    assert [row[1] for row in private_rows(server)] == [server.bob.id]
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")
    assert private_rows(server) == []


async def test_notes_that_grow_when_escaped_are_kept_whole(server, railway):
    await railway.start_from(lnwr_then_gwr())
    notes = private(await server.slash(server.ann, "game notes", add="@" * 900))
    assert notes.content.endswith("has the rest.")
    assert "that makes 1801" in private_text(
        await server.slash(server.ann, "game notes", add="@" * 900)
    )
    assert "@" * 900 in str((await press(server.ann, notes, "Edit")).modal)


@pytest.mark.parametrize(("dividend", "holding"), [("pay", 10), ("withhold", 0)])
async def test_a_queued_stock_turn_spends_a_dividend_if_it_comes(
    server, railway, dividend, holding
):
    table = Table().found("GWR", (30, 50), "2").found("LNWR", (0, 60), "2").track("V12:9:1")
    await railway.start_from(table.give(ANN, cash=90).operate("GWR").arrange(operating_rounds=1))
    panel = await (await plan(railway, server.ann)).press("My stock turn")
    assert "You have £102" in panel.text
    assert "includes £12 that is still to come" in panel.text
    await panel.choose("Buy", "LNWR")
    await server.restart()
    await railway.slash(server.bob, dividend)
    await railway.slash(server.bob, "done")
    assert (await railway.position()).players[ANN].holding("LNWR") == holding
    assert ("queued turn was held back" in server.last().content) == (not holding)


async def test_a_stock_turn_does_not_count_on_a_run_that_its_player_withholds(server, railway):
    table = Table().found("GWR", (60, 20), "2").found("LNWR", (0, 60), "2").track("V12:9:1")
    await railway.start_from(table.give(ANN, cash=90).operate("LNWR", then=("GWR",)))
    assert "still to come" in (await (await plan(railway, server.ann)).press("My stock turn")).text
    panel = await (await plan(railway, server.ann)).press("GWR")
    for label in ("Run the best", "Withhold", "Queue the turn"):
        await panel.press(label)
    panel = await (await plan(railway, server.ann)).press("My stock turn")
    assert ("You have £90" in panel.text, "still to come" in panel.text) == (True, False)
