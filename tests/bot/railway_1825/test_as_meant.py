"""Plans, drafts, orders and old panels spend and pass only as their player meant."""

import json
from dataclasses import replace

import pytest

from tests.bot.railway_1825.driver import Panel
from tests.bot.railway_1825.test_planning import bob_operates, lnwr_then_gwr, plan, queue_reading
from tests.bot.sim_server import choose, press, private, private_text
from tests.engine.railway_1825.table import ANN, BO, CY, Table


async def orders_panel(railway, person):
    return Panel(person, private(await railway.slash(person, "orders")))


async def time_runs_out(server):
    await server.wait(hours=21)
    await server.wait(hours=4)


async def allow_the_undo(server, *voters):
    for voter in voters:
        await press(voter, server.last_with_button("Allow"), "Allow")


async def everyone_passes(railway):
    while await railway.step() == "stock":
        await railway.slash(await railway.server.awaited_player(), "pass")


async def queue_a_sale_and_lose_the_seller(server, railway):
    """Ann's GWR is to pay her LNWR £800 for a train, and then Bob takes LNWR over."""
    table = Table().found("GWR", par=110).found("LNWR", (30, 30), "2 2").trade(BO)
    await railway.start_from(table)
    await plan(railway, server.ann, company="GWR")
    await railway.slash(server.ann, "offer", company="LNWR", train="2", price="800")
    assert "Queued" in private_text(await railway.slash(server.ann, "done"))
    await railway.slash(server.bob, "buy", what="LNWR")
    await server.restart()
    await everyone_passes(railway)


async def test_a_rival_who_takes_over_the_seller_is_not_offered_the_money(server, railway):
    await queue_a_sale_and_lose_the_seller(server, railway)
    assert await railway.step() == "build"
    assert "held back.** LNWR has changed hands." in (await railway.operate()).text


async def test_a_deadline_does_not_offer_the_rival_the_money(server, railway):
    await queue_a_sale_and_lose_the_seller(server, railway)
    await time_runs_out(server)
    assert (await railway.position()).turn.company == "LNWR"


async def test_using_what_still_works_drops_the_offer_and_says_so(server, railway):
    await queue_a_sale_and_lose_the_seller(server, railway)
    panel = await (await railway.operate()).press("Use what still works")
    assert "**Dropped:** offer £800 for LNWR's 2-train. LNWR has changed hands." in panel.text


