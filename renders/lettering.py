"""Text in any script, set once and kept. Pillow has no font fallback, so it is done here."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from PIL import Image, features

from data.fonts import coverage
from engine.core.phrases import Language, Phrase, phrase
from renders import glyphs


class Face(StrEnum):
    SHOW = "shrikhand"
    BILL = "league-gothic"
    PLAIN = "inter"


_FALLBACKS = ("inter", "noto-sans-thai", "noto-emoji", "noto-sans-sc", "noto-sans-kr")
# These come out backwards or in pieces unless the system has FriBiDi.
_SHAPED = ("noto-sans-arabic", "noto-sans-hebrew", "noto-sans-devanagari")
_FONTS = (*_FALLBACKS[:2], *(_SHAPED if features.check("raqm") else ()), *_FALLBACKS[2:])

_WORDS = re.compile(r"[\S\xa0\u202f]+")  # a no-break space is part of its word
_SMALLEST = 0.72  # of the size asked for; past this, text is cut short instead


@dataclass(frozen=True, slots=True)
class Label:
    """Set text. `top` is how far the mask begins above the middle of a capital letter."""

    mask: Image.Image
    top: int
    width: int


def printable(name: str, otherwise: str) -> str:
    """A name without the marks that no font has, or `otherwise` if that would lose letters."""
    kept = []
    for typed in unicodedata.normalize("NFC", name):
        if (printed := _as_printed(typed)) is None:
            return otherwise
        kept.append(printed)
    return " ".join(_WORDS.findall("".join(kept))).strip() or otherwise


def _player(number: int) -> Phrase:
    return phrase("Player {number}", number=number)


def printable_names(
    say: Language, names: Sequence[str], numbered: Callable[[int], Phrase] = _player
) -> list[str]:
    """The players' names, with a title and the seat's number for any that cannot be printed."""
    return [printable(name, say(numbered(seat + 1))) for seat, name in enumerate(names)]


@lru_cache(maxsize=2048)
def label(text: str, face: Face, size: int, room: int | None = None, whole: bool = False) -> Label:
    """Set one line, made smaller until it fits in `room` pixels, or, unless `whole`, shorter."""
    wide = width(text, face, size)
    if room and wide > room:
        size = max(int(size * room / wide), 1 if whole else int(size * _SMALLEST))
        while whole and size > 1 and width(text, face, size) > room:
            size -= 1
        if len(text) > 1 and width(text, face, size) > room:
            text = _cut_short(text, face, size, room)
        wide = width(text, face, size)
    baseline = size * 13 // 10
    mask = Image.new("L", (wide + size // 3, size * 18 // 10))
    x = 0.0
    for name, run in _runs(text, face):
        glyphs.draw(mask, x, baseline, run, name, size)
        x += glyphs.length(run, name, size)
    capital = glyphs.capital_height(face, size)
    _, top, right, low = mask.getbbox() or (0, 0, 1, 1)
    return Label(mask.crop((0, top, right, low)), round(baseline - capital / 2) - top, wide)


def width(text: str, face: Face, size: int) -> int:
    return round(sum(glyphs.length(run, name, size) for name, run in _runs(text, face)))


@lru_cache(maxsize=512)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """The text on one line if it fits, or else on the two that are most alike in width."""
    words = _WORDS.findall(text)
    if len(words) < 2 or width(text, face, size) <= room:
        return (text,)
    splits = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    return min(splits, key=lambda lines: max(width(line, face, size) for line in lines))


@lru_cache(maxsize=256)
def flowed(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """The text on as many lines as it takes. A word that is wider than a line is broken."""
    lines = [""]
    for word in _WORDS.findall(text):
        if width(joined := f"{lines[-1]} {word}".lstrip(), face, size) <= room:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            is_mark = unicodedata.category(character).startswith("M")
            if lines[-1] and not is_mark and width(lines[-1] + character, face, size) > room:
                lines.append("")
            lines[-1] += character
    return tuple(lines)


def _cut_short(text: str, face: Face, size: int, room: int) -> str:
    """As much of the text as fits before an ellipsis. A name keeps the "(2)" that tells it apart.

    >>> _cut_short("Bartholomew… (2)", Face.BILL, 40, 120)
    'Barth… (2)'
    """
    number = found[0] if (found := re.search(r"(?<=.) \(\d\)$", text)) else ""
    cuts = [f"{text[:kept].rstrip(' …')}…{number}" for kept in range(len(text) - len(number))]
    return cuts[bisect(cuts, room, lo=1, key=lambda cut: width(cut, face, size)) - 1]


@lru_cache(maxsize=4096)
def _as_printed(typed: str) -> str | None:
    """A typed character as printed. If no font has it: "" for a mark, and None for a letter."""
    if _invisible(typed):
        return ""
    # Decorative alphabets, such as mathematical bold, have plain equivalents.
    plain = typed if _font_for(typed, Face.PLAIN) else unicodedata.normalize("NFKC", typed)
    if all(_font_for(character, Face.PLAIN) for character in plain):
        return plain
    return None if typed.isalpha() else ""


def _invisible(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cf")
        or "\ufe00" <= character <= "\ufe0f"  # variation selectors
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # skin tones, which line art cannot show
    )


@lru_cache(maxsize=4096)
def _font_for(character: str, face: str) -> str | None:
    return next((name for name in (face, *_FONTS) if ord(character) in coverage(name)), None)


@lru_cache(maxsize=64)
def _runs(text: str, face: Face) -> Sequence[tuple[str, str]]:
    """The text in stretches of one font each, from left to right. One label asks several times."""
    runs: list[tuple[str, str]] = []
    right_to_left = _is_right_to_left(text)
    text = text.replace("\xa0", " ")  # Shrikhand's no-break space is far wider than its space
    for at, character in enumerate(text):
        # Spaces and marks stay with a shaped script, so that its words keep their order.
        shaped = runs and runs[-1][0] in _SHAPED and ord(character) in coverage(runs[-1][0])
        joins = shaped and not character.isalnum()
        if joins and not right_to_left and unicodedata.category(character)[0] != "M":
            following = next((one for one in text[at:] if one.isalnum()), "a")
            joins = _font_for(following, face) == runs[-1][0]
        name = runs[-1][0] if joins else _font_for(character, face)
        if name is None:
            continue
        if runs and runs[-1][0] == name:
            runs[-1] = name, runs[-1][1] + character
        else:
            runs.append((name, character))
    return runs[::-1] if right_to_left else runs


def _is_right_to_left(text: str) -> bool:
    """An English sentence still reads from the left when it opens with an Arabic name."""
    letters = [unicodedata.bidirectional(one) in ("R", "AL") for one in text if one.isalpha()]
    return 2 * sum(letters) > len(letters)
