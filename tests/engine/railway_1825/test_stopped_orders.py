"""Why orders stopped is stored as a value, and what release 0.2.0 stored is still read."""

from pydantic import TypeAdapter

from engine.core.phrases import ENGLISH
from engine.railway_1825.orders import Orders
from tests.engine.railway_1825.table import ANN, Table
from tests.made_up_language import MadeUp, in_english


def test_why_orders_stopped_is_stored_for_any_language():
    table = Table().found("LNWR", (10, 60)).give(ANN, cash=50).trade(ANN)
    orders = Orders("LNWR", 50).follow(table.view(ANN), table.state.decision)[1]
    stored = TypeAdapter(Orders)
    said = MadeUp()(stored.validate_json(stored.dump_json(orders)).stopped)
    assert said != in_english(said) == "That costs £100, and you have only £50."


def test_why_orders_stopped_under_an_earlier_release_is_said_in_the_stock_round():
    orders = TypeAdapter(Orders).validate_json('{"stopped": "Somebody sold LNWR."}')
    table = Table().found("GWR", (0, 60)).trade(ANN)
    assert (
        ENGLISH(orders.follow(table.view(ANN), table.state.decision)[1].stopped)
        == "Somebody sold LNWR."
    )


def test_an_undo_that_an_earlier_release_stored_is_kept_while_companies_operate():
    orders = TypeAdapter(Orders).validate_json('{"stopped": "A move was taken back."}')
    table = Table().found("GWR", (0, 60)).operate("GWR", "trains")
    assert orders.follow(table.view(ANN), None)[1].stopped
