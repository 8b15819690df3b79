"""1825's map, close-ups, choice sheets and supply."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from data.railway_1825 import default_edition
from engine.core import Match
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Options, Railway1825, View
from engine.railway_1825.actions import Lay, Route
from engine.railway_1825.edition import Hex
from engine.railway_1825.state import Board, Laid, Token
from engine.railway_1825.survey import surveyed
from renders.canvas import Canvas
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ribbons
from renders.railway_1825.captions import HexLabels, captions
from renders.railway_1825.geometry import gate
from renders.railway_1825.livery import GROUNDS, MARK, ROUTE_INKS, inks
from renders.railway_1825.maps import districts, draw_close_up, draw_map
from renders.railway_1825.plan import Design, plan_of
from renders.railway_1825.sheets import draw_tile_sheet, draw_token_sheet
from renders.railway_1825.supply import draw_supply
from renders.railway_1825.tiles import put_tile

EDITION = default_edition()
RADIUS = 40
TO_LONDON = Route(("3",), ("V14", "V16", "V18", "V20"), ("V14.c0", "V16.t0", "V20.c1"))


def opening(units: str = "1", players: int = 4) -> View:
    return Match(Railway1825(EDITION, Options(units)), players, "map").view()


def with_board(view: View, board: Board) -> View:
    return replace(view, position=replace(view.position, board=board))


@pytest.fixture(scope="module")
def view() -> View:
    """GWR has built from Swindon to London."""
    tiles = Laid("V16", "4", 1), Laid("V18", "9", 1)
    return with_board(opening(), Board(tiles, (Token("GWR", "V14.c0"),)))


def pixels(picture: Picture, ink: str) -> int:
    counts = Image.open(io.BytesIO(picture.png)).convert("RGB").getcolors() or []
    return sum(count for count, colour in counts if colour == ImageColor.getrgb(ink))


def edges_with_track(design: Design, place: HexLabels) -> set[int]:
    canvas = Canvas.blank(2 * RADIUS, 2 * RADIUS, Ink.WHITE)
    put_tile(canvas, design, place, RADIUS, RADIUS, RADIUS)
    rail, found = ImageColor.getrgb(Ink.BLACK), set()
    for edge in range(6):
        at = (gate(edge) * 0.97 + 1 + 1j) * RADIUS
        if canvas.image.getpixel((int(at.real), int(at.imag))) == rail:
            found.add(edge)
    return found


def cost_label(hex_: Hex) -> str:
    """In the widest way that a language writes it."""
    return f"{hex_.cost}\xa0£" if hex_.cost else ""


def edges_of(design: Design) -> set[int]:
    ends = (end for piece in design.track for end in piece)
    return {(end + design.rotation) % 6 for end in ends if isinstance(end, int)}


@pytest.mark.parametrize("name", EDITION.tiles)
def test_a_tile_shows_its_value_and_track_to_just_its_own_edges(name: str) -> None:
    tile = EDITION.tiles[name]
    for rotation in range(6):
        design = Design.of(ENGLISH, tile, rotation)
        assert edges_with_track(design, HexLabels()) == edges_of(design)
        values = {one.lines[0] for one in captions(design, HexLabels()) if one.kind == "value"}
        assert values == {str(stop.revenue) for stop in tile.stops.values()}


def test_every_printed_hex_shows_its_track_name_and_cost() -> None:
    for hex_ in {one for section in EDITION.sections for one in section.hexes.values()}:
        design = Design.of(ENGLISH, EDITION.printed[hex_.printed])
        place = HexLabels(hex_.name, cost_label(hex_), hex_.terrain)
        assert edges_with_track(design, place) == edges_of(design), hex_
        kinds = {caption.kind for caption in captions(design, place)}
        assert ("name" in kinds, "terrain" in kinds) == (bool(hex_.name), bool(hex_.cost)), hex_


def test_no_stop_touches_another_or_lies_on_track_that_is_not_its_own() -> None:
    for name, tile in [*EDITION.tiles.items(), *EDITION.printed.items()]:
        plan = plan_of(Design.of(ENGLISH, tile))
        for one, other in combinations(plan.stations.values(), 2):
            assert abs(one.at - other.at) > one.radius + other.radius, name
        for stop, station in plan.stations.items():
            others = (
                at for piece, curve in plan.curves.items() if stop not in piece for at in curve
            )
            assert all(abs(at - station.at) > station.radius + 0.04 for at in others), name


def test_the_palette_holds_every_flat_colour() -> None:
    levels = inks().getpalette() or []
    held = set(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    wanted = [*Ink, *GROUNDS.values(), *(one.colour for one in EDITION.charters.values())]
    assert len(held) <= 256
    assert held >= set(map(ImageColor.getrgb, wanted))


def test_a_route_follows_its_track_even_after_an_upgrade(view: View) -> None:
    assert dict(ribbons.pieces(surveyed(view), TO_LONDON)) == {
        "V14": ({"c0", 4},),
        "V16": ({1, "t0"}, {"t0", 4}),
        "V18": ({1, 4},),
        "V20": ({1, "c1"},),
    }
    later = with_board(view, Board((Laid("V16", "14", 1), Laid("V18", "9", 1))))
    arriving, leaving = dict(ribbons.pieces(surveyed(later), TO_LONDON))["V16"]
    assert (arriving, leaving) == (frozenset((1, "c0")), frozenset(("c0", 4)))


def test_the_map_shows_and_describes_tokens_routes_and_the_last_tile(view: View) -> None:
    bare, run = draw_map(ENGLISH, view), draw_map(ENGLISH, view, [(TO_LONDON, 70)])
    assert pixels(bare, EDITION.charters["GWR"].colour) > 0
    assert pixels(run, ROUTE_INKS[0]) > pixels(bare, ROUTE_INKS[0])
    for words in ("tile 9 on V18", "Swindon to London, £70", "GWR has 1 token, on V14"):
        assert words in run.alt


def test_a_close_up_holds_every_hex_to_build_on_however_far_apart() -> None:
    view = opening("1+2+3", 6)
    one = draw_close_up(ENGLISH, view, "GWR", hexes=["C11", "Y11"])
    swapped = draw_close_up(ENGLISH, view, "GWR", hexes=["Y11", "C11"])
    image = Image.open(io.BytesIO(one.png)).convert("RGB")
    for half in (0, image.height // 2):
        colours = image.crop((0, half, image.width, half + image.height // 2)).getcolors() or []
        assert ImageColor.getrgb(MARK) in [colour for _, colour in colours]
    assert one.png == swapped.png
    assert "C11 and Y11" in one.alt


def test_a_company_without_tokens_is_shown_at_home(view: View) -> None:
    assert "SECR has no tokens" in draw_close_up(ENGLISH, view, "SECR").alt


def test_a_tile_sheet_counts_from_first_and_keeps_tokens_on_the_tile(view: View) -> None:
    board = Board(tokens=(Token("SECR", "V20.c2"),))
    choices = [(Lay("V20", "32", rotation), "£90", "") for rotation in (0, 1)]
    sheet = draw_tile_sheet(ENGLISH, with_board(view, board), choices, first=13)
    assert "14: tile 32 at rotation 1, £90." in sheet.alt
    assert pixels(sheet, EDITION.charters["SECR"].colour) > 0
    assert pixels(sheet, GROUNDS["brown"]) > 0


def test_a_token_sheet_tells_londons_cities_apart(view: View) -> None:
    sheets = {
        draw_token_sheet(ENGLISH, view, "GWR", [(f"V20.c{city}", "", "")]).png for city in range(6)
    }
    assert len(sheets) == 6


def test_the_supply_counts_what_is_left_and_says_what_must_wait(view: View) -> None:
    alt = draw_supply(ENGLISH, view).alt
    assert "2 at £180 (on sale)" in alt
    assert " 9×6," in alt
    assert "Green tiles, not until phase 2" in alt


def test_threads_draw_the_same_picture(view: View) -> None:
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: draw_close_up(ENGLISH, view, "GER"), range(4)))) == 1


def test_hexes_far_apart_are_shown_in_several_close_ups():
    assert districts(["V12", "V16", "U13"]) == [["V12", "V16", "U13"]]
    assert districts(["R8", "R10", "R26", "S25"]) == [["R8", "R10"], ["R26", "S25"]]
