from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from engine.core import Match, Refused
from engine.core.automation import Automation
from engine.core.calendar import play_over_days
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Financier, earnings
from engine.railway_1825 import actions as do
from engine.railway_1825.lookout import TAKEN_BACK
from engine.railway_1825.next_turns import next_turn
from engine.railway_1825.orders import Orders, plan_ahead
from engine.railway_1825.plans import TurnPlan
from engine.railway_1825.run_orders import RunOrder
from engine.railway_1825.turns import Sketch
from tests.engine.railway_1825.table import ANN, BO, CY, Table, route, rules_for

PAY = do.Dividend(pay=True)


def lnwr_then_gwr(trains="2", tiles="V12:9:1", kits=""):
    table = Table(kits=kits).found("GWR", (60, 20), trains).found("LNWR", (0, 60), "2 2")
    return table.track(tiles).operate("LNWR", then=("GWR",))


def queued(table, company, *actions):
    sketch = Sketch(next_turn(table.view(ANN), company))
    for action in actions:
        sketch = sketch.skipping_to(action)
    return Orders(plans=(TurnPlan.of(next_turn(table.view(ANN), company), sketch.actions),))


def follow(table, orders):
    return orders.follow(table.view(ANN), table.state.decision)


def held(table, orders):
    turn, orders = follow(table, orders)
    assert turn is None
    return ENGLISH(orders.plans[0].held)


def change_company(table, name, **changes):
    return table.arrange(companies={**table.state.companies, name: replace(table[name], **changes)})


def test_a_plan_is_played_once_and_only_at_its_own_turn():
    table = lnwr_then_gwr()
    orders = queued(table, "GWR", do.Lay("V16", "4", 1), PAY, do.BuyTrain("2"))
    assert follow(table, orders) == (None, orders)
    turn, left = follow(table.operate("GWR"), orders)
    table.play(turn)
    assert (table["GWR"].trains, table.cash(ANN), left) == (("2", "2"), 1024, Orders())


def test_the_best_run_stands_for_the_best_on_the_day_and_chosen_routes_for_themselves():
    table = lnwr_then_gwr("3")
    best = queued(table, "GWR", PAY)
    table.track("V16:14:1")
    chosen = do.Run((route("3", "V14.c0 V16.c0"),))
    modest = queued(table.track("V18:9:1"), "GWR", chosen, PAY)
    table.operate("GWR")
    assert do.Run(earnings.best_routes(table.view()).routes) in follow(table, best)[0].actions
    assert chosen in follow(table, modest)[0].actions


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda table: table.track("V16:3:1"), "V16 has been built on."),
        (lambda table: table.phase("2"), "Phase 2 has begun."),
        (lambda table: change_company(table, "GWR", trains=()), "GWR's trains have changed."),
        (lambda table: table.arrange(bank_broken=True), "The bank has run out"),
        (lambda table: change_company(table, "GWR", cash=10), "£180"),
        (
            lambda table: table.arrange(board=table.state.board._replace(tiles=())),
            "The run now earns £0, not £40.",
        ),
    ],
)
def test_a_company_plan_is_held_back_with_what_changed(change, why):
    table = lnwr_then_gwr()
    orders = queued(table, "GWR", do.Lay("V16", "4", 1), PAY, do.BuyTrain("2"))
    assert why in held(change(table.operate("GWR")), orders)


def two_companies(lnwr=(50, 40)):
    """GWR is Ann's, and is about to buy one of LNWR's trains."""
    table = Table().found("GWR").found("LNWR", lnwr, "2 2").found("GER", (0, 0, 60), "2")
    return table.operate("GER", then=("GWR",))


BUY_FROM_LNWR = do.OfferForTrain("LNWR", "2", 800)


def test_a_plan_from_another_line_of_play_is_held_back_if_its_companies_were_never_started():
    offer = queued(two_companies(), "GWR", BUY_FROM_LNWR)
    assert "LNWR" in held(Table().found("GWR").operate("GWR"), offer)
    purchase = queued(Table().found("GWR", (40,)).found("LNWR", (40,)), None, do.Buy("GWR"))
    assert held(Table().found("GWR", (40,)), purchase) == "LNWR has not been started."