async def test_using_what_still_works_leaves_building_open_for_a_dropped_tile(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await bob_operates(railway, "V16", "4", "1")
    panel = await (await railway.operate()).press("Use what still works")
    assert "**Dropped:** lay tile 4 on V16" in panel.text
    assert "a choice to make first: run, pay and buy a 2-train." in panel.text
    assert panel.has("Run the best")


async def test_using_what_still_works_names_a_best_run_that_is_lost(server, railway):
    def without_trains(state):
        gwr = replace(state.companies["GWR"], trains=())
        return replace(state, companies={**state.companies, "GWR": gwr})

    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await server.arrange(without_trains, repost=False)
    await bob_operates(railway)
    panel = await (await railway.operate()).press("Use what still works")
    assert "**Dropped:** run. There is no route that it can run." in panel.text


async def test_a_played_turn_that_another_players_undo_takes_back_is_held(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await bob_operates(railway)
    await server.restart()
    await server.slash(server.bob, "game undo")
    await allow_the_undo(server, server.ann, server.cleo)
    await bob_operates(railway)
    panel = await railway.operate()
    assert "held back.** A move was taken back." in panel.text
    await (await panel.press("Use what still works")).post()
    assert (await railway.position()).companies["GWR"].trains == ("2", "2")


async def test_a_played_turn_that_its_player_undoes_is_not_played_at_the_deadline(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await bob_operates(railway)
    await server.slash(server.ann, "game undo")
    assert "queued turn was held back" in server.last().content
    await time_runs_out(server)
    assert (await railway.position()).companies["GWR"].trains == ("2",)


async def test_a_turn_that_is_made_by_hand_after_an_undo_uses_up_its_plan(server, railway):
    await railway.start_from(Table().found("LNWR", (0, 50, 10)).trade(CY))
    await (await (await plan(railway, server.ann)).press("My stock turn")).choose("Buy", "LNWR")
    await railway.slash(server.cleo, "pass")
    await server.slash(server.ann, "game undo")
    await railway.slash(server.ann, "buy", what="S&M")
    assert "Nothing is queued" in (await plan(railway, server.ann)).text


async def first_stock_round(railway):
    await railway.start_from(Table().found("LNWR", (10, 60), "2").arrange(stock_round=1))


@pytest.mark.parametrize("next_has_begun", [False, True])
async def test_pass_for_me_from_an_earlier_round_passes_nothing(server, railway, next_has_begun):
    await first_stock_round(railway)
    panel = await orders_panel(railway, server.ann)
    await everyone_passes(railway)
    if next_has_begun:
        await bob_operates_with_nothing_to_run(railway)
    refusal = await server.unchanged_by(press(server.ann, panel.message, "Pass for me"))
    assert "a stock round that is over" in refusal


async def bob_operates_with_nothing_to_run(railway):
    await railway.slash(railway.server.bob, "done")
    assert (await railway.position()).round == "SR2"


async def test_an_order_to_buy_from_an_earlier_round_buys_nothing(server, railway):
    await first_stock_round(railway)
    panel = await (await orders_panel(railway, server.ann)).choose("Buy a company", "LNWR")
    await everyone_passes(railway)
    await bob_operates_with_nothing_to_run(railway)
    refusal = await server.unchanged_by(
        choose(server.ann, panel.message, "Until", "Until I hold 30")
    )
    assert "a stock round that is over" in refusal


async def test_a_panel_opened_while_companies_operate_is_good_for_the_next_round(server, railway):
    await first_stock_round(railway)
    await everyone_passes(railway)
    panel = await orders_panel(railway, server.ann)
    assert "for stock round 2 only" in panel.text
    await bob_operates_with_nothing_to_run(railway)
    await panel.press("Pass for me")
    assert "⚙️ **Ann** passes" in server.last().content


async def test_orders_do_not_buy_past_the_holding_that_was_typed(server, railway):
    await railway.start_from(Table().found("LNWR", (10, 60)).trade(ANN))
    ordering = railway.slash(server.ann, "orders", buy="LNWR", until=25)
    assert "20%, 30% or 40%" in await server.unchanged_by(ordering)


async def test_the_table_is_not_told_what_stopped_orders_were_to_buy(server, railway):
    await railway.start_from(Table().found("LNWR", (10, 60)).give(ANN, cash=50).trade(CY))
    await railway.slash(server.ann, "orders", buy="LNWR", until=20)
    await railway.slash(server.cleo, "pass")
    assert "have stopped. Press **Orders** to see why." in server.last().content
    assert "That costs £100" in (await orders_panel(railway, server.ann)).text


async def test_an_old_button_does_not_drop_a_later_plan(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    old = await plan(railway, server.ann, company="GWR")
    await bob_operates(railway)
    later = await plan(railway, server.ann, company="GWR")
    for label in ("Run the best", "Withhold", "Queue"):
        await later.press(label)
    assert "**GWR's turn:** run the best routes and withhold" in (await old.press("Drop it")).text


async def test_changing_a_plan_whose_turn_has_come_does_not_set_off_an_order(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await railway.slash(server.ann, "orders", run="GWR")
    old = await plan(railway, server.ann, company="GWR")
    await bob_operates(railway, "V16", "4", "1")
    await old.press("Change it")
    assert (await railway.position()).round == "OR2.1"


async def test_dropping_a_plan_does_not_have_an_order_played_over_a_draft(server, railway):
    await railway.start_from(lnwr_then_gwr())
    await queue_reading(railway)
    await railway.slash(server.ann, "orders", run="GWR")
    await bob_operates(railway, "V16", "4", "1")
    old = await railway.operate()
    await railway.slash(server.ann, "withhold")
    assert "has changed" in await server.unchanged_by(press(server.ann, old.message, "Drop the"))


async def test_a_typed_plan_is_not_queued_as_a_pass_for_the_next_round(server, railway):
    await railway.start_from(Table().found("LNWR", (10, 60), "2").trade(ANN))
    await railway.slash(server.ann, "pass")
    await (await plan(railway, server.ann)).press("My stock turn")
    await railway.slash(server.ann, "sell", what="LNWR")
    await everyone_passes(railway)
    assert "has changed" in await server.unchanged_by(railway.slash(server.ann, "done"))


async def test_done_typed_for_a_plan_does_not_pass_a_turn_that_has_just_come(server, railway):
    await railway.start_from(Table().found("GWR", (60, 20, 10)).trade(CY))
    await plan(railway, server.ann, company="GWR")
    await railway.slash(server.ann, "train", train="2")
    await railway.slash(server.cleo, "pass")
    assert "is for another" in await server.unchanged_by(railway.slash(server.ann, "done"))


async def draft_an_offer_and_lose_its_seller(server, railway):
    """Ann's unposted turn offers Cleo's GER £800. Cleo resigns, and GER is then Bob's."""
    table = Table().found("GWR").found("GER", (0, 20, 40), "3")
    await railway.start_from(table.operate("GWR", "trains"))
    await railway.slash(server.ann, "offer", company="GER", train="3", price="800")
    await server.slash(server.cleo, "game resign", confirm=True)


async def test_a_draft_whose_seller_has_changed_hands_is_shown_and_not_posted(server, railway):
    await draft_an_offer_and_lose_its_seller(server, railway)
    shown = await server.unchanged_by(railway.slash(server.ann, "done"))
    assert "**Dropped:** offer £800 for GER's 3-train." in shown


async def test_a_deadline_does_not_play_a_draft_whose_seller_has_changed_hands(server, railway):
    await draft_an_offer_and_lose_its_seller(server, railway)
    await time_runs_out(server)
    assert await railway.step() == "stock"


async def test_a_draft_stored_by_an_earlier_release_is_kept(server, railway):
    await railway.start_from(lnwr_then_gwr().operate("GWR"))
    stored = json.dumps([{"hex": "V16", "tile": "4", "rotation": 1, "type": "lay"}])
    table, position = await server.table(), await railway.position()
    async with server.bot.store.transaction() as db:
        await db.drafts.save(table, ANN, position.decision, stored)
    assert "lays tile 4 on V16" in (await railway.panel(server.ann)).text


async def test_a_vote_on_a_train_sale_counts_the_treasuries(server, railway):
    table = Table().found("GWR").found("LNWR", (0, 60), "2 2")
    await railway.start_from(table.operate("GWR", "trains", then=("LNWR",)))
    await railway.slash(server.ann, "offer", company="LNWR", train="2", price="800")
    await railway.slash(server.ann, "done")
    await press(server.bob, private(await press(server.bob, server.last(), "Accept")), "Sell it")
    await server.slash(server.ann, "game undo")
    money = "Cash: no change for any player. Treasuries: **GWR** +£800, **LNWR** −£800."
    assert money in server.last().content


async def test_a_vote_does_not_give_back_the_cash_of_a_player_who_stays_out(server, railway):
    await railway.start_from(Table().found("LNWR", (0, 60)).trade(ANN))
    await railway.slash(server.ann, "pass")
    await server.slash(server.cleo, "game resign", confirm=True)
    await server.slash(server.ann, "game undo")
    assert "Cash: no change for anyone." in server.last().content
