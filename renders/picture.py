"""A finished picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from renders.palette import in_palette
from renders.png import Scanlines, encode

LONGEST_ALT = 1024  # Discord's limit


class Passage(NamedTuple):
    """Part of a picture in words, as plain text."""

    heading: str  # empty if it is the whole picture
    lines: Sequence[str]

    @classmethod
    def of_alt(cls, alt: str) -> "Passage":
        return cls("", [alt])


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt: str
    description: tuple[Passage, ...] = ()  # for a screen reader, if there is more than the alt text

    @classmethod
    def of(
        cls, name: str, image: Image.Image | Scanlines, alt: str, inks: Image.Image | None = None
    ) -> "Picture":
        """`inks` is the palette of a game with colours of its own. An image in mode P has one."""
        if isinstance(image, Image.Image) and image.mode != "P":
            image = in_palette(image, inks)
        description: tuple[Passage, ...] = ()
        if len(alt) > LONGEST_ALT:
            alt, description = alt[: LONGEST_ALT - 1] + "…", (Passage.of_alt(alt),)
        return cls(f"{name}.png", encode(image), alt, description)
