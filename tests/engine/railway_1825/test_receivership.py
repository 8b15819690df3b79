from engine.railway_1825 import actions as do
from engine.railway_1825 import events
from tests.engine.railway_1825.table import ANN, BO, Table, route

TO_BRISTOL = route("2", "V14.c0 V12 V10.c0")


def receiver(step="build", tiles="V12:9:1", kits="", **figures):
    table = Table(kits=kits).found("GWR", (), pool=60, **figures)
    return table.track(tiles).operate("GWR", step)


def test_the_first_player_from_priority_who_directs_nothing_operates():
    table = receiver().found("LNWR")
    assert table.waiting.seats == (BO,)
    assert table.found("GER", (0, 60)).found("LSWR", (0, 0, 60)).waiting.seats == (ANN,)


def test_a_receiver_leases_one_train_on_sale_and_withholds():
    Table().found("GWR").operate("GWR").refuses(do.Lease("2"), "Only a company in receivership")
    table = receiver(cash=100)
    table.refuses(do.Lease("3"), "type on sale: 2")
    table.play(do.Lease("2")).refuses(do.Lease("2"), "only one train")
    table.play(do.EndBuild(), do.Run((TO_BRISTOL,)))
    assert (table["GWR"].cash, table["GWR"].price, table["GWR"].trains) == (130, 82, ())
    assert table.state.bank_trains["2"] == 6
    table.operate("GWR", "dividend", revenue=40).refuses(do.Dividend(pay=True), "always withholds")


def test_the_leased_train_is_the_one_that_must_reach_an_upgrade():
    table = receiver(tiles="V16:4:1").phase("2")
    table.refuses(upgrade := do.Lay("V16", "14", 1), "needs a train")
    assert upgrade in table.play(do.Lease("3")).legal()
    table = receiver(tiles="V16:58:5 W17:8:2 W19:55:1", trains="4").arrange(phase=1)
    table.play(do.Lease("2")).refuses(do.Lay("W19", "14", 1), "needs a train")


def test_spending_beyond_the_treasury_comes_out_of_the_revenue():
    table = receiver(cash=10, trains="2").play(do.PlaceToken("V10.c0"), do.EndBuild())
    assert (table["GWR"].cash, table.state.turn.debt) == (0, 30)
    table.refuses(do.Run(), "must cover the £30")
    assert table.play(do.Run((TO_BRISTOL,)))["GWR"].cash == 10


def test_a_receiver_may_count_on_a_lease_to_cover_its_spending():
    table = receiver(cash=10).play(do.PlaceToken("V10.c0"), do.EndBuild())
    assert table.told(events.Leased) == [events.Leased("GWR", "2", 10)]  # its only way on
    assert table.play(do.Run((TO_BRISTOL,)))["GWR"].cash == 0


def test_a_receiver_may_not_spend_what_it_could_not_earn():
    receiver(cash=0).refuses(do.PlaceToken("V10.c0"), "could not earn the £40")
    receiver(cash=0, tiles="").refuses(do.Lease("2"), "could not earn the £10")


def test_with_one_type_affordable_a_receiver_buys_one_train_and_stops():
    table = receiver("trains")
    table.refuses(do.EndTurn(), "must buy a train")
    assert (table.play(do.BuyTrain("2"))["GWR"].trains, table.state.round) == (("2",), "SR3")
    receiver("trains").operate("GWR", "trains", done_buying=True).refuses(do.BuyTrain("2"), "stops")


def test_with_a_choice_of_types_a_receiver_goes_on_buying():
    table = receiver("trains", kits="K2 K3", cash=1200).phase("3").play(do.BuyTrain("3T"))
    assert table.legal() == [do.BuyTrain("5"), do.BuyTrain("3T"), do.BuyTrain("U3")]


def test_a_receiver_buys_nothing_without_two_stops_and_never_from_a_company():
    table = receiver("trains", tiles="").found("LNWR", trains="2")
    table.refuses(do.BuyTrain("2"), "joins two stops")
    table.refuses(do.OfferForTrain("LNWR", "2", 10), "never buys from other companies")


def test_a_minor_in_receivership_only_drops_a_step_unless_unit_3_is_alone():
    table = Table(kits="K7").found("LT&S", (), "2+2", pool=60).operate("LT&S")
    table.refuses(do.Lease("2"), "does nothing")
    table.refuses(do.Lay("V20", "32", 0), "does nothing")
    table.play(do.EndBuild())
    assert table.told(events.Ran) == [events.Ran("LT&S", (), ())]
    assert (table["LT&S"].price, table["LT&S"].cash, table.state.round) == (90, 1000, "SR3")
    assert Table("3", players=2).found("HR", (), "U3", pool=60).operate("HR").legal(do.Lay)
