import pytest

from engine.core import Chance, Refused, Unreadable
from engine.railway_1825 import Railway1825
from tests.engine.railway_1825.table import rules_for

# The reference sheet: by units and players, the starting cash and the certificate limit.
CAPITAL = {
    "1": {2: (1200, 24), 3: (830, 16), 4: (630, 12), 5: (504, 10)},
    "2": {2: (1200, 24), 3: (800, 16), 4: (600, 12)},
    "3": {2: (750, 17)},
    "1+2": {3: (840, 31), 4: (630, 23), 5: (504, 19), 6: (420, 16), 7: (360, 14)},
    "2+3": {3: (840, 29), 4: (630, 23), 5: (504, 18)},
    "1+2+3": {4: (630, 33), 5: (504, 28), 6: (420, 23), 7: (360, 19), 8: (315, 17), 9: (280, 15)},
}
BANKS = {"1": 4000, "2": 5000, "3": 4000, "1+2": 5000, "2+3": 5000, "1+2+3": 5000}
TRAINS = {
    "1": {"2": 6, "3": 4, "4": 3, "5": 4},
    "2": {"2": 5, "3": 3, "4": 2, "5": 5, "6": 2},
    "3": {"2": 5, "3": 3, "4": 1, "5": 2, "7": 2, "3T": 2, "U3": 2},
    "1+2": {"2": 7, "3": 5, "4": 4, "5": 5, "6": 2},
    "2+3": {"2": 5, "3": 5, "4": 4, "5": 5, "6": 2, "7": 2, "3T": 2, "U3": 2},
    "1+2+3": {"2": 7, "3": 6, "4": 5, "5": 5, "6": 2, "7": 2, "3T": 2, "U3": 2},
}
# Kits that add one to seven minors, and the increase in the limit for two to nine players.
INCREASES = {
    "K7": (1, 1, 1, 0, 0, 0, 0, 0),
    "R1": (2, 2, 1, 1, 1, 0, 0, 0),
    "R1 R2": (3, 2, 2, 1, 1, 1, 1, 1),
    "R1 R2 R3": (4, 3, 2, 2, 2, 1, 1, 1),
    "R1 R2 R3 K7": (5, 4, 3, 2, 2, 2, 1, 1),
    "R1 R2 R3 K5": (None, 5, 3, 3, 2, 2, 2, 1),
    "R1 R2 R3 K5 K7": (None, 5, 4, 3, 3, 2, 2, 2),
}
TABLES = [(units, players) for units, counts in CAPITAL.items() for players in counts]


def setup_for(*arguments, **options):
    return rules_for(*arguments, **options).setup


@pytest.mark.parametrize(("units", "players"), TABLES)
def test_the_sheet_gives_the_bank_capital_limit_and_trains(units, players):
    terms = setup_for(units, "R3" if players == 9 else "").terms(players)
    assert (terms.cash, terms.certificate_limit) == CAPITAL[units][players]
    assert (terms.bank, terms.trains) == (BANKS[units], TRAINS[units])


@pytest.mark.parametrize("kits", INCREASES)
def test_added_minors_raise_the_certificate_limit(kits):
    for players, increase in enumerate(INCREASES[kits], 2):
        if increase is not None:
            units = {2: "1", 3: "1+2"}.get(players, "1+2+3")
            chosen = "R3" if (kits, players) == ("K7", 9) else kits
            limit = setup_for(units, chosen).terms(players).certificate_limit
            assert limit - CAPITAL[units][players][1] == increase, players


def test_the_bank_can_be_large_summed_or_as_recorded():
    assert setup_for("1", "R1", bank="large").terms(2).bank == 10_000
    assert setup_for("1+2+3", bank="summed").terms(4).bank == 13_000
    assert setup_for("1", "R2 K2 K3", numbers="recorded").terms(2).bank == 5000 + 2000 + 4000
    assert setup_for("1", "R3", numbers="recorded").terms(2).bank == 5000


def test_the_recorded_numbers_have_their_own_trains_and_limits():
    assert setup_for("2", numbers="recorded").terms(2).trains["5"] == 3
    assert "6" not in setup_for("2+3", numbers="recorded").terms(3).trains
    assert setup_for("1", "R1 K7", numbers="recorded").terms(5).certificate_limit == 12


def test_trains_cost_what_the_sheet_says():
    assert {name: train.price for name, train in setup_for().trains.items()} == {
        "2": 180, "3": 300, "4": 430, "5": 550, "6": 650, "7": 720,
        "3T": 370, "U3": 410, "2+2": 600, "4T": 480, "4+4E": 830,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("units", "kits", "bands"),
    [
        ("1", "", "LNWR / GWR / GER LSWR / SECR / LBSC"),
        ("2", "", "LNWR / MR NER / GCR GNR L&Y"),
        ("3", "", "CR NBR / GSWR GNoS HR M&C"),
        ("2+3", "", "LNWR / MR NER / CR NBR / GCR GNR L&Y / GSWR GNoS HR M&C"),
        ("1", "R1", "LNWR / GWR / GER LSWR / SECR / LBSC Cam TV"),
        ("1", "R2 R3", "LNWR / GWR / GER LSWR / SECR / LBSC S&DR M&GN"),
        ("1", "DB2 K7", "LNWR / GWR / GER LSWR / SECR LBSC LT&S"),
        ("2", "K5", "LNWR / MR NER / GCR GNR L&Y / FR NS"),
    ],
)
def test_companies_come_in_bands(units, kits, bands):
    assert " / ".join(map(" ".join, setup_for(units, kits).bands)) == bands


