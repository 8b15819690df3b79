"""Writing a paletted image as a PNG.

Pillow's own writer spends most of a picture's time in zlib and cannot be given another
compressor. ISA-L makes a file of the same size about five times as fast.
"""

import struct
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from PIL import Image

# ISA-L is built only for 64-bit x86 and ARM.
if TYPE_CHECKING or not find_spec("isal"):
    import zlib
else:
    from isal import isal_zlib as zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTED = 8, 3
_LEVEL = 2


@dataclass(frozen=True, slots=True)
class Scanlines:
    """A paletted image as a PNG lays it out, so one that is drawn here need not be copied.

    Each row opens with the number of its filter. Flat colour needs none, which is 0.
    """

    size: tuple[int, int]
    palette: bytes
    rows: bytearray  # and a spare byte, for Pillow wants room for a filter after the last row too

    @classmethod
    def of(cls, image: Image.Image) -> "Scanlines":
        # With a longer stride, Pillow ends each row with a 0.
        rows = bytearray(1) + image.tobytes("raw", "P", image.width + 1)
        return cls(image.size, bytes(image.getpalette() or ()), rows)

    def copy(self) -> "Scanlines":
        return Scanlines(self.size, self.palette, self.rows.copy())

    def image(self) -> Image.Image:
        """An image that shares the rows' memory, so that what is pasted goes straight into them."""
        pixels: Any = memoryview(self.rows)[1:]
        image = Image.frombuffer("P", self.size, pixels, "raw", "P", self.size[0] + 1, 1)
        image.readonly = False
        image.putpalette(self.palette)
        image.load()  # or the palette would not reach the core image, which `pixels` works on
        return image


def encode(image: Image.Image | Scanlines) -> bytes:
    """The file for an image in mode P."""
    lines = image if isinstance(image, Scanlines) else Scanlines.of(image)
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBB3x", *lines.size, _BITS, _PALETTED)),
        _chunk(b"PLTE", lines.palette),
        _chunk(b"IDAT", zlib.compress(memoryview(lines.rows)[:-1], _LEVEL)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(body)), kind, body, struct.pack(">I", checksum)))
