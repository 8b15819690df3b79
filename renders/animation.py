"""A run of a game's pictures as one animated file."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from PIL import Image, ImageOps

from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink, in_palette

Format: TypeAlias = Literal["gif", "webp"]

LARGEST = 8 * 2**20  # bytes; Discord takes 10 MiB

_MOST_PIXELS = 880 * 880  # in a frame's picture
_FOOT, _BAR, _MARGIN = 76, 10, 20


@dataclass(frozen=True, slots=True)
class Frame:
    png: bytes  # of a `Picture`, which is a tenth the size of its pixels
    caption: str
    progress: float  # through the game, from 0 to 1
    seconds: float


def animate(frames: Sequence[Frame], kind: Format = "gif", largest: int = LARGEST) -> bytes:
    """A file that loops. While it is too large, every other frame is left out."""
    while len(content := _encode(frames, kind)) > largest and len(frames) > 2:
        frames = [*frames[:-1:2], frames[-1]]
    return content


def _encode(frames: Sequence[Frame], kind: Format) -> bytes:
    images, file = _drawn(frames), io.BytesIO()
    next(images).save(
        file,
        kind,
        save_all=True,
        append_images=images,
        duration=[round(frame.seconds * 1000) for frame in frames],
        loop=0,
        lossless=True,
    )
    return file.getvalue()


def _drawn(frames: Sequence[Frame]) -> Iterator[Image.Image]:
    """Draw an animation's frames, all in the shape of the first."""
    width, height = Image.open(io.BytesIO(frames[0].png)).size
    scale = min(1, math.sqrt(_MOST_PIXELS / (width * height)))
    return (_draw(frame, round(width * scale), round(height * scale)) for frame in frames)


def _fitted(picture: Image.Image, width: int, height: int) -> Image.Image:
    scale = min(width / picture.width, height / picture.height)
    if scale > 1 / 2:
        return ImageOps.contain(picture.convert("RGB"), (width, height), Image.Resampling.HAMMING)
    # For a large map, the mean of four samples looks the same and takes a fifth of the time.
    doubled = 2 * round(picture.width * scale), 2 * round(picture.height * scale)
    return picture.resize(doubled, Image.Resampling.NEAREST).convert("RGB").reduce(2)


def _draw(frame: Frame, width: int, height: int) -> Image.Image:
    picture = Image.open(io.BytesIO(frame.png))
    canvas = Canvas.blank(width, height + _FOOT, Ink.BLACK)
    canvas.put(_fitted(picture, width, height), width / 2, height / 2)
    canvas.fill(Ink.SLATE, 0, height, width, height + _BAR)
    canvas.fill(Ink.GOLD, 0, height, round(width * frame.progress), height + _BAR)
    middle, room = height + (_FOOT + _BAR) / 2, width - 2 * _MARGIN
    canvas.text(frame.caption, width / 2, middle, Face.PLAIN, 36, Ink.PAPER, room=room)
    # In the picture's own palette, what has not changed is the same in each frame, and is free.
    return in_palette(canvas.image, picture)
