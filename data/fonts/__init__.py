"""The bundled fonts. Each is under the SIL Open Font License, which stands beside it."""

from functools import cache
from pathlib import Path


def font_path(name: str) -> Path:
    return Path(__file__).parent / f"{name}.ttf"


@cache
def coverage(name: str) -> frozenset[int]:
    """The code points for which a font has a glyph, as `scripts/fonts.py` listed them."""
    listed = font_path(name).with_suffix(".coverage").read_text("ascii")
    return frozenset(int(point, 16) for point in listed.split())
