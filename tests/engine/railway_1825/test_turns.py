"""Whole turns, routes other than the best, and standing orders."""

from itertools import islice
from random import Random

import pytest

from engine.core import Match, Refused
from engine.core.automation import Automation
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Financier, earnings, legality, prospects
from engine.railway_1825 import actions as do
from engine.railway_1825.orders import Orders
from engine.railway_1825.steps import waiting
from engine.railway_1825.timetables import Itinerary, further_routes, resolve
from tests.engine.railway_1825.table import ANN, BO, CY, Table, rules_for


def test_a_turn_is_played_whole_or_not_at_all_and_never_runs_into_the_next():
    table = Table().found("GWR").found("LNWR").operate("GWR", then=("LNWR",))
    lay, before = do.Lay("V12", "9", 1), table.state
    table.refuses(do.Turn((lay, lay)), "one upgrade")
    table.refuses(do.Turn((lay, do.EndBuild(), do.EndTurn(), do.EndBuild())), "Nothing more")
    table.refuses(do.Turn(()), "at least one")
    assert table.state == before
    assert table.play(do.Turn((lay, do.EndBuild(), do.EndTurn()))).state.turn.company == "LNWR"


def test_whole_turns_and_single_steps_make_the_same_game():
    rules = rules_for("3")
    whole, stepped, player = Match(rules, 2, "same"), Match(rules, 2, "same"), Financier(Random(3))
    whole.play_out([Financier(Random(3))] * 2)
    while wait := waiting(stepped.view()):
        stepped.play(wait.seats[0], player.step(stepped.view(wait.seats[0])))
    assert len(whole.moves) < len(stepped.moves)
    assert (whole.outcome(), whole.state.board) == (stepped.outcome(), stepped.state.board)


@pytest.mark.parametrize("units", ["1", "3"])
def test_further_routes_are_legal_best_first_and_found_again_from_their_hexes(units):
    match, player, seen = Match(rules_for(units), 2, "routes"), Financier(Random(0)), 0
    while wait := waiting(match.view()):
        view = match.view(wait.seats[0])
        if wait.step == "run" and (best := earnings.best_routes(view)).routes:
            *others, last = best.routes
            found = list(islice(further_routes(view, others), 10))
            assert found[0][1] == earnings.revenues(view, do.Run((last,)))[0]
            assert [revenue for _, revenue in found] == sorted((r for _, r in found), reverse=True)
            for route, revenue in found:
                legality.check(view, run := do.Run((*others, route)))
                named = resolve(view, [Itinerary(one.hexes, one.trains) for one in run.routes])
                assert earnings.revenues(view, named)[-1] == revenue
                seen += 1
        match.play(wait.seats[0], player.step(view))
    assert seen > 50


def test_a_route_named_by_its_stops_gets_the_trains_that_earn_most():
    table = Table().found("GWR", trains="2 2 3").track("V12:9:1 V16:4:1 V18:9:1")
    view = table.operate("GWR", "run").view()
    run = resolve(view, [Itinerary(("V10", "V14")), Itinerary(("V14", "V16", "V20"))])
    assert earnings.revenues(view, run) == (40, 70)
    with pytest.raises(Refused, match="may visit 2 stops"):
        resolve(view, [Itinerary(("V14", "V16", "V20"), ("2",))])


def follow(table, pilot, *turns):
    """Play these turns, and after each whatever the orders call for."""
    for actions in ((), *turns):
        if actions:
            table.play(do.Turn((*actions, do.EndTurn())))
        while move := pilot.next_move(table.state):
            table.play(move[1], seat=move[0])
    return pilot.orders[ANN]


def ordered(table, **orders):
    return Automation(table.rules, orders={ANN: Orders(**orders)})


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ((do.BuyPrivate("S&M"),), ""),
        ((do.Buy("GWR"),), ""),
        ((do.Buy("LNWR"),), "Somebody bought into LNWR."),
        ((do.Sell("GWR", 10), do.BuyPrivate("S&M")), "Somebody sold GWR."),
        ((do.Start("GER", 76),), "GER was started."),
        ((do.Buy("LSWR"),), "A new band of companies opened."),
    ],
)
def test_passing_stops_for_exactly_what_concerns_its_player(turn, reason):
    table = Table().found("LNWR", (40, 20)).found("GWR", (0, 60)).found("LSWR", (0, 90))
    table.arrange(open_bands=3).trade(BO)
    orders = follow(table, ordered(table, passing=True), turn, (do.BuyPrivate("L&M"),))
    assert (ENGLISH(orders.stopped), table.waiting.seats) == (reason, (ANN,) if reason else (BO,))


def test_orders_buy_the_cheaper_share_up_to_a_holding_and_then_pass():
    table = Table().found("LNWR", (0, 60), pool=10, price=82).trade(ANN)
    others = [(do.BuyPrivate(name),) for name in ("S&M", "C&HP", "C&W", "L&M")]
    orders = follow(table, ordered(table, company="LNWR", percent=20, passing=True), *others)
    assert (table.cash(ANN), table.waiting.seats) == (1000 - 82 - 100, (BO,))
    assert (orders.company, orders.passing) == (None, True)


def test_orders_stop_when_they_cannot_buy_and_end_with_their_round():
    table = Table().found("LNWR", (10, 60)).give(ANN, cash=50).trade(ANN)
    assert "only £50" in ENGLISH(follow(table, ordered(table, company="LNWR", percent=50)).stopped)
    pilot = ordered(table.trade(CY), passing=True)
    table.play(do.EndTurn())
    follow(table, pilot)
    table.play(do.EndTurn())
    assert follow(table, pilot) == Orders()


def test_orders_stop_when_somebody_resigns():
    table = Table().found("LNWR", (10, 60, 10)).trade(CY)
    pilot = ordered(table, company="LNWR", percent=40)
    follow(table, pilot)
    table.play(do.Resign(), seat=BO)
    assert "resigned" in ENGLISH(follow(table, pilot, ()).stopped)


def test_an_order_to_buy_stops_if_the_company_loses_its_trains_before_the_stock_round():
    table = Table().found("GWR", (0, 60)).found("LNWR", (0, 60), "2").operate("GWR", "trains")
    orders = ordered(table, company="LNWR", percent=20)
    stopped = ENGLISH(follow(table, orders, (do.OfferForTrain("LNWR", "2", 10),)).stopped)
    assert stopped == "LNWR no longer has a train."


def test_orders_that_an_undo_stops_while_companies_operate_say_so_in_the_stock_round():
    table = Table().found("GWR", (0, 60)).operate("GWR", "trains")
    orders = {ANN: Orders(passing=True).after_undo(table.view(ANN))}
    pilot = Automation(table.rules, orders=orders)
    assert ENGLISH(follow(table, pilot, (do.BuyTrain("2"),)).stopped) == "A move was taken back."


def test_a_sheet_lists_each_different_track_once_and_the_best_first():
    view = Table().found("GWR").operate("GWR").view()
    ranked = prospects.ranked(view, prospects.lays(view, "V12"))
    assert [one.action.tile for one in ranked].count("9") == 1
    assert [one.revenue for one in ranked] == [40, 0, 0, 0, 0]
