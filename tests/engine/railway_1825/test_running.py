import pytest

from engine.railway_1825 import actions as do
from engine.railway_1825 import events
from engine.railway_1825.earnings import best_routes
from tests.engine.railway_1825.table import ANN, BO, Table, route

# Bristol £30, Swindon £10, Reading £10 or £30, and London £50, in a line.
WEST = "V10.c0 V12 V14.c0"
BY_TOWN = "V14.c0 V16.t0 V18 V20.c1"
THROUGH = "V10.c0 V12 V14.c0 V16.c0 V18 V20.c1"


def main_line(trains, reading="4:1", more="", **company):
    table = Table(kits="K2 K3 D1").found("GWR", trains=trains, **company)
    return table.track(f"V12:9:1 V16:{reading} V18:9:1 {more}").operate("GWR", "run")


def earned(table, *routes):
    return table.play(do.Run(routes)).told(events.Ran)[0].revenues


@pytest.mark.parametrize(
    ("routes", "reason"),
    [
        ([("4", WEST)], "Each train runs one route"),
        ([("2 3", WEST)], "two 2-trains"),
        ([("2", "V14.c0")], "at least two stops"),
        ([("2", "V12 V14.c0 V16.t0")], "begins at a stop"),
        ([("2", "V14.c0 V10.c0")], "continuous"),
        ([("2", "V14.c0 V12 W11 V10.c0")], "none leads that way through V12"),
        ([("3", "V14.c0 V16.t0 V18 V20.c2")], "all the way"),
        ([("3", "V14.c0 V12 V14.c0")], "reverse or use track twice"),
        ([("2", "V14.c0 V16 V18 V20.c1")], "every stop that it passes"),
        ([("3", "V16.t0 V18 V20.c1")], "GWR's token"),
        ([("2", "V14.c0 V16.t0")], "start and end at a city"),
        ([("2", BY_TOWN)], "may visit 2 stops"),
        ([("2 2", WEST)], "exactly 3"),
        ([("2", WEST), ("3", WEST)], "same track"),
    ],
)
def test_a_run_against_the_rules_is_refused(routes, reason):
    main_line("2 2 3").refuses(do.Run(tuple(route(*one) for one in routes)), reason)


def test_a_route_may_end_at_a_blocked_city_but_not_pass_it():
    table = main_line("4", "206:1").found("LNWR", tokens="V16.c0")
    table.refuses(do.Run((route("4", THROUGH),)), "V16.c0 is blocked")
    assert earned(table, route("4", "V10.c0 V12 V14.c0 V16.c0")) == (70,)


def test_a_route_visits_one_stop_in_a_hex_but_a_tank_train_two_towns():
    table = Table().found("GWR", trains="U3 3T").track("V16:55:0 V18:7:1 U17:7:5")
    way = "V14.c0 V16.t1 V18 U17 V16.t0"
    table.operate("GWR", "run").refuses(do.Run((route("U3", way),)), "one stop in each hex")
    assert earned(table, route("3T", way)) == (30,)


def test_two_2_trains_double_head_and_the_middle_stop_is_paid_once():
    table = main_line("2 2")
    assert best_routes(table.view()).revenue == 70
    assert earned(table, route("2 2", BY_TOWN)) == (70,)


def test_a_u3_counts_cities_and_is_paid_for_towns():
    assert earned(main_line("U3"), route("U3", f"V10.c0 V12 {BY_TOWN}")) == (100,)
    main_line("U3", "14:1").refuses(do.Run((route("U3", THROUGH),)), "may visit 3 cities")


def test_a_2_plus_2_doubles_two_stops_and_may_end_at_a_town():
    table = main_line("2+2 2+2")
    table.refuses(do.Run((route("2+2", BY_TOWN),)), "may visit 2 stops")
    assert earned(table, route("2+2", WEST), route("2+2", "V14.c0 V16.t0")) == (80, 40)