@pytest.mark.parametrize(
    ("holdings", "change", "why"),
    [
        ((50, 40), {"director": BO}, "LNWR has changed hands."),
        ((0, 60), {"director": CY}, "LNWR has changed hands."),
        ((0, 60), {"director": ANN}, "LNWR has changed hands."),
        ((50, 40), {"trains": ("2",)}, "LNWR's trains have changed."),
    ],
)
def test_an_offer_for_a_train_rests_on_its_seller(holdings, change, why):
    table = two_companies(holdings)
    orders = queued(table, "GWR", BUY_FROM_LNWR)
    assert held(change_company(table.operate("GWR"), "LNWR", **change), orders) == why


@pytest.mark.parametrize("holdings", [(50, 40), (0, 60)])
def test_an_offer_for_a_train_is_made_if_its_seller_is_as_it_was(holdings):
    table = two_companies(holdings)
    orders = queued(table, "GWR", BUY_FROM_LNWR)
    assert BUY_FROM_LNWR in follow(table.operate("GWR"), orders)[0].actions


# As release 0.2.0 stored it, with no word of who directed LNWR.
OLD_OFFER = """{"company": null, "percent": null, "passing": false, "lookout": null, "stopped": "",
"told_at": null, "runs": [], "plans": [{"held": "", "told_at": null,
"steps": {"company": "GWR", "round": "OR2.1", "best_run": false, "actions": [{"type": "end-build"},
{"seller": "LNWR", "train": "2", "price": 800, "type": "offer-for-train"}]},
"basis": {"phase": 0, "bank_broken": false, "trains": [], "tiles": [], "revenue": null,
"type": "company"}}]}"""


def test_an_offer_queued_by_an_earlier_release_is_made_to_the_players_own_company():
    orders = TypeAdapter(Orders).validate_json(OLD_OFFER)
    assert BUY_FROM_LNWR in follow(two_companies().operate("GWR"), orders)[0].actions


def test_an_offer_queued_by_an_earlier_release_is_never_made_to_a_rival():
    orders = TypeAdapter(Orders).validate_json(OLD_OFFER)
    assert "another player's" in held(two_companies((40, 50)).operate("GWR"), orders)


def test_a_plan_that_stopped_for_a_rivals_discard_does_not_end_the_turn_instead():
    table = Table().found("GWR").found("LNWR", (0, 60), "3 3 3 3").phase("2")
    table.arrange(bank_trains={"5": 2}).operate("LNWR", then=("GWR",))
    orders = queued(table, "GWR", do.BuyTrain("5"))
    change_company(table.operate("GWR"), "LNWR", trains=("3",))
    assert "more of the turn to decide" in held(table, orders)


def test_a_token_rests_on_the_tile_under_it():
    table = lnwr_then_gwr(tiles="V12:9:1 V16:6:1")
    orders = queued(table, "GWR", do.PlaceToken("V16.c0"), PAY)
    table.arrange(board=table.state.board._replace(tiles=())).track("V12:9:1 V16:14:1")
    assert held(table.operate("GWR"), orders) == "V16 has been built on."


def test_a_plan_does_not_pass_up_a_token_that_it_could_not_afford():
    table = change_company(lnwr_then_gwr(), "GWR", cash=0)
    orders = queued(table, "GWR", do.Lay("V16", "4", 1), do.Lay("U13", "9", 2), PAY)
    change_company(table.operate("GWR"), "GWR", cash=100)
    assert "It can now build" in held(table, orders)


def test_a_larger_dividend_does_not_end_the_game_unasked():
    table = lnwr_then_gwr("4+4E", "V12:9:1", kits="K2,K3")
    change_company(table, "GWR", price=table.rules.setup.ladder[-2])
    orders = queued(table, "GWR", PAY)
    table.track("V16:14:1 V18:9:1").operate("GWR")
    assert held(table, orders) == "Its dividend would now end the game."


def test_a_plan_that_had_nothing_to_run_does_not_decide_a_dividend():
    table = lnwr_then_gwr(tiles="")
    orders = queued(table, "GWR", do.BuyTrain("2"))
    assert "dividend to decide" in held(table.track("V12:9:1").operate("GWR"), orders)


