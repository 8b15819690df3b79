"""A finished picture."""

import io
from dataclasses import dataclass

from PIL import Image

from renders.palette import palette

LONGEST_ALT = 1024  # Discord's limit


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    png: bytes
    alt: str

    @classmethod
    def of(
        cls, name: str, image: Image.Image, alt: str, inks: Image.Image | None = None
    ) -> "Picture":
        """`inks` is a palette, for a game that has colours of its own."""
        png = io.BytesIO()
        printed = image.quantize(palette=inks or palette(), dither=Image.Dither.NONE)
        printed.save(png, "PNG", compress_level=2)
        if len(alt) > LONGEST_ALT:
            alt = alt[: LONGEST_ALT - 1] + "…"
        return cls(f"{name}.png", png.getvalue(), alt)
