"""Measuring and drawing a run of text in one font.

FreeType takes about a millisecond over a name and holds the GIL all the while, and with many games
few names are seen twice running. So text that needs only kerning is put together from letters that
were drawn before. A face may be shared by threads, because Pillow uses it only under the GIL.
"""

import re
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from data.fonts import font_path

# Letters, digits and the marks in money. Other punctuation may shift to suit its neighbours.
_LETTERS = re.compile(r"[\w .,£…]+")
_UNJOINED = ("inter", "league-gothic", "noto-sans-sc", "noto-sans-kr")
_LIGATURES = re.compile(r"f[fijlt]|\dx\d|\.\.\.|[\u1100-\u11ff]")
_EM = 2048  # the size at which spacing is measured, once for all sizes
_STEPS = 64  # FreeType's steps to a pixel


def length(run: str, font: str, size: int) -> float:
    if _only_kerned(run, font):
        return _stops(run, font, size)[-1]
    return _face(font, size).getlength(run)


def draw(mask: Image.Image, x: float, baseline: int, run: str, font: str, size: int) -> None:
    if not _only_kerned(run, font):
        ImageDraw.Draw(mask).text((x, baseline), run, 255, _face(font, size), anchor="ls")
        return
    for letter, stop in zip(run, _stops(run, font, size), strict=False):
        shape, left, top = _glyph(letter, font, size)
        mask.paste(255, (int(x + stop + 0.5) + left, baseline + top), shape)


def capital_height(font: str, size: int) -> int:
    _, _, top = _glyph("H", font, size)
    return -top


@lru_cache(maxsize=64)
def _only_kerned(run: str, font: str) -> bool:
    return font in _UNJOINED and bool(_LETTERS.fullmatch(run)) and not _LIGATURES.search(run)


@lru_cache(maxsize=64)
def _stops(run: str, font: str, size: int) -> tuple[float, ...]:
    """Where each letter begins, and where the last one ends. One label asks several times."""
    scale = size * _STEPS / _EM
    stops = [0.0]
    for letter, following in pairwise([*run, ""]):
        advance, kern = _spacing(letter, following, font)
        stops.append(stops[-1] + (round(advance * scale) + round(kern * scale)) / _STEPS)
    return tuple(stops)


@lru_cache(maxsize=8192)
def _spacing(letter: str, following: str, font: str) -> tuple[float, float]:
    """A letter's own advance, and its kerning against the next."""
    advance, pair = _advance(letter, font), _face(font, _EM).getlength(letter + following)
    return advance, pair - _advance(following, font) - advance


@lru_cache(maxsize=4096)
def _advance(letter: str, font: str) -> float:
    return _face(font, _EM).getlength(letter)


@lru_cache(maxsize=4096)
def _glyph(letter: str, font: str, size: int) -> tuple[Image.Image, int, int]:
    """A letter's mask, and where its corner lies from the start of its baseline."""
    face = _face(font, size)
    left, top, right, low = map(int, face.getbbox(letter, anchor="ls"))
    shape = Image.new("L", (right - left, low - top))
    ImageDraw.Draw(shape).text((-left, -top), letter, 255, face, anchor="ls")
    return shape, left, top


@lru_cache(maxsize=64)
def _face(font: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(font), size)
