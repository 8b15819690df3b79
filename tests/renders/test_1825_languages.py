"""1825's pictures in a language whose words are longer than English's."""

import pytest

from engine.core.phrases import ENGLISH
from engine.railway_1825.actions import Lay
from renders.railway_1825 import tiles
from renders.railway_1825.bank import RoundBank, draw_bank
from renders.railway_1825.captions import HexLabels, captions
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.map_window import reservations
from renders.railway_1825.maps import draw_close_up, draw_map, draw_place
from renders.railway_1825.plan import Design
from renders.railway_1825.revenue import Earned, RoundRevenue, draw_revenue
from renders.railway_1825.sheets import draw_tile_sheet
from renders.railway_1825.supply import draw_supply
from renders.railway_1825.wording import START
from renders.railway_1825.worth import RoundWorth, draw_worth
from tests.made_up_language import MadeUp
from tests.renders.test_1825_map import EDITION
from tests.renders.test_1825_market import NAMES, troubled

PICTURES = {
    "holdings": lambda say, view: draw_holdings(say, view, NAMES),
    "ladder": draw_ladder,
    "charter": lambda say, view: draw_charter(say, view, "GWR", NAMES),
    "bank": lambda say, view: draw_bank(say, view, [RoundBank(START, 900), RoundBank("SR1", 500)]),
    "worth": lambda say, view: draw_worth(say, view, NAMES, [RoundWorth("SR1", (1, 2, 3))]),
    "revenue": lambda say, view: draw_revenue(
        say, view, [RoundRevenue("OR1.1", {"GWR": Earned(90, paid=True)})], 0
    ),
    "supply": draw_supply,
    "place": lambda say, view: draw_place(say, view, "U17"),
    "close-up": lambda say, view: draw_close_up(say, view, "LNWR", hexes=["U17"]),
    "tiles": lambda say, view: draw_tile_sheet(say, view, [(Lay("U17", "9", 2), "", "")]),
}


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_a_picture_is_in_its_own_language_whatever_was_drawn_before(draw):
    view = troubled().view()
    english, other = draw(ENGLISH, view), draw(MadeUp(), view)
    assert other.png != english.png
    assert other.alt != english.alt
    assert draw(ENGLISH, view) == english


def test_a_second_language_draws_anew_only_the_hexes_that_have_words():
    view = troubled().view()
    tiles._sprite.cache_clear()
    draw_map(ENGLISH, view)
    kept = tiles._sprite.cache_info().currsize
    draw_map(MadeUp(), view)
    assert tiles._sprite.cache_info().currsize - kept == len(reservations(view))


def test_a_tile_with_a_word_on_it_has_room_for_a_longer_one():
    worded = [tile for tile in EDITION.tiles.values() if tile.works or tile.label == "HALT"]
    written = [captions(Design.of(MadeUp(), tile), HexLabels()) for tile in worded]
    assert [any(caption.kind == "label" for caption in one) for one in written] == [True, True]
