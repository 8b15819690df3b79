import pytest
from fontTools.ttLib import TTFont

from data.fonts import coverage, font_path


@pytest.mark.parametrize("path", sorted(font_path("").parent.glob("*.ttf")), ids=lambda p: p.stem)
def test_the_listed_coverage_is_the_fonts_own(path):
    with TTFont(path, lazy=True) as font:
        assert coverage(path.stem) == set(font.getBestCmap())
