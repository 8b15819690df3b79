"""The four corrections of rules version 2, and the games that do not take them."""

from random import Random

import pytest

from data.railway_1825 import default_edition
from engine.core import Refused
from engine.railway_1825 import Financier, Options, Railway1825, prospects, track
from engine.railway_1825 import actions as do
from engine.railway_1825.hexes import opposite
from engine.railway_1825.state import Laid, Token
from engine.railway_1825.survey import surveyed
from tests.engine.railway_1825.table import ANN, BO, Table, rules_for

uncorrected = pytest.mark.parametrize("older", [{"version": 1}, {"numbers": "recorded"}], ids=str)

# With K3, the 6-trains of version 1 and of the recorded numbers.
OLD_SIXES = {"1": (3, 3), "2": (3, 3), "3": (3, 3), "1+2": (5, 5), "2+3": (5, 3), "1+2+3": (5, 5)}
LOWEST_PARS = {
    "GNoS": 55, "HR": 42, "M&C": 42, "Cam": 42, "TV": 49,
    "S&DR": 55, "M&GN": 49, "FR": 55, "NS": 42, "LT&S": 61,
}  # fmt: skip
EVERY_MINOR = ("1+2+3", "R1 R2 R3 K5 K7")
RESERVED = {
    ("1", ""): "U17:LNWR V18:GWR U23:GER W19:LSWR X20:LBSC",
    ("1", "R1 DB2"): "U17:LNWR V18:GWR U23:GER W19:LSWR W21:SECR R8:Cam",
    ("2", ""): "Q15:MR L14:NER N10:L&Y",
    ("3", ""): "H4:GSWR",
    ("2+3", ""): "Q15:MR L14:NER N10:L&Y H4:GSWR",
    ("1+2", ""): "U17:LNWR V18:GWR U23:GER W19:LSWR X20:LBSC Q15:MR R14:MR L14:NER N10:L&Y",
}
# Each hex once, with a set-up that reserves it.
RESERVATIONS = {
    pair[: pair.index(":")]: (units, kits, pair.partition(":")[2])
    for (units, kits), pairs in RESERVED.items()
    for pair in pairs.split()
}
every_reserved_hex = pytest.mark.parametrize("hex_", RESERVATIONS)


def table_for(units, kits="", **options):
    players = rules_for(units, kits).table_sizes()[0]
    return Table(units, kits, players, **options)


def trains_for_sale(units, kits, **options):
    return table_for(units, kits, **options).state.bank_trains


@pytest.mark.parametrize("units", OLD_SIXES)
def test_k3s_three_6_trains_are_the_only_ones(units):
    for kits in ("K3",) if units == "3" else ("K3", "K2 K3"):
        assert trains_for_sale(units, kits) == trains_for_sale(units, kits, version=1) | {"6": 3}


@pytest.mark.parametrize("units", OLD_SIXES)
def test_without_k3_the_trains_are_the_same_in_both_versions(units):
    assert trains_for_sale(units, "") == trains_for_sale(units, "", version=1)


@pytest.mark.parametrize("units", OLD_SIXES)
def test_version_1_and_the_recorded_numbers_keep_their_6_trains(units):
    first = trains_for_sale(units, "K3", version=1)
    recorded = trains_for_sale(units, "K3", numbers="recorded")
    assert (first["6"], recorded["6"]) == OLD_SIXES[units]


def with_every_band_open(*set_up, **options):
    table = table_for(*set_up, **options)
    return table.arrange(open_bands=len(table.rules.setup.bands)).trade(ANN)


def lowest_pars(**options):
    starts = reversed(with_every_band_open(*EVERY_MINOR, **options).legal(do.Start))
    charters = rules_for(*EVERY_MINOR).setup.charters
    return {start.company: start.par for start in starts if charters[start.company].minor}


def test_ten_times_a_minors_par_need_only_reach_the_price_of_its_train():
    assert lowest_pars() == LOWEST_PARS


@uncorrected
def test_without_the_corrections_it_must_be_more(older):
    assert lowest_pars(**older) == LOWEST_PARS | {"GNoS": 61, "S&DR": 61, "FR": 61}


def test_a_minor_at_its_lowest_par_floats_with_nothing_once_it_is_sold_out():
    table = with_every_band_open("2", "K5")
    table.refuses(do.Start("FR", 49), "FR's par can be £55, £61")
    table.play(do.Start("FR", 55))
    for _ in range(3):
        assert "FR" not in table.state.active
        table.trade(ANN).play(do.Buy("FR", "unsold"))
    assert (table.state.active, table["FR"].trains, table["FR"].cash) == (("FR",), ("5",), 0)


def beside_a_receiver(players=3, **options):
    """Ann's LNWR is buying trains. Of two players, she also runs the receiver, GWR."""
    table = Table(players=players, **options).found("LNWR").found("GER", (0, 60), "3")
    return table.found("GWR", (), "2", pool=100).operate("LNWR", "trains")


@pytest.mark.parametrize("players", [2, 3], ids=["run by the buyer", "run by another"])
def test_a_receivers_train_cannot_be_bought(players):
    table = beside_a_receiver(players)
    assert (table.state.operator("GWR") == ANN) == (players == 2)
    assert {offer.seller for offer in table.legal(do.OfferForTrain)} == {"GER"}
    for price in (10, 180):
        table.refuses(do.OfferForTrain("GWR", "2", price), "GWR is in receivership: it has no")


