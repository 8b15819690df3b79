import pytest

from engine.railway_1825 import actions as do
from engine.railway_1825 import track
from engine.railway_1825.legality import allowed
from tests.engine.railway_1825.table import Table

TO_LONDON = "V16:4:1 V18:9:1"  # from Swindon, by Reading


def great_western(tiles="", trains="2", kits="", phase="2", **figures):
    table = Table(kits=kits).found("GWR", trains=trains, **figures).track(tiles)
    return table.phase(phase).operate("GWR")


@pytest.mark.parametrize(
    ("lay", "reason"),
    [
        (do.Lay("Q7", "9", 0), "hexes of the map"),
        (do.Lay("V12", "5", 0), "does not fit V12, which takes 7, 8 or 9"),
        (do.Lay("V20", "32", 0), "allows brown"),
        (do.Lay("V18", "23", 0), "rotation 1 or 4"),
        (do.Lay("V16", "87", 1), "No tile 87 is left"),
        (do.Lay("Y9", "9", 0), "off the map"),
        (do.Lay("U13", "7", 0), "must connect"),
        (do.Lay("U15", "7", 5), "side of V14 that has no track"),
        (do.Lay("S19", "9", 1), "must connect"),
    ],
)
def test_a_tile_against_the_rules_is_refused(lay, reason):
    great_western(f"{TO_LONDON} R20:87:0").refuses(lay, reason)


def test_a_turn_allows_two_new_tiles_apart_or_one_upgrade():
    table = great_western("V16:4:1").play(do.Lay("V12", "9", 1))
    table.refuses(do.Lay("U13", "9", 2), "not be adjacent")
    table.refuses(do.Lay("V16", "14", 1), "one upgrade, or up to two")
    table.play(do.Lay("V18", "9", 1))
    table.refuses(do.Lay("W15", "9", 2), "one upgrade, or up to two")
    table = great_western("V16:4:1").play(do.Lay("V16", "14", 1))
    table.refuses(do.Lay("V12", "9", 1), "one upgrade, or up to two")


def test_the_listed_tiles_are_exactly_those_that_the_check_allows():
    table = great_western(f"{TO_LONDON} V12:9:1 W15:9:2", trains="3", kits="D1", phase="3")
    view, setup = table.view(), table.rules.setup
    every = (
        do.Lay(hex_, tile, rotation)
        for hex_ in setup.map.hexes
        for tile in setup.supply
        for rotation in range(6)
    )
    assert set(table.legal(do.Lay)) == {lay for lay in every if allowed(view, lay)}
    assert {lay.hex for lay in table.legal(do.Lay)} == {
        "U13", "V10", "V12", "V14", "V16", "V18", "V20", "W11", "W15", "X8", "X16",
    }  # fmt: skip


def test_terrain_is_paid_for_once_and_from_the_treasury():
    Table().found("SECR", cash=30).operate("SECR").refuses(do.Lay("W23", "6", 4), "costs £40")
    table = Table().found("SECR", trains="2").phase("2").operate("SECR")
    assert table.play(do.Lay("W23", "5", 0))["SECR"].cash == 960
    assert table.operate("SECR").play(do.Lay("W23", "12", 5))["SECR"].cash == 960
    assert track.tiles_left(table.view())["5"] == 2


def test_track_may_not_cross_a_blocked_edge():
    table = Table("3", "DB3", 2).found("CR").operate("CR")
    table.refuses(do.Lay("F4", "4", 0), "blocked edge")


def test_an_upgrade_of_plain_track_must_add_some_that_can_be_used():
    table = great_western("V12:9:1")
    table.refuses(do.Lay("V12", "24", 1), "add some that GWR can use")
    assert do.Lay("V12", "24", 4) in table.legal()


@pytest.mark.parametrize(
    ("trains", "reaches"), [("", False), ("2 2", False), ("3", True), ("U3", True), ("4+4E", True)]
)
def test_upgrading_a_stop_needs_a_train_that_reaches_it(trains, reaches):
    table = great_western("V16:58:5 W17:8:2 W19:55:1", trains)
    lay = do.Lay("W19", "14", 1)
    if reaches:
        assert lay in table.legal()
    else:
        table.refuses(lay, "needs a train that reaches")


def test_a_printed_city_is_upgraded_without_a_train_and_tokens_keep_their_track():
    table = Table().found("GER").phase("3").operate("GER").play(do.Lay("V20", "32", 1))
    assert table.state.board.tokens_of("GER") == ["V20.c3"]
    assert table.state.board.homes_of("LSWR") == ["V20.c5"]


def test_nothing_is_built_beyond_a_blocked_city():
    table = great_western("V16:12:5").found("LNWR", tokens="V16.c0")
    table.refuses(do.Lay("W17", "9", 2), "must connect")
    assert do.Lay("W17", "9", 2) in great_western("V16:12:5").legal()


def test_tokens_cost_more_as_they_go_and_one_is_placed_a_turn():
    table = great_western("V16:14:1 V18:9:1").play(do.PlaceToken("V20.c1"))
    table.refuses(do.PlaceToken("V16.c0"), "one token a turn")
    assert table.operate("GWR").play(do.PlaceToken("V16.c0"))["GWR"].cash == 860


@pytest.mark.parametrize(
    ("city", "reason"),
    [
        ("V16.t0", "goes in a city"),
        ("nowhere", "goes in a city"),
        ("V14.c0", "one token in a hex"),
        ("V20.c2", "track reaches"),
        ("V10.c0", "no free slot"),
        ("V20.c0", "kept for the home token of LSWR"),
    ],
)
def test_a_token_against_the_rules_is_refused(city, reason):
    table = great_western("V12:9:1 V16:58:5 W17:8:2 W19:56:1").found("LNWR", tokens="V10.c0")
    table.refuses(do.PlaceToken(city), reason)


def test_a_company_has_only_so_many_tokens():
    table = great_western(TO_LONDON, tokens="V14.c0 V10.c0 U25.c0 W25.c0 Y13.c0")
    table.refuses(do.PlaceToken("V20.c1"), "no tokens left")


def test_a_minor_builds_its_home_unconnected_and_chooses_its_city():
    table = Table(kits="R1").found("TV", trains="4T", tokens="").phase("2").operate("TV")
    table.play(do.Lay("V8", "52", 1))
    table.refuses(do.ChooseHome("V10.c0"), r"V8.c0 or V8.c1")
    assert table.play(do.ChooseHome("V8.c1")).state.board.tokens_of("TV") == ["V8.c1"]


def test_the_north_staffordshire_keeps_a_slot_and_two_tiles_on_its_hex():
    def potteries(tile):
        table = Table("1+2", "K5 DB1").found("LNWR", trains="3", tokens="Q15.c0")
        return table.track(f"Q15:5:0 {tile}").phase("2").operate("LNWR")

    potteries("Q13:56:2").refuses(do.Lay("Q13", "887", 2), "Only NS")
    table = potteries("Q13:15:2").found("MR", tokens="Q13.c0").operate("LNWR")
    table.refuses(do.PlaceToken("Q13.c0"), "home token of NS")
    table = potteries("Q13:56:2").found("NS", trains="3T", tokens="").operate("NS")
    assert table.play(do.Lay("Q13", "15", 2)).state.board.tokens_of("NS") == ["Q13.c0"]
