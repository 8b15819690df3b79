from dataclasses import replace
from random import Random

import pytest

from engine.core import Match
from engine.core.match import RandomPlayer
from engine.railway_1825 import Financier, Magnate
from engine.railway_1825 import actions as do
from engine.railway_1825.earnings import best_routes
from engine.railway_1825.state import StockTurn
from tests.engine.railway_1825.table import ANN, BO, CY, Table, rules_for

# Bristol, Swindon, Reading and London in a line: work for two trains from Swindon.
MAIN_LINE = "V12:9:1 V16:4:1 V18:9:1"


def play_magnate(table):
    """Let the computer make the awaited move, and return its actions."""
    view = table.view(table.waiting.seats[0])
    turn = Magnate(Random(0)).choose(view, table.state.decision)
    table.play(turn)
    return turn.actions


def midgame(bank_size=6000):
    return Table().phase("2").track(MAIN_LINE).arrange(bank_size=bank_size, returned=())


def holding(table, seat, company):
    return table.state.players[seat].holding(company)


def test_it_sells_a_company_with_no_train_and_no_cash_and_keeps_one_that_earns():
    table = midgame().found("GWR", (30, 40, 30), "3 3", last_revenue=110)
    table.found("LNWR", (30, 40, 30), cash=0).give(ANN, cash=0).trade(ANN)
    play_magnate(table)
    assert holding(table, ANN, "LNWR") == 0
    assert holding(table, ANN, "GWR") == 30


def test_at_the_limit_it_sells_a_private_to_make_room_for_a_better_share():
    table = midgame().found("GWR", (30, 30), "3 3", last_revenue=110)
    table.give(ANN, privates=("S&M",)).arrange(certificate_limit=3).trade(ANN)
    assert play_magnate(table)[:2] == (do.SellPrivate("S&M"), do.Buy("GWR"))


def test_over_the_limit_it_sells_its_worst_shares():
    table = midgame().found("GWR", (30, 40, 30), "3 3", last_revenue=110)
    table.found("LNWR", (30, 40, 30), cash=0).arrange(certificate_limit=3).trade(ANN)
    play_magnate(table)
    assert table.state.players[ANN].shares == {"GWR": 30}


@pytest.mark.parametrize(("bank_broken", "starts"), [(False, True), (True, False)])
def test_it_starts_a_company_only_if_there_is_time_for_it_to_earn(bank_broken, starts):
    table = midgame().found("LNWR", (30, 40, 30), "3").arrange(open_bands=2)
    table.arrange(bank_broken=bank_broken, turn=StockTurn(ANN, passes=2))
    assert (do.Start("GWR", 90) in play_magnate(table)) == starts


def test_it_puts_no_money_into_a_minor_that_has_no_route():
    table = Table(players=2, units="3").phase("2").arrange(returned=(), open_bands=9)
    for major in ("CR", "NBR", "GSWR"):
        table.found(major, (50, 50), "3")
    table.give(ANN, cash=600).trade(ANN)
    assert not any(isinstance(action, do.Start) for action in play_magnate(table))


@pytest.mark.parametrize(("holdings", "buys"), [((40, 40, 10), "GER"), ((60, 20, 10), "GWR")])
def test_it_passes_over_a_better_share_only_to_defend_a_directorship(holdings, buys):
    table = midgame().found("GER", holdings, "3", cash=0, last_revenue=70)
    table.found("GWR", (0, 50, 40), "2 3", cash=0, last_revenue=110)
    table.track("U23:3:0").give(ANN, cash=100).trade(ANN)
    assert do.Buy(buys) in play_magnate(table)


def test_a_company_with_no_train_keeps_the_price_of_one_and_buys_it():
    table = midgame().found("GWR", cash=300).operate("GWR")
    play_magnate(table)
    assert table["GWR"].trains == ("3",)


def test_a_company_with_no_train_and_no_cash_gets_a_spare_one_from_its_directors_other():
    table = midgame().found("GWR", cash=20).found("LNWR", trains="3 3").operate("GWR", "trains")
    play_magnate(table)
    assert table["GWR"].trains == table["LNWR"].trains == ("3",)


@pytest.mark.parametrize(("ending", "trains"), [(False, ("5",)), (True, ("2", "2"))])
def test_it_withholds_to_replace_doomed_trains_unless_the_game_is_ending(ending, trains):
    table = (
        midgame(9000)
        .arrange(bank_broken=ending)
        .found("GWR", trains="2 2", cash=480, last_revenue=70)
    )
    table.found("LNWR", (0, 60), "4", cash=540).arrange(bank_trains={"5": 4})
    play_magnate(table.operate("GWR", "run"))
    assert table["GWR"].trains == trains