def test_it_can_be_bought_again_once_the_company_has_a_director():
    table = beside_a_receiver().give(BO, shares={"GER": 60, "GWR": 10}).arrange(operating_round=0)
    table.trade(BO).play(do.Buy("GWR", "pool")).operate("LNWR", "trains")
    table.play(do.OfferForTrain("GWR", "2", 10), do.Answer(accept=True))
    assert table["LNWR"].trains == ("2",)


def test_a_turn_does_not_wait_when_only_a_receiver_has_a_train_to_offer_for():
    table = Table().found("LNWR", cash=50).found("GWR", (), "2", pool=100)
    table.found("GER", (0, 60)).operate("LNWR", then=("GER",)).play(do.EndBuild())
    assert table.waiting.companies == ("GER",)


@uncorrected
def test_without_the_corrections_its_operator_may_sell_it(older):
    table = beside_a_receiver(2, **older).play(do.OfferForTrain("GWR", "2", 10))
    assert (table["LNWR"].trains, table["GWR"].trains) == (("2",), ())


def building_towards(table, company, hex_):
    """Have a company operate, from a city put down beside the hex with track pointing at it."""
    map_ = table.rules.setup.map
    edge, beside = next(
        (edge, name)
        for edge, name in enumerate(map_.neighbours[hex_])
        if name in map_.hexes and edge not in map_.hexes[hex_].blocked_edges
    )
    rotation = next(n for n in range(6) if opposite(edge) in map_.layout(beside, "115", n).edges)
    board = table.found(company, tokens="").state.board._replace(
        tiles=(*table.state.board.tiles, Laid(beside, "115", rotation)),
        tokens=(Token(company, f"{beside}.c0"),),
        homes=(),
    )
    return table.arrange(board=board).operate(company)


def at_reserved_hex(hex_, *, as_owner=False, **options):
    units, kits, owner = RESERVATIONS[hex_]
    table = table_for(units, kits, **options)
    other = next(name for name in table.rules.setup.charters if name != owner)
    return building_towards(table, owner if as_owner else other, hex_), owner


def lays_on(table, hex_):
    return [lay for lay in table.legal(do.Lay) if lay.hex == hex_]


@pytest.mark.parametrize(("units", "kits"), RESERVED)
def test_only_the_companies_in_play_have_hexes_reserved(units, kits):
    view = table_for(units, kits).view()
    owners = {hex_: track.reserved_for(view, hex_) for hex_ in view.setup.map.hexes}
    reserved = {f"{hex_}:{owner}" for hex_, owner in owners.items() if owner}
    assert reserved == set(RESERVED[units, kits].split())


@every_reserved_hex
def test_another_company_cannot_lay_the_first_tile_on_a_reserved_hex(hex_):
    table, owner = at_reserved_hex(hex_)
    lay = lays_on(at_reserved_hex(hex_, version=1)[0], hex_)[0]
    assert not lays_on(table, hex_)
    assert hex_ not in prospects.sites(table.view())
    table.refuses(lay, f"{hex_} is reserved for {owner}, even though it has not started")
    table.found(owner, (0, 40), active=False)
    with pytest.raises(Refused, match=f"{hex_} is reserved for {owner}. Only {owner} may"):
        prospects.lays(table.view(), hex_)


@every_reserved_hex
def test_its_own_company_can_and_that_ends_the_reservation(hex_):
    table, _ = at_reserved_hex(hex_, as_owner=True)
    table.play(lays_on(table, hex_)[0])
    assert track.reserved_for(table.view(), hex_) is None


@every_reserved_hex
def test_anyone_can_once_its_company_has_closed(hex_):
    table, owner = at_reserved_hex(hex_)
    assert lays_on(table.found(owner, (), active=False, price=0), hex_)


@uncorrected
@every_reserved_hex
def test_without_the_corrections_anyone_can(hex_, older):
    table, _ = at_reserved_hex(hex_, **older)
    assert hex_ in surveyed(table.play(lays_on(table, hex_)[0]).view()).laid


def test_a_company_in_receivership_keeps_its_hex():
    table, owner = at_reserved_hex("V18")
    assert not lays_on(table.found(owner, (), pool=100), "V18")


def test_anyone_can_build_on_the_hex_of_a_company_that_is_not_in_play():
    assert lays_on(building_towards(Table("1"), "LNWR", "R14"), "R14")


def test_anyone_can_upgrade_the_first_tile():
    owners, _ = at_reserved_hex("V18", as_owner=True)
    first = lays_on(owners, "V18")[0]
    table, _ = at_reserved_hex("V18")
    assert lays_on(table.track(f"V18:{first.tile}:{first.rotation}").phase("2"), "V18")


def test_upgrading_a_printed_hex_counts_as_its_first_tile():
    """No bundled reservation is of a printed hex, so this edition gives London to GWR."""
    edition = default_edition()
    gwr = edition.charters["GWR"].model_copy(update={"reserved_hexes": ("V20",)})
    edition = edition.model_copy(update={"charters": edition.charters | {"GWR": gwr}})
    table = Table().found("GER", trains="5").phase("3").operate("GER")
    upgrade = lays_on(table, "V20")[0]
    assert not track.is_new(surveyed(table.view()), "V20")
    table.rules = Railway1825(edition, Options())
    table.refuses(upgrade, "V20 is reserved for GWR")


@every_reserved_hex
def test_the_financier_ends_its_turn_when_its_track_leads_only_to_anothers_hex(hex_):
    table, _ = at_reserved_hex(hex_)
    table.play(Financier(Random(0)).choose(table.view(), table.state.decision))
    assert hex_ not in surveyed(table.view()).laid
    assert table.waiting.step == "stock"