@pytest.mark.parametrize(
    ("units", "kit", "changes"),
    [
        ("1", "R1", {"10": 1, "69": 1, "8": 2}),
        ("1", "R2", {"115": 1, "58": 1}),
        ("1", "R3", {"9": 2, "11": 1}),
        ("1", "K1", {"17": 1, "31": 1}),
        ("2", "K3", {"48": 1, "49": 0, "50": 1, "51": 1}),
        ("2", "K5", {"15": 1, "119": 1}),
        ("1", "K6", {"198": 1, "200": 2}),
        ("1", "D1", {"174": 2, "200": 2}),
        ("1", "DB1", {"87": -1, "88": -1, "887": 2, "888": 2}),
        ("3", "DB1", {"14": -1, "15": -1, "887": 1, "888": 1}),
        ("3", "DB3", {"58": 1, "206": 1}),
    ],
)
def test_a_kit_changes_the_tiles(units, kit, changes):
    plain, with_kit = setup_for(units).supply, setup_for(units, kit).supply
    assert {tile: with_kit[tile] - plain[tile] for tile in changes} == changes


def test_a_kit_changes_the_trains_and_phases():
    assert setup_for("1", "K3").terms(2).trains == {"2": 6, "3": 4, "4": 3, "5": 3, "6": 3, "7": 2}
    assert setup_for("1", "K2 K3").terms(2).trains == {
        "2": 6, "3": 3, "4": 2, "5": 3, "6": 3, "7": 2,
        "3T": 3, "U3": 1, "2+2": 3, "4T": 2, "4+4E": 2,
    }  # fmt: skip
    assert setup_for("3", "U3+").terms(2).trains == TRAINS["3"]
    assert setup_for("3", "U3+", numbers="recorded").terms(2).trains == TRAINS["3"]
    assert [phase.name for phase in setup_for("2").phases] == ["1", "2", "3", "3a"]
    assert [phase.name for phase in setup_for("2", "K3").phases] == ["1", "2", "3", "4", "4a"]


def test_a_kit_changes_the_map_and_the_homes():
    assert setup_for("1").map.hexes["W23"].cost == 40
    assert setup_for("1", "DB2").map.hexes["W23"].cost == 0
    assert setup_for("3", "DB3").map.hexes["G13"].name == "Berwick"
    assert "V6" in setup_for("1").map.fringe
    assert "V6" in setup_for("1", "R1").map.hexes
    assert setup_for("1", "R2").charters["GWR"].homes == ("V14.c0", "Y7.c0")
    assert setup_for("1+2").charters["LNWR"].homes == ("T16.c0", "Q11.c0")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"units": "1+3"}, r"1, 2, 3, 1\+2, 2\+3 or 1\+2\+3"),
        ({"kits": "K4"}, "a kit can be R1"),
        ({"units": "2", "kits": "R1"}, r"R1 goes with units 1, 1\+2 or 1\+2\+3"),
        ({"kits": "K2"}, "needs kit K3"),
        ({"units": "3", "kits": "K2,K3"}, "K2 goes with"),
        ({"kits": "D1,K6"}, "cannot be played with K1 or K6"),
        ({"numbers": "mine"}, "sheet or recorded"),
        ({"bank": "9"}, "standard, large or summed"),
        ({"speed": "1"}, "units, kits, numbers or bank"),
    ],
)
def test_a_combination_that_does_not_exist_is_refused_with_those_that_do(options, reason):
    edition, _ = rules_for().pinned()
    with pytest.raises(Unreadable, match=reason):
        Railway1825.load(edition, options)


def test_an_edition_that_names_what_it_lacks_is_unreadable():
    edition, _ = rules_for().pinned()
    with pytest.raises(Unreadable, match="there is no private"):
        Railway1825.load(edition | {"privates": {}}, {})


@pytest.mark.parametrize(
    ("units", "players", "reason"),
    [("3", 3, r"take 2 players. For 3, choose units 1, 2, 1\+2 or"), ("1+2+3", 9, "R1, R2 or R3")],
)
def test_a_table_of_the_wrong_size_is_refused(units, players, reason):
    with pytest.raises(Refused, match=reason):
        rules_for(units).start(players, Chance.seeded("any"))


def test_those_left_without_a_private_buy_into_lnwr():
    position = rules_for("1+2+3", "R1").start(9, Chance.seeded("any")).state
    players = [position.players[seat] for seat in position.seating]
    assert position.seating != tuple(range(9))
    assert [player.cash for player in players] == [250, 220, 205, 150, 120, 70, 80, 180, 180]
    assert [player.holding("LNWR") for player in players[5:]] == [0, 20, 10, 10]
