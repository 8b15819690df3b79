"""A finished picture."""

from dataclasses import dataclass

from PIL import Image

from renders.palette import in_palette
from renders.png import Scanlines, encode

LONGEST_ALT = 1024  # Discord's limit


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt: str

    @classmethod
    def of(
        cls, name: str, image: Image.Image | Scanlines, alt: str, inks: Image.Image | None = None
    ) -> "Picture":
        """`inks` is the palette of a game with colours of its own. An image in mode P has one."""
        if isinstance(image, Image.Image) and image.mode != "P":
            image = in_palette(image, inks)
        if len(alt) > LONGEST_ALT:
            alt = alt[: LONGEST_ALT - 1] + "…"
        return cls(f"{name}.png", encode(image), alt)