def test_a_new_company_builds_a_route_within_two_turns():
    table = Table().found("GWR").found("LNWR", (0, 60))
    for _ in range(2):
        play_magnate(table.operate("GWR", then=("LNWR",)))
    assert table["GWR"].last_revenue >= 40


def offered(trains, train, price, table=None):
    """Bo's LNWR bids for a train of Ann's GWR, and the computer answers for her."""
    if table is None:
        table = midgame().found("GWR", trains=trains, cash=130, last_revenue=70)
        table.found("LNWR", (0, 60), cash=5000).found("GER", (0, 0, 60))
    table.operate("LNWR", "trains", then=("GER",)).play(do.OfferForTrain("GWR", train, price))
    play_magnate(table)
    return table


@pytest.mark.parametrize(
    ("trains", "train", "price"),
    [
        pytest.param("3 3 3", "3", 290, id="below face value"),
        pytest.param("3", "3", 2000, id="its last train"),
        pytest.param("3 3", "3", 2000, id="a train that earns"),
        pytest.param("2 2 2 3", "3", 2000, id="its last train that will not be scrapped"),
    ],
)
def test_it_refuses_an_offer(trains, train, price):
    assert offered(trains, train, price)["GWR"].trains == tuple(trains.split())


def test_it_sells_an_idle_train_for_a_good_price():
    assert offered("2 3 3", "2", 900)["GWR"].trains == ("3", "3")


def test_no_series_of_offers_lowers_its_revenue_or_its_assets():
    def revenue_and_assets(table):
        company, types = table["GWR"], table.rules.setup.trains
        revenue = best_routes(table.operate("GWR").view()).revenue
        return revenue, company.cash + sum(types[train].price for train in company.trains)

    table = offered("2 2 3 3", "2", 10)
    revenue, assets = revenue_and_assets(table)
    for price in (10, 170, 180, 290, 300, 430, 900, 900, 900):
        for train in dict.fromkeys(table["GWR"].trains):
            rich = replace(table["LNWR"], cash=5000, trains=())
            offered(
                "", train, price, table.arrange(companies={**table.state.companies, "LNWR": rich})
            )
    assert len(table["GWR"].trains) < 4
    assert revenue_and_assets(table)[0] == revenue
    assert revenue_and_assets(table)[1] >= assets


def test_it_never_bids_for_another_players_train():
    table = midgame().found("GWR", cash=290).found("LNWR", (0, 60), "2 2 3 3")
    assert play_magnate(table.operate("GWR", "trains")) == (do.EndTurn(),)


def test_it_refuses_an_offer_for_the_train_of_a_receiver_that_it_operates():
    table = midgame()
    table.rules = rules_for(numbers="recorded")
    table.found("GWR", (), "2 3 3", pool=100).found("LNWR", (0, 60)).found("GER", (0, 0, 60))
    assert offered("", "2", 900, table)["GWR"].trains == ("2", "3", "3")


def test_it_leases_a_train_for_a_receiver_and_covers_a_debt_left_by_a_person():
    table = midgame().found("GWR", (), pool=100, cash=0).found("LNWR", (0, 60))
    play_magnate(table.operate("GWR", then=("LNWR",), debt=40))
    assert table["GWR"].last_revenue >= 50


def test_it_ends_a_stock_turn_in_which_a_person_has_already_bought():
    table = midgame().found("GWR", (30, 30), "3")
    table.arrange(turn=StockTurn(BO, bought="GWR"))
    play_magnate(table)
    assert table.waiting.seats == (CY,)


def test_it_beats_the_baseline_in_a_whole_game():
    match = Match(rules_for(), 4, "whole")
    match.play_out([Magnate(Random(0)), *[Financier(Random(0))] * 3])
    assert match.outcome().winners == (0,)


def test_the_same_seed_gives_the_same_moves():
    games = [Match(rules_for("3"), 2, "same") for _ in range(2)]
    for match in games:
        match.play_out([Magnate(Random(1))] * 2, limit=30)
    assert games[0].state.board.tiles
    assert games[0].moves == games[1].moves


def test_it_moves_legally_wherever_erratic_players_leave_off():
    rules, random = rules_for("2+3", "K2 K3 K5"), Random(5)
    match, steps = Match(rules, 3, "erratic"), set()
    while len(match.moves) < 250 and not match.outcome():
        [decision] = match.decisions()
        view = match.view(seat := decision.seats[0])
        if len(match.moves) % 8 == 0:
            turn = Magnate(random).choose(view, decision.id)
            steps.update(action.type for action in turn.actions)
            match.play(seat, turn)
        else:
            player = RandomPlayer(rules, random) if random.random() < 0.4 else Financier(random)
            match.play(seat, player.choose(view, decision.id))
    assert steps >= {"buy", "sell", "lay", "run"}
