"""Writing a paletted image as a PNG.

Pillow's own writer spends most of a picture's time in zlib and cannot be given another
compressor. ISA-L makes a file of the same size about five times as fast.
"""

import struct
from importlib.util import find_spec
from typing import TYPE_CHECKING

from PIL import Image

# ISA-L is built only for 64-bit x86 and ARM.
if TYPE_CHECKING or not find_spec("isal"):
    import zlib
else:
    from isal import isal_zlib as zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTED = 8, 3
_LEVEL = 2


def encode(image: Image.Image) -> bytes:
    """The file for an image in mode P."""
    # Each row opens with the number of its filter. Flat colour needs none, which is 0, and a
    # crop fills what lies outside the image with 0.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBB3x", *image.size, _BITS, _PALETTED)),
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"IDAT", zlib.compress(rows, _LEVEL)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
