"""The chart of a review."""

import io

import pytest
from PIL import Image, ImageColor

from engine.core.phrases import ENGLISH
from renders.movie_maker.odds import Marker, OddsChart, draw_odds
from renders.palette import SEAT_INKS

NAMES = ["W" * 32, "Bartholomew Featherstonehaugh II", "山田太郎と愉快な仲間たち", "D", "E", "F"]


def depths(chances, markers=()):
    """Each seat's share of a column near the end of the bands, which has no piece in it."""
    chart = OddsChart("D wins!", NAMES, chances, markers, ["An estimate."], "A chart.")
    image = Image.open(io.BytesIO(draw_odds(ENGLISH, chart).png)).convert("RGB")
    column = [image.getpixel((1154, y)) for y in range(344, 944)]
    return [column.count(ImageColor.getrgb(ink)) / len(column) for ink, _ in SEAT_INKS]


@pytest.mark.parametrize("rolls", [0, 200])
def test_a_band_is_as_deep_as_its_chance(rolls):
    last = [0.1, 0, 0.15, 0.5, 0.05, 0.2]
    markers = [Marker(rolls, f"{NAMES[0]} resigned.", 0, "over 99%", "under 1%")] * 4
    assert depths([[1 / 6] * 6] * rolls + [last], markers) == pytest.approx(last, abs=0.02)