def test_a_plan_must_say_what_to_do_with_the_revenue():
    with pytest.raises(Refused, match="pay or withhold"):
        queued(lnwr_then_gwr(), "GWR", do.Lay("V16", "4", 1))


def test_a_plan_goes_with_the_directorship_and_a_held_one_with_its_turn():
    table = lnwr_then_gwr()
    orders = queued(table, "GWR", do.Lay("V16", "4", 1), PAY)
    _, kept = follow(table.track("V16:3:1").operate("GWR"), orders)
    assert kept.plans
    assert (
        kept.follow(table.play(table.rules.default(table.view(), 0)).view(ANN), None)[1] == Orders()
    )
    assert orders.follow(change_company(table, "GWR", director=BO).view(ANN), None)[1] == Orders()


def market():
    table = Table().found("GWR", (30, 20, 10), pool=10).found("LNWR", (10, 50, 10))
    return table.trade(CY)


@pytest.mark.parametrize(
    ("planned", "others", "why"),
    [
        ([do.Buy("LNWR")], [do.Sell("GWR", 10)], None),
        ([do.Buy("LNWR")], [do.Sell("LNWR", 10)], "Somebody sold LNWR."),
        ([do.Buy("LNWR")], [do.Buy("GWR")], "Somebody bought into GWR."),
        ([do.Buy("GWR")], [do.Buy("GWR")], None),
        ([do.Buy("GWR", "pool")], [do.Buy("GWR", "pool")], "The pool has no GWR shares."),
        ([], [do.Buy("LNWR")], None),
        ([], [do.Sell("GWR", 10)], "Somebody sold GWR."),
    ],
)
def test_a_stock_plan_rests_on_what_concerns_it(planned, others, why):
    table = market()
    orders = queued(table, None, *planned)
    turn, left = follow(table.play(do.Turn((*others, do.EndTurn()))), orders)
    if why:
        assert (turn, ENGLISH(left.plans[0].held)) == (None, why)
    else:
        assert turn == do.Turn((*planned, do.EndTurn()))


def test_a_stock_plan_made_while_companies_operate_is_held_if_prices_or_means_change():
    table = market().give(ANN, cash=0, privates=()).operate("GWR")
    selling, passing = queued(table, None, do.Sell("LNWR", 10)), queued(table, None)
    table.arrange(stock_round=3, operating_round=0).trade(ANN)
    assert follow(table, selling)[0]
    assert follow(table, passing)[0]
    assert "£10 less" in held(change_company(table, "LNWR", price=90), selling)
    assert "You can now buy" in held(table.give(ANN, cash=500), passing)


def test_a_purchase_is_held_back_if_the_company_has_lost_its_trains():
    table = lnwr_then_gwr()
    orders = queued(table, None, do.Buy("LNWR"))
    table.arrange(stock_round=3, operating_round=0).trade(ANN)
    assert follow(change_company(table, "LNWR", trains=("2",)), orders)[0]
    assert held(change_company(table, "LNWR", trains=()), orders) == "LNWR no longer has a train."


def test_a_purchase_is_held_back_if_it_would_now_bring_a_directorship():
    table = Table().found("LNWR", (10, 50, 10)).trade(CY)
    orders = queued(table, None, do.Buy("LNWR"))
    table.play(do.Resign(), seat=BO).trade(ANN)
    assert held(table, orders) == "It would now make you the director of LNWR."


def test_a_sale_is_held_back_if_it_would_hand_the_company_to_somebody_else():
    table = Table().found("GWR", (50, 20, 20)).trade(CY)
    orders = queued(table, None, do.Sell("GWR", 50))
    table.give(CY, shares={"GWR": 30}).trade(ANN)
    assert held(table, orders) == "GWR's director would not be the one that you planned for."


def test_a_purchase_at_par_is_held_back_if_the_price_has_fallen():
    table = lnwr_then_gwr()
    orders = queued(table, None, do.Buy("LNWR"))
    change_company(table.arrange(stock_round=3, operating_round=0).trade(ANN), "LNWR", price=90)
    assert held(table, orders) == "LNWR's price has fallen to £90."


