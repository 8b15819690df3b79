"""A queued stock turn that spends what is still to come."""

import pytest

from engine.railway_1825 import actions as do
from engine.railway_1825 import income
from engine.railway_1825.next_turns import next_turn
from engine.railway_1825.turns import Sketch
from tests.engine.railway_1825.table import ANN, Table
from tests.engine.railway_1825.test_plans import PAY, change_company, follow, held, queued


def gwr_to_run(cash=0, **turn):
    """Ann has 60% of GWR, which can run for £40."""
    table = Table().found("GWR", (60, 20), "2").found("LNWR", (0, 60), "2").track("V12:9:1")
    return table.give(ANN, cash=cash).operate("GWR", **turn).arrange(operating_rounds=1)


def operate(table, dividend):
    while table.state.operating_round:
        sketch = Sketch(table.view(table.waiting.seats[0]))
        if table.state.turn.company == "GWR":
            sketch = sketch.skipping_to(dividend)
        table.play(sketch.finished().turn)
    return table


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_what_is_expected_is_what_comes_if_nothing_changes(rounds):
    table = gwr_to_run().arrange(operating_rounds=rounds)
    table.give(ANN, privates=table.state.returned[:2]).arrange(returned=())
    expected = next_turn(table.view(), None).trader.cash
    assert operate(table, PAY).cash(ANN) == expected >= 24 * rounds


def test_nothing_is_expected_of_a_company_that_has_run_or_cannot_pay():
    assert income.expected(gwr_to_run(step="trains").view(), ANN) == 0
    for change in ({"trains": ()}, {"director": None}):
        table = change_company(gwr_to_run(), "GWR", last_revenue=40, **change)
        assert income.expected(table.view(), ANN) == 0


@pytest.mark.parametrize(
    ("cash", "why"),
    [(80, "you have only £80"), (180, "It would leave you £80, which buys fewer"), (150, "")],
)
def test_a_purchase_is_held_back_if_the_dividend_mattered_and_did_not_come(cash, why):
    orders = queued(gwr_to_run(cash), None, do.Buy("LNWR"))
    assert do.Buy("LNWR") in follow(operate(gwr_to_run(cash), PAY), orders)[0].actions
    table = operate(gwr_to_run(cash), do.Dividend(pay=False))
    if why:
        assert why in held(table, orders)
    else:
        assert do.Buy("LNWR") in follow(table, orders)[0].actions


def test_a_sale_is_not_made_for_a_purchase_that_can_no_longer_follow():
    table = gwr_to_run(0).found("GER", (10, 60), price=82, active=False)
    orders = queued(table, None, do.Sell("GER", 10), do.Buy("LNWR"))
    assert "£82" in held(operate(table, do.Dividend(pay=False)), orders)
