"""The bundled fonts. Each is under the SIL Open Font License, which stands beside it."""

from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont


def font_path(name: str) -> Path:
    return Path(__file__).parent / f"{name}.ttf"


@cache
def coverage(name: str) -> frozenset[int]:
    """The code points for which a font has a glyph."""
    with TTFont(font_path(name), lazy=True) as font:
        return frozenset(font.getBestCmap())