def test_a_plan_that_an_undo_takes_back_is_held_beside_one_for_the_next_turn():
    table = lnwr_then_gwr()
    orders, before = queued(table, "GWR", PAY), table.operate("GWR").view(ANN)
    turn, orders = follow(table, orders)
    (later,) = queued(table.play(turn), "GWR", PAY).plans
    plans = orders.with_plan(later).after_undo(before).plans
    assert [(plan.steps.round, plan.held) for plan in plans] == [
        ("OR2.1", TAKEN_BACK),
        ("OR3.1", TAKEN_BACK),
    ]


def test_an_undo_does_not_bring_back_a_plan_whose_turn_stands():
    table = market()
    orders = queued(table, None, do.Buy("LNWR"))
    turn, orders = follow(table.play(do.EndTurn()), orders)
    assert orders.after_undo(table.play(turn).view(ANN)).plans == ()


def test_undoing_a_takeover_brings_back_the_plan_that_went_with_the_company():
    table = Table().found("GWR", (30, 30)).trade(BO)
    orders, before = queued(table, "GWR", do.BuyTrain("2")), table.view(ANN)
    _, orders = orders.follow(table.play(do.Turn((do.Buy("GWR"), do.EndTurn()))).view(ANN), None)
    assert orders.plans == ()
    assert orders.after_undo(before).plan_for("GWR").held == TAKEN_BACK


def stand_in_plays(table, orders, *turns):
    """Ann's orders as they are after these turns, for which they were suspended."""
    automation = Automation(table.rules, orders={ANN: orders}, suspended=[ANN])
    for actions in turns:
        assert automation.next_move(table.state) is None
        table.play(do.Turn((*actions, do.EndTurn())))
    assert automation.next_move(table.state) is None
    return automation.orders[ANN]


def test_a_stock_plan_lapses_with_the_turn_that_a_stand_in_takes():
    table = market()
    orders = queued(table, None, do.Buy("LNWR"))
    assert stand_in_plays(table, orders, [do.Buy("LNWR")], [do.Buy("LNWR")]).plans == ()


def test_orders_end_with_the_stock_round_that_a_stand_in_plays():
    table = Table().found("GWR", (60, 10, 10)).operate("GWR", "trains")
    assert not stand_in_plays(table, Orders(passing=True), [], [], [], []).active


def test_a_plan_lapses_when_its_turn_has_gone_by():
    table = lnwr_then_gwr()
    orders = queued(table, "GWR", PAY)
    assert follow(table.operate("LNWR"), orders) == (None, Orders())
    assert follow(table.operate("GWR").arrange(stock_round=10), orders) == (None, Orders())


def test_an_order_to_run_leaves_alone_a_turn_that_has_run():
    table = lnwr_then_gwr().operate("GWR", "trains", revenue=40)
    orders = Orders(runs=(RunOrder.of(table.view(ANN), "GWR", "end"),))
    assert follow(table, orders) == (None, orders)


def test_an_undo_holds_plans_and_stops_runs():
    table = lnwr_then_gwr()
    run = RunOrder.of(next_turn(table.view(ANN), "GWR"), "GWR", "end")
    orders = queued(table, "GWR", PAY).with_run("GWR", run).after_undo(table.view(ANN))
    assert (
        held(table.operate("GWR"), orders)
        == ENGLISH(orders.runs[0].stopped)
        == "A move was taken back."
    )


@pytest.mark.parametrize(
    ("until", "change", "why"),
    [
        (
            "stock-round",
            lambda table: table.arrange(stock_round=3),
            "There has been a stock round.",
        ),
        ("phase", lambda table: table.phase("2"), "Phase 2 has begun."),
        ("revenue", lambda table: change_company(table, "GWR", trains=("2",)), "fallen to £40"),
        ("end", lambda table: change_company(table, "GWR", trains=()), "GWR has nothing to run."),
    ],
)
def test_an_order_runs_and_pays_until_the_stated_thing(until, change, why):
    table = lnwr_then_gwr("3", "V12:9:1 V16:14:1 V18:9:1")
    order = RunOrder.of(next_turn(table.view(ANN), "GWR"), "GWR", until)
    turn, orders = follow(table.operate("GWR"), Orders(runs=(order,)))
    assert [type(action) for action in turn.actions] == [
        do.EndBuild,
        do.Run,
        do.Dividend,
        do.EndTurn,
    ]
    assert PAY in turn.actions
    turn, stopped = follow(change(table), orders)
    assert turn is None
    assert why in ENGLISH(stopped.runs[0].stopped)


