"""What a screenplay is made of. Every string is one line of plain text, with no format's markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from engine.core.phrases import Language, phrase

# Unicode's isolates, which keep a name written from right to left from turning its sentence round.
# They are never among people's words: see `one_line`.
ISOLATE, END_ISOLATE = "\u2068", "\u2069"

WRITTEN_BY = phrase("Written by", context="over a name")
CAST = phrase("Cast", context="heading in a screenplay")


@dataclass(frozen=True, slots=True)
class Heading:
    scene: int
    text: str


@dataclass(frozen=True, slots=True)
class Narration:
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class Speech:
    speaker: str
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class Direction:
    """What the rules made happen, such as a roll."""

    text: str


@dataclass(frozen=True, slots=True)
class Caption:
    text: str


Element: TypeAlias = Heading | Narration | Speech | Direction | Caption


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    details: Sequence[str]
    portrait: int | None


@dataclass(frozen=True, slots=True)
class Screenplay:
    say: Language  # of all but what people wrote
    title: str
    authors: str
    credits: Sequence[str]
    cast: Sequence[Role]
    elements: Sequence[Element]