def test_a_4_plus_4e_doubles_its_best_four_cities_one_with_a_token():
    assert earned(main_line("4+4E"), route("4+4E", f"V10.c0 V12 {BY_TOWN}")) == (180,)
    table = Table(kits="K2 K3").found("GWR", trains="4+4E").operate("GWR", "run")
    table.track("V12:9:1 V16:14:1 V18:9:1 W11:14:1")
    assert earned(table, route("4+4E", f"W11.c0 W9 {THROUGH}")) == (2 * (50 + 30 + 30 + 10),)


def test_a_halt_takes_no_reach_and_pays_only_tank_trains():
    def by_halt(train):
        table = Table(kits="D1").found("GWR", trains=train).track("V12:11:2 W11:5:3")
        return earned(table.operate("GWR", "run"), route(train, "V14.c0 V12.t0 W11.c0"))

    assert (by_halt("2"), by_halt("3T")) == ((30,), (40,))


def test_passing_ones_own_tile_200_allows_one_more_stop_but_pays_the_usual_number():
    main_line("3", "14:1").refuses(do.Run((route("3", THROUGH),)), "may visit 3 stops")
    table = main_line("3", "14:1", "V14:200:1", tokens="V14.c0 V16.c0")
    assert best_routes(table.view()).revenue == 110
    assert earned(table, route("3", THROUGH)) == (110,)
    assert earned(main_line("3", "14:1", "V14:200:1"), route("3", THROUGH)) == (90,)
    table = main_line("2+2", "14:1", "V14:200:1")
    table.refuses(do.Run((route("2+2", "V14.c0 V16.c0 V18 V20.c1"),)), "may visit 2 stops")


@pytest.mark.parametrize(
    ("revenue", "price"), [(50, 100), (60, 112), (190, 112), (200, 126), (300, 142), (900, 160)]
)
def test_a_dividend_pays_the_players_and_moves_the_price(revenue, price):
    table = Table().found("LNWR", (50, 20), pool=10).operate("LNWR", "dividend", revenue=revenue)
    table.play(do.Dividend(pay=True))
    assert (table["LNWR"].price, table["LNWR"].cash) == (price, 1000)
    assert (table.cash(ANN), table.cash(BO)) == (1000 + revenue // 2, 1000 + revenue // 5)


def test_withholding_fills_the_treasury_drops_the_price_and_leaves_the_bank_alone():
    table = Table().found("LNWR").operate("LNWR", "dividend", revenue=200)
    table.play(do.Dividend(pay=False))
    assert (table["LNWR"].price, table["LNWR"].cash, table.state.bank) == (90, 1200, 17_000)
    table.operate("LNWR", "dividend").refuses(do.Dividend(pay=True), "no revenue")


@pytest.mark.parametrize(("units", "price", "top"), [("1", 320, 340), ("2", 480, 500)])
def test_the_top_price_ends_the_game_at_once(units, price, top):
    table = Table(units).found("LNWR", price=price).operate("LNWR", "dividend", revenue=2000)
    table.play(do.Dividend(pay=True))
    assert table.state.turn.ending == "price"
    assert table.rules.outcome(table.view()).scores[ANN] == 1000 + 1200 + 6 * top


def test_a_company_closes_at_nothing_and_all_of_it_leaves_the_game():
    table = Table().found("LNWR", (40, 20), "2", price=5).operate("LNWR").play(do.EndBuild())
    assert table.told(events.Closed) == [events.Closed("LNWR", ("2",))]
    assert (table["LNWR"].cash, table["LNWR"].trains, table.state.pool_trains) == (0, (), ())
    assert (table.state.board.tokens, table.state.active) == ((), ())
    assert table.rules.scores(table.view()) == (1000, 1000, 1000)
    table.refuses(do.Buy("LNWR"), "has closed")
    assert table.legal(do.Start) == [do.Start("GWR", 90)]


def test_majors_operate_before_minors_by_par_and_then_as_they_floated():
    table = Table(kits="K7").found("LT&S").found("LSWR").found("GER", price=300).found("GWR")
    table.play(*[do.EndTurn()] * 3)
    assert (table.state.turn.company, *table.state.turn.waiting) == ("GWR", "LSWR", "GER", "LT&S")