@pytest.mark.parametrize("name", ["GER", "LT&S"])
def test_a_company_that_nobody_has_started_can_be_tried(name):
    later = next_turn(Table(kits="K7").view(BO), name)
    assert (later.turn.company, later.position.round) == (name, "OR2.1")
    assert rules_for("1", "K7").legal(later)


def test_players_who_queue_finish_sooner_and_their_orders_can_be_stored():
    stored, rules, days = TypeAdapter(Orders), rules_for("3"), []

    def plan_and_store(view, player, orders):
        orders = plan_ahead(view, player, orders)
        assert stored.validate_json(stored.dump_json(orders)) == orders
        return orders

    for planners in ({}, dict.fromkeys((ANN, BO), plan_and_store)):
        match, people = Match(rules, 2, "queue"), dict.fromkeys((ANN, BO), Financier(Random(1)))
        orders = dict.fromkeys(planners, Orders())
        days.append(play_over_days(match, people, Random(1), orders=orders, planners=planners).days)
        assert match.outcome()
    assert days[1] < 0.75 * days[0]


@pytest.mark.parametrize("line", ["same", "phase", "no train", "dump"])
def test_a_sale_from_a_copy_waits_for_what_it_answered(line):
    real, copy = (Table().found("GWR", (20, 60), "2").trade(BO) for _ in range(2))
    if line == "phase":
        copy.phase("2")
    if line == "no train":
        change_company(copy, "GWR", trains=())
    if line == "dump":
        copy.play(do.Sell("GWR", 10))
    for table in (real, copy):
        while table.state.turn.seat != ANN:
            table.play(do.EndTurn())
    plan = replace(TurnPlan.of(copy.view(), [do.Sell("GWR", 10)]), is_from_copy=True)
    if line == "same":
        assert do.Sell("GWR", 10) in plan.turn(real.view()).actions
    else:
        with pytest.raises(Refused, match="as it did in your copy"):
            plan.turn(real.view())


def after_dump(percent, *, is_bought_up=False):
    """Ann's turn, after Bo has sold GWR and the third player has perhaps bought some of it."""
    table = Table().found("GWR", (20, 80), "2").trade(BO)
    table.play(do.Sell("GWR", percent))
    while table.state.turn.seat != ANN:
        if is_bought_up and table.state.turn.seat != BO:
            table.play(do.Buy("GWR", "pool"))
            is_bought_up = False
        else:
            table.play(do.EndTurn())
    return table.view()


@pytest.mark.parametrize("is_bought_up", [False, True])
def test_a_sale_that_answered_a_dump_in_a_copy_waits_for_one_as_large(is_bought_up):
    copy = after_dump(30, is_bought_up=is_bought_up)
    plan = replace(TurnPlan.of(copy, [do.Sell("GWR", 10)]), is_from_copy=True)
    for real in (after_dump(30), after_dump(30, is_bought_up=True), after_dump(40)):
        assert do.Sell("GWR", 10) in plan.turn(real).actions
    with pytest.raises(Refused, match="as it did in your copy"):
        plan.turn(after_dump(20))


@pytest.mark.parametrize("is_stock_turn", [True, False])
def test_a_turn_from_a_copy_waits_for_each_type_of_train_that_it_had_seen(is_stock_turn):
    def with_rivals(trains):
        table = Table().found("GWR", (60, 20), "2").found("LNWR", (0, 60), trains)
        table.track("V12:9:1").phase("2")
        return (table.trade(ANN) if is_stock_turn else table.operate("GWR")).view()

    copy = with_rivals("2 3 4")
    actions = [do.Sell("GWR", 10)]
    if not is_stock_turn:
        actions = [do.EndBuild(), do.Run(earnings.best_routes(copy).routes), PAY]
    plan = replace(TurnPlan.of(copy, actions), is_from_copy=True)
    for trains in ("2 3 4", "3 4", "3 4 4"):
        assert actions[-1] in plan.turn(with_rivals(trains)).actions
    with pytest.raises(Refused, match="as it did in your copy"):
        plan.turn(with_rivals("2 3 3"))
