"""1825's close-ups of places, reserved hexes, tile numbers and charts."""

from dataclasses import replace

import pytest
from PIL import ImageColor

from bot.railway_1825.pictures import close_up
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Railway1825V1, View
from engine.railway_1825.events import TileLaid
from renders.palette import Ink
from renders.railway_1825 import bank, places
from renders.railway_1825.captions import HexLabels, captions
from renders.railway_1825.geometry import middle
from renders.railway_1825.map_window import MapWindow
from renders.railway_1825.maps import MapStyle, draw_place
from renders.railway_1825.plan import Design
from renders.railway_1825.revenue import Earned, RoundRevenue, draw_revenue
from renders.railway_1825.worth import RoundWorth, draw_worth
from tests.engine.railway_1825.table import BO, Table, rules_for
from tests.made_up_language import MadeUp
from tests.renders.test_1825_map import EDITION, cost_label, pixels

EVERYTHING = rules_for("1+2+3", "R1 R2 R3 K5 K7").setup


def beside_gwr():
    """LNWR is operating, and the last tile laid is GWR's, close by."""
    return Table().found("LNWR").found("GWR", (0, 60)).track("V16:4:1").operate("LNWR")


def test_a_company_that_builds_nothing_has_no_tile_ringed():
    picture = close_up(ENGLISH, beside_gwr().view(), [])
    assert pixels(picture, Ink.RED) == 0
    assert "Just laid" not in picture.alt


def test_a_company_that_builds_has_only_its_own_tile_ringed():
    view = beside_gwr().track("U17:9:2").view()
    picture = close_up(ENGLISH, view, [TileLaid("LNWR", "U17", "9", 2, 0)])
    assert pixels(picture, Ink.RED) > 0
    assert "Just laid: tile 9 on U17." in picture.alt


def test_tile_numbers_are_drawn_only_on_request():
    view = beside_gwr().view()
    plain, numbered = (draw_place(ENGLISH, view, "V16", style=MapStyle(on)) for on in (False, True))
    assert pixels(numbered, Ink.NAVY) > pixels(plain, Ink.NAVY)


def test_a_reserved_hex_is_marked_only_where_the_rule_counts_and_until_it_is_built_on():
    view, green = Table().view(), EDITION.charters["GWR"].colour
    old = replace(view, setup=Railway1825V1(EDITION).setup)
    marked = draw_place(ENGLISH, view, "V18")
    assert "V18 for GWR" in marked.alt
    assert pixels(marked, green) > 200
    for unmarked in (
        draw_place(ENGLISH, old, "V18"),
        draw_place(ENGLISH, Table().track("V18:9:1").view(), "V18"),
    ):
        assert "for GWR" not in unmarked.alt
        assert pixels(unmarked, green) < 200


@pytest.mark.parametrize("setup", [EVERYTHING, rules_for("1", "DB2").setup, rules_for("2").setup])
@pytest.mark.parametrize("tagged", [False, True])
@pytest.mark.parametrize("say", [ENGLISH, MadeUp()], ids=["English", "longer"])
def test_every_reserved_hex_has_room_for_its_companys_name(setup, tagged, say):
    for hex_, company in setup.reserved_hexes.items():
        printed = setup.map.hexes[hex_]
        note = say("{company} only", company=company)
        place = HexLabels(printed.name, cost_label(printed), printed.terrain, note, Ink.RED)
        written = captions(
            Design.of(ENGLISH, setup.map.printed[hex_].tile), place._replace(tagged=tagged)
        )
        assert "note" in [caption.kind for caption in written], hex_


def test_the_tag_of_a_hex_to_build_on_covers_none_of_its_captions():
    view = Table().found("LNWR").view()
    window = MapWindow(
        ENGLISH, view, view.position.board, middle("U17"), 110, (200, 230), lit=["U17"]
    )
    plate = ImageColor.getrgb(view.setup.charters["LNWR"].colour)

    def plate_pixels():
        colours = window.canvas.image.crop((30, 55, 170, 170)).getcolors(20_000)
        return sum(count for count, colour in colours if colour == plate)

    before = plate_pixels()
    window.tag("U17")
    assert plate_pixels() == before > 1000


@pytest.mark.parametrize(
    ("hex_", "words"),
    [("V16", "Reading"), ("V18", "west of London"), ("U13", "north-west of Swindon")],
)
def test_a_hex_is_placed_by_the_largest_of_the_nearest_places(hex_, words):
    assert draw_place(ENGLISH, View(EVERYTHING, Table().state), hex_).alt.startswith(
        f"The map around {hex_}, {words},"
    )


def test_one_menu_of_close_ups_reaches_every_place_on_the_largest_map():
    map_ = EVERYTHING.map
    menu = places.landmarks(map_, 25)
    assert len(menu) <= 25
    shown = {hex_ for mark in menu for hex_ in places.around(map_, mark)}
    assert shown >= {hex_ for hex_, printed in map_.hexes.items() if printed.name}


@pytest.mark.parametrize("setup", [EVERYTHING, rules_for("1").setup])
def test_the_menu_of_close_ups_names_the_great_cities(setup):
    names = {setup.map.hexes[hex_].name for hex_ in places.landmarks(setup.map, 25)}
    assert names >= {"London", "Birmingham", "Bristol"}


def test_revenue_that_is_withheld_is_set_apart_from_revenue_that_is_paid():
    paid, kept = (
        draw_revenue(ENGLISH, Table().view(), [RoundRevenue("OR1.1", {"GWR": Earned(90, pays)})], 0)
        for pays in (True, False)
    )
    assert "GWR paid £90" in paid.alt
    assert "GWR withheld £90" in kept.alt
    assert pixels(kept, Ink.NAVY) > pixels(paid, Ink.NAVY) + 2000


def test_a_player_who_resigned_comes_last_in_the_chart():
    history = [RoundWorth("Start", (500, 900, 500)), RoundWorth("SR1", (600, None, 700))]
    alt = draw_worth(
        ENGLISH, Table().give(BO, resigned=True).view(), ["Ann", "Bo", "Cy"], history
    ).alt
    assert alt.endswith("Cy has £700, from £500. Ann has £600, from £500. Bo resigned.")


@pytest.mark.parametrize(
    ("left", "rounds", "words"),
    [
        (50, 1, "At present earnings, the bank runs out in this operating round."),
        (200, 2, "At present earnings, the bank runs out in the next operating round."),
        (200, 1, "If nobody buys, the bank runs out in the next operating round."),
        (400, 2, "If nobody buys, the bank lasts about 3 more operating rounds."),
        (9000, 1, "The bank is far from running out."),
    ],
)
def test_the_outlook_says_when_a_stock_round_could_refill_the_bank(left, rounds, words):
    table = Table().found("LNWR", (60,), "2", last_revenue=200).operate("LNWR")
    view = table.arrange(bank_size=3000 + left, operating_rounds=rounds).view()
    assert ENGLISH(bank.outlook(view)) == words
