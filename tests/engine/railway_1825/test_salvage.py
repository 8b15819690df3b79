"""Using what still works of a plan."""

from engine.core.phrases import phrase
from engine.railway_1825 import actions as do
from engine.railway_1825.salvage import salvage
from engine.railway_1825.turns import Sketch
from tests.engine.railway_1825.table import ANN, BO, route
from tests.engine.railway_1825.test_plans import (
    BUY_FROM_LNWR,
    PAY,
    change_company,
    lnwr_then_gwr,
    queued,
    two_companies,
)

READING = do.Lay("V16", "4", 1)
TRAIN = do.BuyTrain("2")


def planned(table, *actions):
    return queued(table, "GWR", *actions).plans[0].steps


def turn_of_gwr(table):
    return Sketch(table.operate("GWR").view(ANN))


def test_building_stays_open_when_a_tile_is_dropped():
    table = lnwr_then_gwr()
    steps = planned(table, READING, PAY, TRAIN)
    sketch, left_out = salvage(steps, turn_of_gwr(table.track("V16:3:1")))
    assert sketch.step == "build"
    assert [dropped.action for dropped in left_out.dropped] == [READING]
    assert left_out.later[-2:] == (PAY, TRAIN)


def test_the_rest_is_taken_once_the_player_has_built_something_else():
    table = lnwr_then_gwr()
    steps = planned(table, READING, PAY, TRAIN)
    sketch = turn_of_gwr(table.track("V16:3:1"))
    instead = table.legal(do.Lay)[0]
    assert salvage(steps, sketch.then(instead))[0].actions[-2:] == (PAY, TRAIN)


def test_chosen_routes_that_cannot_be_run_are_not_replaced_by_the_best():
    table = lnwr_then_gwr("3", "V12:9:1 V16:14:1 V18:9:1")
    steps = planned(table, do.Run((route("3", "V14.c0 V16.c0"),)), PAY)
    sketch, _ = salvage(steps, turn_of_gwr(change_company(table, "GWR", trains=("2",))))
    assert sketch.step == "run"


def test_a_run_that_the_plan_did_not_have_is_left_to_the_player():
    table = lnwr_then_gwr(tiles="")
    steps = planned(table, TRAIN)
    sketch, left_out = salvage(steps, turn_of_gwr(table.track("V12:9:1")))
    assert sketch.step == "run"
    assert left_out.later == (TRAIN,)


def test_no_step_is_taken_twice():
    table = lnwr_then_gwr()
    steps = planned(table, PAY, TRAIN)
    once, _ = salvage(steps, turn_of_gwr(table))
    assert salvage(steps, once)[0].actions.count(TRAIN) == 1


def test_an_offer_to_a_company_that_has_changed_hands_is_dropped():
    table = two_companies()
    steps = planned(table, BUY_FROM_LNWR)
    _, left_out = salvage(steps, turn_of_gwr(change_company(table, "LNWR", director=BO)))
    assert left_out.dropped == (
        (BUY_FROM_LNWR, phrase("{company} has changed hands.", company="LNWR")),
    )
