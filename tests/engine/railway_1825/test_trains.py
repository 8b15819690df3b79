import pytest

from engine.railway_1825 import actions as do
from tests.engine.railway_1825.table import ANN, BO, CY, Table


def shopping(trains="", kits="", units="1", **figures):
    return Table(units, kits).found("LNWR", trains=trains, **figures).operate("LNWR", "trains")


def test_trains_are_sold_in_order_within_the_limit_and_the_treasury():
    shopping().refuses(do.BuyTrain("3"), "not on sale. The bank sells: 2")
    shopping().refuses(do.BuyTrain("2", "pool"), "The pool sells: nothing")
    shopping("2 2 2 2").refuses(do.BuyTrain("2"), "limit of 4")
    shopping(cash=170).refuses(do.BuyTrain("2"), "treasury alone")


def test_special_trains_go_on_sale_with_their_phase():
    def on_sale(phase):
        table = shopping(kits="K2 K3").phase(phase)
        return " ".join(action.train for action in table.legal(do.BuyTrain))

    assert [on_sale(phase) for phase in ("2", "3", "4", "4a")] == [
        "3",
        "5 3T U3",
        "6 3T U3 2+2 4T",
        "7 3T U3 2+2 4T 4+4E",
    ]


def test_the_first_5_scraps_the_2s_and_those_over_the_limit_discard_at_once():
    table = shopping("2").found("GWR", (0, 60), "3 3 4 4").found("GER", (0, 0, 60), "3 3 3 4")
    table.arrange(phase=1, bank_trains={"5": 4}).play(do.BuyTrain("5"))
    [decision] = table.rules.decisions(table.view())
    assert (table["LNWR"].trains, decision.seats) == (("5",), (BO, CY))
    table.refuses(do.EndTurn(), "to discard", seat=ANN)
    table.refuses(do.Discard("GWR", "5"), "its own trains")
    table.refuses(do.Discard("GER", "3"), "Player 3 chooses", seat=BO)
    assert table.play(do.Discard("GER", "4"), seat=CY).state.decision == decision.id
    table.play(table.rules.default(table.view(BO), decision.id), do.BuyTrain("4", "pool"))
    assert (table.state.pool_trains, table["LNWR"].cash) == (("3",), 20)


def test_phase_4a_scraps_the_3s_wherever_they_are_and_has_no_limit():
    table = shopping("3 4 5 6", "K3").found("GWR", trains="3 5").phase("4")
    table.arrange(bank_trains={"7": 2}, pool_trains=("3", "4")).play(do.BuyTrain("7"))
    assert (table.view().phase.name, table.state.pool_trains) == ("4a", ("4",))
    assert (table["LNWR"].trains, table["GWR"].trains) == (("4", "5", "6", "7"), ("5",))


def test_without_k3_a_7_starts_no_phase():
    table = shopping("3", units="2+3").phase("3a").arrange(bank_trains={"7": 2})
    assert table.play(do.BuyTrain("7"))["LNWR"].trains == ("3", "7")


def test_a_sale_between_two_directors_needs_both():
    table = shopping().found("GWR", (0, 60), "2").play(offer := do.OfferForTrain("GWR", "2", 90))
    table.refuses(do.Answer(accept=True), "for Player 2 to answer", seat=ANN)
    table.refuses(do.Answer(accept=False), "for Player 2 to answer", seat=CY)
    assert table.play(table.rules.default(table.view(BO), 0))["LNWR"].trains == ()
    assert table.play(offer).play(do.Answer(accept=False), seat=ANN).waiting.step == "trains"
    table.play(offer, do.Answer(accept=True))
    assert (table["LNWR"].trains, table["LNWR"].cash, table["GWR"].cash) == (("2",), 910, 1090)


def test_a_director_of_both_companies_is_not_asked_twice():
    table = shopping().found("GWR", trains="2").play(do.OfferForTrain("GWR", "2", 10))
    assert (table["LNWR"].trains, table["GWR"].trains) == (("2",), ())


def test_an_offer_lapses_when_its_seller_resigns():
    table = shopping().found("GWR", (0, 60), "2").play(do.OfferForTrain("GWR", "2", 10))
    assert (table.play(do.Resign()).waiting.step, table["GWR"].trains) == ("trains", ("2",))


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        (("LT&S", "3", 15), "multiple of £10"),
        (("LT&S", "3", 0), "at least £10"),
        (("LT&S", "3", 1010), "treasury alone"),
        (("LT&S", "4", 10), "another company owns"),
        (("LNWR", "2", 10), "another company owns"),
        (("LT&S", "2+2", 10), "own train can never"),
    ],
)
def test_an_offer_against_the_rules_is_refused(offer, reason):
    table = shopping("2", "K7").found("LT&S", trains="2+2 3", own_train="2+2")
    table.refuses(do.OfferForTrain(*offer), reason)
